#include "screens/editor/commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace mazewars::screens::editing {
namespace {

constexpr ui::Modifiers with_ctrl{.ctrl = true};
constexpr ui::Modifiers with_shift{.shift = true};
constexpr ui::Modifiers with_both{.ctrl = true, .shift = true};

// clang-format off
constexpr auto command_cards = std::to_array<CommandCard>({
    {EditorCommand::Pencil, "Pencil", {'p'}, "Drag to draw walls; the right button erases", ui::icons::pencil},
    {EditorCommand::Eraser, "Eraser", {'e'}, "Drag to turn walls into floor",
     {"M3 15 13 5 21 13 14 20 8 20 Z M8 10 16 18 M14 20 21 20"}},
    {EditorCommand::Line, "Line", {'l'}, "Drag a wall; Shift keeps it straight; the right button digs",
     {"M6 18 18 6 D5 19 2.2 D19 5 2.2"}},
    {EditorCommand::Rectangle, "Rectangle", {'r'}, "Drag a box; Shift fills it; the right button clears a room",
     {"M4 6 20 6 20 18 4 18 Z"}},
    {EditorCommand::Fill, "Fill", {'f'}, "Click to fill an area with wall; the right button with floor",
     {"M3 12 11 4 19 12 11 20 Z M3 12 19 12 11 20 F D21 18 1.8"}},
    {EditorCommand::Spawn, "Spawn", {'s'}, "Click to add or remove a starting place; with none, players start anywhere",
     {"O12 12 8 D12 12 3"}},
    {EditorCommand::Base, "Base", {'b'}, "Team modes put the bases here: in reading order, Blue, Orange, Pink, Green",
     {"M6 21 6 3 M6 3 20 8.5 6 14 F"}},
    {EditorCommand::Colour, "Colour", {'c'}, "Drag over walls to paint them in the chosen colour",
     {"M4 4 18 4 18 10 4 10 Z M18 7 21 7 21 13 11 13 11 16 M9.5 16 12.5 16 12.5 22 9.5 22 F"}},
    {EditorCommand::Select, "Select", {'v'}, "Drag to select; drag the selection, or press the arrows, to move it",
     {"M4 8 4 4 8 4 M16 4 20 4 20 8 M20 16 20 20 16 20 M8 20 4 20 4 16 D12 4 1 D12 20 1 D4 12 1 D20 12 1"}},
    {EditorCommand::Leave, "Back", {.key = ui::Key::Escape}, "Leave the editor", ui::icons::left},
    {EditorCommand::New, "New", {'n', with_ctrl}, "Start an empty maze"},
    {EditorCommand::Open, "Open", {'o', with_ctrl}, "Open a maze, or drop its file on the window"},
    {EditorCommand::Save, "Save", {'s', with_ctrl}, "Save the maze"},
    {EditorCommand::SaveAs, "Save As", {'s', with_both}, "Save under another name, or as a picture"},
    {EditorCommand::Undo, "Undo", {'z', with_ctrl}, "Undo", {"M9 4 4 9 9 14 M4 9 15 9 18.5 10.5 20 14 18.5 17.5 15 19 10 19"}},
    {EditorCommand::Redo, "Redo", {'y', with_ctrl}, "Redo", {"M15 4 20 9 15 14 M20 9 9 9 5.5 10.5 4 14 5.5 17.5 9 19 14 19"}},
    {EditorCommand::Generate, "Generate", {'g'}, "Start from a generated maze"},
    {EditorCommand::Resize, "Resize", {'r', with_ctrl}, "Change the width and height"},
    {EditorCommand::Rename, "Rename", {.key = ui::Key::F2}, "Set the name and author"},
    {EditorCommand::Playtest, "Playtest", {.key = ui::Key::F5}, "Play it against bots, then come back here"},
    {EditorCommand::Walk, "Walk alone", {.with = with_shift, .key = ui::Key::F5}, "Walk it alone, from the pointer"},
    {EditorCommand::Repair, "Repair", {.key = ui::Key::F4}, "Close the border, and join or fill what cannot be reached"},
    {EditorCommand::SelectAll, "Select all", {'a', with_ctrl}, "Select everything"},
    {EditorCommand::Cut, "Cut", {'x', with_ctrl}, "Cut the selection", {"O6.5 17.5 3 O17.5 17.5 3 M8.5 15 17 3 M15.5 15 7 3"}},
    {EditorCommand::Copy, "Copy", {'c', with_ctrl}, "Copy the selection, or the whole maze, as text", ui::icons::copy},
    {EditorCommand::Paste, "Paste", {'v', with_ctrl}, "Paste, then drag it into place",
     {"M8 5 5 5 5 21 19 21 19 5 16 5 M8 3 16 3 16 8 8 8 Z"}},
    {EditorCommand::Delete, "Delete", {.key = ui::Key::Delete}, "Clear the selection", ui::icons::bin},
    {EditorCommand::FlipLeftRight, "Flip across", {'h'}, "Flip the selection, or the whole maze, left to right",
     {"M9.5 5 9.5 19 2 19 F M14.5 5 14.5 19 22 19 Z"}},
    {EditorCommand::FlipTopBottom, "Flip down", {'h', with_shift}, "Flip the selection, or the whole maze, top to bottom",
     {"M5 9.5 19 9.5 19 2 F M5 14.5 19 14.5 19 22 Z"}},
    {EditorCommand::RotateRight, "Rotate right", {'t'}, "Turn the selection, or the whole maze, clockwise",
     {"M19 16 16 19.2 11.5 20 7 18.3 4.3 14.3 4.5 9.3 7.5 5.6 12 4.5 16.3 6 20 9.5 M20 4 20 9.5 14.5 9.5"}},
    {EditorCommand::RotateLeft, "Rotate left", {'t', with_shift}, "Turn the selection, or the whole maze, anticlockwise",
     {"M5 16 8 19.2 12.5 20 17 18.3 19.7 14.3 19.5 9.3 16.5 5.6 12 4.5 7.7 6 4 9.5 M4 4 4 9.5 9.5 9.5"}},
    {EditorCommand::NextSymmetry, "Symmetry", {'m'}, "The next kind of symmetry"},
    {EditorCommand::ZoomIn, "Zoom in", {'+'}, "Zoom in; so does the wheel", ui::icons::plus},
    {EditorCommand::ZoomOut, "Zoom out", {'-'}, "Zoom out; so does the wheel", ui::icons::minus},
    {EditorCommand::ZoomToFit, "Fit", {.key = ui::Key::Home}, "Show the whole maze", ui::icons::frame},
    {EditorCommand::TurnPreview, "Turn the view", {'q'}, "Turn the preview"},
    {EditorCommand::ShowProblem, "Show where", {.key = ui::Key::F3}, "Go to the first marked cell"},
    {EditorCommand::Help, "Help", {.key = ui::Key::F1}, "All the keys and gestures",
     {"M7.5 8.5 8.5 5.5 12 4 15.5 5.5 16.5 8.5 15 11 12 13 12 15.5 D12 20 1.4"}},
});

/// What other programs and other keyboards have taught people to press.
constexpr auto second_shortcuts = std::to_array<std::pair<EditorCommand, Shortcut>>({
    {EditorCommand::Redo, {'z', with_both}},
    {EditorCommand::Delete, {.key = ui::Key::Backspace}},
    {EditorCommand::Paste, {.with = with_shift, .key = ui::Key::Insert}},
    {EditorCommand::ZoomIn, {'='}},
    {EditorCommand::ZoomIn, {'=', with_shift}},
    {EditorCommand::ZoomIn, {.key = ui::Key::KeypadPlus}},
    {EditorCommand::ZoomOut, {.key = ui::Key::KeypadMinus}},
});
// clang-format on

static_assert(command_cards.size() == static_cast<std::size_t>(EditorCommand::Help) + 1);
static_assert(std::ranges::is_sorted(command_cards, {}, &CommandCard::command));

bool matches(Shortcut shortcut, EditorCommand command, const ui::Input& input) {
    const bool may_repeat = command == EditorCommand::Undo || command == EditorCommand::Redo ||
                            command == EditorCommand::ZoomIn || command == EditorCommand::ZoomOut;
    if (!input.press || (input.press->repeat && !may_repeat) || input.modifiers != shortcut.with) {
        return false;
    }
    return shortcut.letter != 0 ? input.press->letter == static_cast<char32_t>(shortcut.letter)
                                : input.press->key == shortcut.key;
}

} // namespace

const CommandCard& card_of(EditorCommand command) {
    return command_cards[static_cast<std::size_t>(command)];
}

std::string shortcut_of(EditorCommand command) {
    const auto [letter, with, key] = card_of(command).shortcut;
    const char capital = letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
    return fmt::format("{}{}{}", with.ctrl ? "Ctrl+" : "", with.shift ? "Shift+" : "",
                       letter != 0 ? std::string_view(&capital, 1) : ui::name_of(key));
}

std::string tooltip_of(EditorCommand command) {
    return fmt::format("{} ({})", card_of(command).help, shortcut_of(command));
}

std::optional<EditorCommand> command_pressed(const ui::Input& input) {
    for (const CommandCard& card : command_cards) {
        if (matches(card.shortcut, card.command, input)) {
            return card.command;
        }
    }
    for (const auto& [command, shortcut] : second_shortcuts) {
        if (matches(shortcut, command, input)) {
            return command;
        }
    }
    return std::nullopt;
}

} // namespace mazewars::screens::editing
