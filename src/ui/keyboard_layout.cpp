#include "mazewars/ui/keyboard_layout.hpp"

#include "mazewars/base/text.hpp"

namespace mazewars::ui {
namespace {

/// Keycaps are marked in capitals. Past Latin-1 the small letter will do.
char32_t capital_of(char32_t letter) {
    return letter >= U'à' && letter <= U'þ' && letter != U'÷' ? letter - (U'à' - U'À') : letter;
}

} // namespace

KeyboardLayout::KeyboardLayout() {
    for (char32_t letter = U'!'; letter <= U'~'; ++letter) {
        if (const std::optional<Key> key = us_key_marked(letter)) {
            mark(*key, letter);
        }
    }
}

char32_t KeyboardLayout::letter_on(Key key) const {
    return key <= last_key ? letters_.at(static_cast<std::size_t>(key)) : 0;
}

void KeyboardLayout::mark(Key key, char32_t letter) {
    letters_.at(static_cast<std::size_t>(key)) = letter;
}

std::string KeyboardLayout::caption_of(Key key) const {
    const char32_t letter = letter_on(key);
    // A digit's key is known by its digit, even where that takes Shift.
    const bool numbered = (key >= Key::Digit1 && key <= Key::Digit0) ||
                          (key >= Key::KeypadDivide && key <= Key::KeypadPeriod);
    if (numbered || letter <= U' ') {
        return std::string(name_of(key));
    }
    const std::optional<Key> namesake = us_key_marked(letter);
    return namesake ? std::string(name_of(*namesake))
                    : from_code_points(std::u32string(1, capital_of(letter)));
}

} // namespace mazewars::ui
