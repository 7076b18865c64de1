#pragma once

#include "mazewars/profile/bindings.hpp"
#include "mazewars/ui/keyboard_layout.hpp"

#include <string>

namespace mazewars::hud {

/// What is marked on the key that the player must press for `action`, which is bound to `key`.
[[nodiscard]] std::string caption_of(profile::Action action, ui::Key key,
                                     const ui::KeyboardLayout& layout);

} // namespace mazewars::hud
