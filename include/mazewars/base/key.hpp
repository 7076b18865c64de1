// Everything that can be pressed, and its name in a settings file.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace mazewars {

/// A key by its position, called after what a US keyboard has there (the values are USB HID
/// usages); or a mouse or gamepad button.
// clang-format off
enum class Key : std::uint16_t {
    None = 0,
    A = 4, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0,
    Enter, Escape, Backspace, Tab, Space, Minus, Equals, LeftBracket, RightBracket, Backslash,
    Semicolon = 51, Apostrophe, Grave, Comma, Period, Slash, CapsLock,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, PrintScreen, ScrollLock, Pause,
    Insert, Home, PageUp, Delete, End, PageDown, Right, Left, Down, Up, NumLock,
    KeypadDivide, KeypadMultiply, KeypadMinus, KeypadPlus, KeypadEnter,
    Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9, Keypad0,
    KeypadPeriod, IsoBackslash, Menu,
    LeftCtrl = 224, LeftShift, LeftAlt, LeftSuper, RightCtrl, RightShift, RightAlt, RightSuper,

    MouseLeft = 256, MouseMiddle, MouseRight, MouseBack, MouseForward, WheelUp, WheelDown,

    PadA = 272, PadB, PadX, PadY, PadBack, PadGuide, PadStart, PadLeftStick, PadRightStick,
    PadLeftShoulder, PadRightShoulder, PadUp, PadDown, PadLeft, PadRight,
    PadLeftTrigger, PadRightTrigger,
    // The left stick pushed over half way. It repeats like a key, for moving about menus.
    StickUp, StickDown, StickLeft, StickRight,
};
// clang-format on

inline constexpr int key_count = static_cast<int>(Key::StickRight) + 1;

/// The enumerator in words: "W", "1", "Left Shift", "Keypad 4", "Mouse Left", "Wheel Up",
/// "Pad A", "Pad Right Trigger". Settings files hold these, so they never change. Empty for a
/// value that is no key.
[[nodiscard]] std::string_view name_of(Key key);

/// Letter case, spaces, hyphens and underscores do not matter.
[[nodiscard]] std::optional<Key> key_named(std::string_view name);

/// The key that a US keyboard marks with `letter`, which is in lower case.
[[nodiscard]] std::optional<Key> us_key_marked(char32_t letter);

struct Press {
    Key key = Key::None;
    /// What the key is marked with in the player's layout, in lower case; 0 if it types nothing.
    char32_t letter = 0;
    /// Made by holding the key down.
    bool repeat = false;
    /// 2 for the second press of a double click, and so on.
    int clicks = 1;
};

/// The keys and buttons at one update.
struct KeyState {
    /// However short a tap, it is here once. Wheel notches are presses too, and are never held.
    std::optional<Press> press;
    std::bitset<key_count> down;

    [[nodiscard]] bool held(Key key) const { return down[static_cast<std::size_t>(key)]; }
};

} // namespace mazewars
