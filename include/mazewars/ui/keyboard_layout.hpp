#pragma once

#include "mazewars/ui/key.hpp"

#include <array>
#include <optional>
#include <string>

namespace mazewars::ui {

/// What is marked on the player's keys. It starts as a US keyboard.
class KeyboardLayout {
public:
    /// Those that layouts differ in lie from `Key::A` to this.
    static constexpr Key last_key = Key::IsoBackslash;

    KeyboardLayout();

    /// As in `Press::letter`.
    [[nodiscard]] char32_t letter_on(Key key) const;
    void mark(Key key, char32_t letter);

    /// What to call the key at this position: on a French keyboard, "Z" for `Key::W`.
    [[nodiscard]] std::string caption_of(Key key) const;

private:
    std::array<char32_t, static_cast<std::size_t>(last_key) + 1> letters_{};
};

} // namespace mazewars::ui
