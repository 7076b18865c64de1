#pragma once

#include "mazewars/base/key.hpp"

namespace mazewars::ui {

using mazewars::Key;
using mazewars::key_count;
using mazewars::name_of;
using mazewars::Press;

[[nodiscard]] constexpr bool on_mouse(Key key) {
    return key >= Key::MouseLeft && key < Key::PadA;
}

[[nodiscard]] constexpr bool on_gamepad(Key key) {
    return key >= Key::PadA;
}

} // namespace mazewars::ui
