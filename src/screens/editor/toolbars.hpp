// The buttons around the grid. None takes the keyboard's focus: each has a key of its own, and the
// arrows belong to the grid.
#pragma once

#include "mazewars/editor/project.hpp"
#include "mazewars/ui/form.hpp"
#include "screens/editor/commands.hpp"

namespace mazewars::screens::editing {

/// Declares buttons for commands, and keeps the one that was clicked.
class CommandButtons {
public:
    explicit CommandButtons(ui::Form& form) : form_(&form) {}

    [[nodiscard]] ui::Form& form() const { return *form_; }
    [[nodiscard]] std::optional<EditorCommand> clicked() const { return clicked_; }

    /// With the command's icon if it has one, else its label.
    void button(ui::Rect rect, EditorCommand command, bool enabled = true);
    void primary(ui::Rect rect, EditorCommand command);
    /// For a control that the caller draws.
    ui::Touch touch(ui::Rect rect, EditorCommand command);

private:
    ui::Form* form_;
    std::optional<EditorCommand> clicked_;
};

void file_bar(CommandButtons& buttons, ui::Rect rect, const editor::Project& project);

void tool_box(CommandButtons& buttons, ui::Rect rect, const editor::Workbench& bench,
              editor::Brush& brush);

void status_bar(CommandButtons& buttons, ui::Rect rect, std::string_view hint,
                std::optional<Cell> cursor);

} // namespace mazewars::screens::editing
