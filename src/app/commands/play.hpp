#pragma once

#include "app/arguments.hpp"
#include "app/game/launch.hpp"

namespace mazewars::app {

void add_window_options(Subcommand command, WindowOptions& window);

/// `host`, `join`, `open`, `edit` and `replay`.
void add_play_commands(Subcommand root);

} // namespace mazewars::app
