#include "mazewars/base/key.hpp"

#include <array>
#include <initializer_list>
#include <string>

namespace mazewars {
namespace {

using KeyNames = std::array<std::string_view, key_count>;

constexpr KeyNames list_key_names() {
    KeyNames names{};
    const auto from = [&names](Key first, std::initializer_list<std::string_view> run) {
        auto place = static_cast<std::size_t>(first);
        for (const std::string_view name : run) {
            names[place++] = name;
        }
    };
    constexpr std::string_view marks = "ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890";
    for (std::size_t i = 0; i < marks.size(); ++i) {
        names[static_cast<std::size_t>(Key::A) + i] = marks.substr(i, 1);
    }
    from(Key::Enter, {"Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equals",
                      "Left Bracket", "Right Bracket", "Backslash"});
    from(Key::Semicolon,
         {"Semicolon", "Apostrophe", "Grave", "Comma", "Period", "Slash", "Caps Lock"});
    from(Key::F1, {"F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12"});
    from(Key::PrintScreen, {"Print Screen", "Scroll Lock", "Pause", "Insert", "Home", "Page Up",
                            "Delete", "End", "Page Down", "Right", "Left", "Down", "Up"});
    from(Key::NumLock, {"Num Lock", "Keypad Divide", "Keypad Multiply", "Keypad Minus",
                        "Keypad Plus", "Keypad Enter"});
    from(Key::Keypad1, {"Keypad 1", "Keypad 2", "Keypad 3", "Keypad 4", "Keypad 5", "Keypad 6",
                        "Keypad 7", "Keypad 8", "Keypad 9", "Keypad 0"});
    from(Key::KeypadPeriod, {"Keypad Period", "ISO Backslash", "Menu"});
    from(Key::LeftCtrl, {"Left Ctrl", "Left Shift", "Left Alt", "Left Super", "Right Ctrl",
                         "Right Shift", "Right Alt", "Right Super"});
    from(Key::MouseLeft, {"Mouse Left", "Mouse Middle", "Mouse Right", "Mouse Back",
                          "Mouse Forward", "Wheel Up", "Wheel Down"});
    from(Key::PadA, {"Pad A", "Pad B", "Pad X", "Pad Y", "Pad Back", "Pad Guide", "Pad Start",
                     "Pad Left Stick", "Pad Right Stick", "Pad Left Shoulder", "Pad Right Shoulder",
                     "Pad Up", "Pad Down", "Pad Left", "Pad Right"});
    from(Key::PadLeftTrigger, {"Pad Left Trigger", "Pad Right Trigger", "Stick Up", "Stick Down",
                               "Stick Left", "Stick Right"});
    return names;
}

constexpr KeyNames key_names = list_key_names();

/// From `Key::A` on, with a space for each key that types no mark.
constexpr std::u32string_view us_marks = U"abcdefghijklmnopqrstuvwxyz1234567890     -=[]\\ ;'`,./";

std::string plain_spelling(std::string_view name) {
    std::string plain;
    for (const char letter : name) {
        if (letter != ' ' && letter != '-' && letter != '_') {
            plain +=
                letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
    }
    return plain;
}

} // namespace

std::string_view name_of(Key key) {
    const auto place = static_cast<std::size_t>(key);
    return place < key_names.size() ? key_names[place] : std::string_view{};
}

std::optional<Key> key_named(std::string_view name) {
    const std::string wanted = plain_spelling(name);
    for (std::size_t place = 0; place < key_names.size(); ++place) {
        if (!key_names[place].empty() && plain_spelling(key_names[place]) == wanted) {
            return static_cast<Key>(place);
        }
    }
    return std::nullopt;
}

std::optional<Key> us_key_marked(char32_t letter) {
    const std::size_t place = us_marks.find(letter);
    if (letter == U' ' || place == std::u32string_view::npos) {
        return std::nullopt;
    }
    return static_cast<Key>(static_cast<std::size_t>(Key::A) + place);
}

} // namespace mazewars
