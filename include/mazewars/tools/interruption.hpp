// Ending cleanly when asked to, for the subcommands that have no window.
#pragma once

namespace mazewars::tools {

/// From now on SIGINT, SIGTERM and SIGHUP only set `interrupted`, and losing the terminal or the
/// reader of a pipe makes calls fail instead of stopping the program.
void catch_interruptions();

[[nodiscard]] bool interrupted();

} // namespace mazewars::tools
