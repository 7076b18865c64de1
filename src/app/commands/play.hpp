#pragma once

#include "app/arguments.hpp"

namespace mazewars::app {

/// `host`, `join`, `edit` and `replay`.
void add_play_commands(Subcommand root);

} // namespace mazewars::app
