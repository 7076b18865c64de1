#pragma once

#include "app/arguments.hpp"

namespace mazewars::app {

/// `serve`, `admin`, `query`, `find`, `rendezvous`, `swarm` and `relay`.
void add_network_commands(Subcommand root);

} // namespace mazewars::app
