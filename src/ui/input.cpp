#include "mazewars/ui/input.hpp"

namespace mazewars::ui {

Vec Input::arrow() const {
    switch (press ? press->key : Key::None) {
    case Key::Left:
    case Key::PadLeft:
    case Key::StickLeft: return {-1, 0};
    case Key::Right:
    case Key::PadRight:
    case Key::StickRight: return {1, 0};
    case Key::Up:
    case Key::PadUp:
    case Key::StickUp: return {0, -1};
    case Key::Down:
    case Key::PadDown:
    case Key::StickDown: return {0, 1};
    default: return {};
    }
}

void Input::settle() {
    press.reset();
    release.reset();
    trail.clear();
    motion = {};
    wheel = {};
    text.clear();
    clipboard.clear();
    dropped_file.reset();
    focus_lost = false;
    full_screen_toggled = false;
    close_requested = false;
}

} // namespace mazewars::ui
