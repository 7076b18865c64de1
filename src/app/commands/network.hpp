#pragma once

#include "app/arguments.hpp"

namespace mazewars::app {

/// `serve`, `query`, `find`, `swarm` and `relay`.
void add_network_commands(Subcommand root);

} // namespace mazewars::app
