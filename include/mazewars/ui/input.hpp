#pragma once

#include "mazewars/ui/geometry.hpp"
#include "mazewars/ui/key.hpp"
#include "mazewars/ui/keyboard_layout.hpp"

#include <optional>
#include <string>
#include <vector>

namespace mazewars::ui {

struct Modifiers {
    /// Ctrl, or Command on a Mac.
    bool ctrl = false;
    bool shift = false;
    bool alt = false;

    friend constexpr bool operator==(Modifiers, Modifiers) = default;
};

/// What happened since the last update. An update ends at each press or release, so that the order
/// of things is never lost: `text` and the pointer's travel came first, then `press` or `release`.
/// A screen may therefore be updated several times, with the same `now`, before it is drawn.
struct Input : KeyState {
    /// The window, in units; and the pixels in one unit.
    Vec size = smallest_window;
    float scale = 1;

    std::optional<Key> release;
    Modifiers modifiers;
    KeyboardLayout layout;
    /// The latest press was on a gamepad.
    bool on_gamepad = false;

    /// Far outside the window when there is no pointer in it.
    Vec pointer{-1e6, -1e6};
    /// Every place that the pointer moved to, ending with `pointer`. Empty if it kept still.
    std::vector<Vec> trail;
    /// The mouse's own counts, which go on while it is captured.
    Vec motion;
    /// Notches; y is positive away from the player.
    Vec wheel;

    /// From -1 to 1, y positive downward, with the dead zone taken out.
    Vec left_stick;
    Vec right_stick;

    /// Typed text, and what an input method is still composing. Only while a field has the focus.
    std::string text;
    std::string composition;
    /// The clipboard's text, when `press` is the shortcut to paste.
    std::string clipboard;

    /// The path of a file dropped on the window, as UTF-8.
    std::optional<std::string> dropped_file;
    /// The window has just lost the keyboard. Nothing is held any more.
    bool focus_lost = false;
    /// Alt+Enter, which is no press of Enter.
    bool full_screen_toggled = false;
    /// The player wants the window closed. Only a screen with unsaved work is told.
    bool close_requested = false;

    [[nodiscard]] Rect window() const { return {0, 0, size.x, size.y}; }
    [[nodiscard]] bool released(Key key) const { return release == key; }
    [[nodiscard]] bool pressed(Key key) const { return repeated(key) && !press->repeat; }
    /// Pressed, or repeating while held.
    [[nodiscard]] bool repeated(Key key) const { return press && press->key == key; }
    /// By letter, with exactly these modifiers: `shortcut('z', {.ctrl = true})`. Repeats count.
    [[nodiscard]] bool shortcut(char32_t letter, Modifiers with = {}) const {
        return press && press->letter == letter && modifiers == with;
    }

    /// Which way the press points, if it is an arrow, the D-pad or the left stick; else nowhere.
    [[nodiscard]] Vec arrow() const;

    /// Forgets what happened, and keeps what still holds.
    void settle();
};

} // namespace mazewars::ui
