// Typing with a gamepad.
#include "mazewars/base/text.hpp"
#include "mazewars/ui/text_field.hpp"
#include "mazewars/ui/widgets.hpp"

#include <array>

namespace mazewars::ui {
namespace {

constexpr int keyboard_columns = 12;
constexpr float keyboard_row_height = 42;
constexpr float keyboard_gap = 5;

/// All of printable ASCII, so that any address can be typed. Each row is plain, then shifted.
constexpr std::array<std::array<std::string_view, 2>, 4> keyboard_rows{{
    {"1234567890-=", "!@#$%^&*()_+"},
    {"qwertyuiop[]", "QWERTYUIOP{}"},
    {"asdfghjkl:'\\", "ASDFGHJKL;\"|"},
    {"zxcvbnm,./`@", "ZXCVBNM<>?~_"},
}};

void draw_spelled(DrawList& list, Rect rect, const Spelling& spelling) {
    const std::string shown = spelling.password ? as_dots(spelling.text) : spelling.text;
    list.outline(rect, colours::line, corner_radius);
    const Rect room = rect.inset(10, 0);
    const float width = shown.empty() ? 0 : list.fonts().width(shown, type::body);
    const float end = room.x + std::min(width, room.w - 2);
    list.push_clip(room);
    list.text_at({end, room.centre().y}, shown, {.align = Align::Right});
    list.fill({end, room.centre().y - 11, 1.5F, 22}, colours::accent);
    list.pop_clip();
}

void spell(Spelling& spelling, char mark) {
    if (spelling.text.size() < spelling.max_bytes) {
        spelling.text += mark;
    }
}

void declare_marks(Form& form, Rect& room, Spelling& spelling) {
    for (const auto& [plain, shifted] : keyboard_rows) {
        const Rect row = room.cut_top(keyboard_row_height, keyboard_gap);
        for (int column = 0; column < keyboard_columns; ++column) {
            const Rect place = row.column(column, keyboard_columns, keyboard_gap);
            const std::string_view mark = (spelling.shifted ? shifted : plain).substr(column, 1);
            // Named by its plain mark, so that the focus stays on it when Shift changes.
            const Touch touch = form.touch(place, "Key", {.key = plain.substr(column, 1)});
            control_face(form.list(), place, touch);
            form.list().text(place, mark, {{Face::Mono, 19}, colours::text, Align::Centre});
            if (touch.activated) {
                spell(spelling, mark.front());
                form.cue(UiSound::Adjust);
            }
        }
    }
}

void declare_commands(Form& form, Rect row, Spelling& spelling) {
    int column = 0;
    const auto command = [&](std::string_view label, Key button_on_pad, bool on = false) {
        return button(form, row.column(column++, 5, keyboard_gap), label, {.selected = on}) ||
               (form.in_front() && form.input().pressed(button_on_pad));
    };
    if (command("Shift (LB)", Key::PadLeftShoulder, spelling.shifted)) {
        spelling.shifted = !spelling.shifted;
    }
    if (command("Space (Y)", Key::PadY)) {
        spell(spelling, ' ');
    }
    if (command("Delete (X)", Key::PadX) && !spelling.text.empty()) {
        spelling.text.resize(character_boundaries(spelling.text).end()[-2]);
    }
    if (command("Done (B)", Key::PadB) || form.back()) {
        spelling.stage = Spelling::Stage::Closed;
    }
    if (command("Enter (Start)", Key::PadStart)) {
        spelling.stage = Spelling::Stage::Entered;
    }
}

} // namespace

void screen_keyboard(Form& form) {
    std::optional<Spelling>& spelling = form.spelling();
    if (!spelling || !form.has_declared(spelling->field)) {
        spelling.reset();
        return;
    }
    dialog(form, spelling->field, {720, 346}, [&](Rect room) {
        const Rect line = room.cut_top(control_height, 12);
        form.suggest_focus("Key/g");
        declare_marks(form, room, *spelling);
        declare_commands(form, room.cut_top(keyboard_row_height), *spelling);
        draw_spelled(form.list(), line, *spelling);
    });
}

} // namespace mazewars::ui
