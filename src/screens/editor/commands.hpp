// All that the editor can be told to do, with each thing's name, picture and key in one place.
#pragma once

#include "mazewars/editor/workbench.hpp"
#include "mazewars/ui/icons.hpp"
#include "mazewars/ui/input.hpp"

#include <optional>
#include <string>

namespace mazewars::screens::editing {

// clang-format off
enum class EditorCommand : std::uint8_t {
    // In the order of `editor::Tool`.
    Pencil, Eraser, Line, Rectangle, Fill, Spawn, Base, Colour, Select,
    Leave, New, Open, Save, SaveAs, Undo, Redo, Generate, Resize, Rename, Playtest, Walk, Repair,
    SelectAll, Cut, Copy, Paste, Delete, FlipLeftRight, FlipTopBottom, RotateRight, RotateLeft,
    NextSymmetry, ZoomIn, ZoomOut, ZoomToFit, TurnPreview, ShowProblem, Help,
};
// clang-format on

inline constexpr int tool_count = static_cast<int>(editor::Tool::Select) + 1;

[[nodiscard]] constexpr EditorCommand command_for(editor::Tool tool) {
    return static_cast<EditorCommand>(tool);
}

[[nodiscard]] constexpr std::optional<editor::Tool> tool_of(EditorCommand command) {
    return command <= EditorCommand::Select ? std::optional(static_cast<editor::Tool>(command))
                                            : std::nullopt;
}

struct Shortcut {
    /// Matched by what the key is marked with; or if 0, `key` by its position.
    char letter = 0;
    ui::Modifiers with;
    ui::Key key = ui::Key::None;
};

struct CommandCard {
    EditorCommand command;
    std::string_view label;
    Shortcut shortcut;
    std::string_view help;
    ui::Icon icon;
};

[[nodiscard]] const CommandCard& card_of(EditorCommand command);

/// Such as "Ctrl+Shift+S".
[[nodiscard]] std::string shortcut_of(EditorCommand command);
[[nodiscard]] std::string tooltip_of(EditorCommand command);

[[nodiscard]] std::optional<EditorCommand> command_pressed(const ui::Input& input);

} // namespace mazewars::screens::editing
