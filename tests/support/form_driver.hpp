// Works controls as a player would, with no window and on a virtual clock.
#pragma once

#include "mazewars/ui/form.hpp"
#include "support/block_fonts.hpp"

#include <algorithm>
#include <stdexcept>

namespace mazewars::test {

inline ui::KeyboardLayout french_layout() {
    using enum ui::Key;
    ui::KeyboardLayout layout;
    for (const auto& [key, letter] : {std::pair{Q, U'a'},
                                      {A, U'q'},
                                      {W, U'z'},
                                      {Z, U'w'},
                                      {Semicolon, U'm'},
                                      {M, U','},
                                      {Comma, U';'},
                                      {Apostrophe, U'ù'},
                                      {Digit2, U'é'}}) {
        layout.mark(key, letter);
    }
    return layout;
}

class FormDriver {
public:
    virtual ~FormDriver() = default;

    /// What the next update will be given.
    ui::Input input;
    Instant now{1h};

    void update(Duration elapsed = 16ms) {
        now += elapsed;
        run();
        input.settle();
    }

    void hold(ui::Key key, char32_t letter = 0) {
        input.press = ui::Press{key, letter};
        input.on_gamepad = ui::on_gamepad(key);
        input.down.set(static_cast<std::size_t>(key));
        update();
    }
    void let_go(ui::Key key) {
        input.release = key;
        input.down.reset(static_cast<std::size_t>(key));
        update();
    }
    void tap(ui::Key key, ui::Modifiers modifiers = {}, char32_t letter = 0) {
        input.modifiers = modifiers;
        hold(key, letter);
        input.modifiers = {};
        let_go(key);
        update();
    }
    /// `letter` is from a to z.
    void shortcut(char letter, ui::Modifiers modifiers = {}) {
        tap(static_cast<ui::Key>(static_cast<int>(ui::Key::A) + letter - 'a'), modifiers,
            static_cast<char32_t>(letter));
    }
    void type(std::string_view text) {
        input.text = text;
        update();
    }

    void point_at(ui::Vec place) {
        input.pointer = place;
        input.trail = {place};
        update();
    }
    void click_at(ui::Vec place) {
        point_at(place);
        tap(ui::Key::MouseLeft);
    }
    /// Near the right end, where a captioned control has its value or its "next" button.
    void click(std::string_view name) {
        const ui::Control* found = control(name);
        if (found == nullptr || found->visible.empty()) {
            throw std::runtime_error("no control in view is named " + std::string(name));
        }
        click_at({found->visible.right() - 8, found->visible.centre().y});
    }
    /// Replaces the text of a field.
    void fill(std::string_view name, std::string_view text) {
        click(name);
        shortcut('a', {.ctrl = true});
        tap(ui::Key::Backspace);
        type(text);
    }

    /// Moves the focus to a control with the D-pad alone.
    void steer_to(std::string_view name) {
        for (int presses = 0; form().focused() != name; ++presses) {
            const ui::Control* goal = control(name);
            const ui::Control* here = control(form().focused());
            if (goal == nullptr || presses == 40) {
                throw std::runtime_error("the D-pad does not reach " + std::string(name));
            }
            const ui::Rect from = here != nullptr ? here->rect : ui::Rect{};
            const std::string before = form().focused();
            if (goal->rect.x >= from.right() || goal->rect.right() <= from.x) {
                tap(goal->rect.x > from.x ? ui::Key::PadRight : ui::Key::PadLeft);
            }
            if (form().focused() == before) {
                tap(goal->rect.y > from.y ? ui::Key::PadDown : ui::Key::PadUp);
            }
        }
    }
    /// On the on-screen keyboard, which is open.
    void spell(std::string_view text) {
        for (const char mark : text) {
            steer_to(std::string("Key/") + mark);
            tap(ui::Key::PadA);
        }
    }

    [[nodiscard]] const ui::Control* control(std::string_view name) const {
        const auto& controls = form().controls();
        const auto found = std::ranges::find(controls, name, &ui::Control::name);
        return found == controls.end() ? nullptr : &*found;
    }

    [[nodiscard]] virtual const ui::Form& form() const = 0;

    /// All the text that is drawn, with a space after each line.
    [[nodiscard]] virtual std::string text() const { return text_of(form().list()); }
    [[nodiscard]] bool shows(std::string_view words) const {
        return text().find(words) != std::string::npos;
    }

private:
    virtual void run() = 0;
};

} // namespace mazewars::test
