#pragma once

#include "app/arguments.hpp"

namespace mazewars::app {

/// `bench` and its subcommands.
void add_bench_commands(Subcommand root);

} // namespace mazewars::app
