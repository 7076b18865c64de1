#pragma once

#include "app/arguments.hpp"

namespace mazewars::app {

/// `rendezvous`, and `find`, which lists the games at one or on the local network.
void add_finding_commands(Subcommand root);

} // namespace mazewars::app
