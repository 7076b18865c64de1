#pragma once

#include "app/arguments.hpp"
#include "mazewars/tools/match_options.hpp"

namespace mazewars::app {

/// The options that `host` and `serve` share. `tools::hosting_options` makes a server of them.
void add_match_options(Subcommand command, tools::MatchOptions& match);

} // namespace mazewars::app
