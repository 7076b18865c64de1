#pragma once

#include "app/arguments.hpp"

namespace mazewars::app {

/// `host`, `join` and `edit`.
void add_play_commands(Subcommand root);

} // namespace mazewars::app
