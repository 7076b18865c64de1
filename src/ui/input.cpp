#include "mazewars/ui/input.hpp"

namespace mazewars::ui {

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
    close_requested = false;
}

} // namespace mazewars::ui
