#pragma once

#include "app/arguments.hpp"
#include "mazewars/dedicated/server_options.hpp"

namespace mazewars::app {

/// The options that `host` and `serve` share. `dedicated::hosting_options` makes a server of them.
void add_match_options(Subcommand command, dedicated::ServerOptions& match);

/// Adds the flag of one option. `take` is given its value, if the flag is there.
void add_option(Subcommand command, const OptionSpec& option, std::function<void(int)> take);

} // namespace mazewars::app
