#pragma once

#include "app/arguments.hpp"

namespace mazewars::app {

/// `maze generate`, `maze info` and `maze convert`.
void add_maze_commands(Subcommand root);

} // namespace mazewars::app
