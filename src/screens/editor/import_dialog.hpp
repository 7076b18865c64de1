// Shows how a file in another format was read, and lets the reader's guesses be corrected.
#pragma once

#include "mazewars/editor/project.hpp"
#include "mazewars/screens/thumbnail.hpp"
#include "mazewars/ui/form.hpp"

namespace mazewars::screens::editing {

class ImportDialog {
public:
    ImportDialog(Path file, LevelFile reading);

    /// Each correction opens the file in `project` again. Gives false once it is done with.
    [[nodiscard]] bool respond(ui::Form& form, editor::Project& project);

private:
    /// Gives true if any has changed.
    bool controls(ui::Form& form, ui::Rect room, Corrections& wanted);

    Path file_;
    LevelFile reading_;
    Corrections corrections_;
    /// Why the last correction was not taken.
    std::string refusal_;
    Thumbnail thumbnail_;
};

} // namespace mazewars::screens::editing
