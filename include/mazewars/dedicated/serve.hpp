// The dedicated server.
#pragma once

#include "mazewars/dedicated/server_options.hpp"

namespace mazewars::dedicated {

/// `options`, with what they leave open taken from a configuration file. An error names its line.
/// Paths in the file start from the file's own folder.
Result<ServerOptions> with_config(ServerOptions options, const Path& file, const Path& data_folder);

/// What one key of that file would say. `value` is as it would be written there, but needs no
/// quotes.
Result<ServerOptions> with_setting(const std::string& key, const std::string& value,
                                   const Path& data_folder);

/// Runs a server, with a console on standard input, until it is told to stop or has played its
/// matches. `flags` override any `config_file`.
Status serve(const ServerOptions& flags, const std::optional<Path>& config_file,
             const Path& data_folder, bool discovery);

/// Carries out what the host has typed after a slash, on a server that has no console.
void answer_admins(server::Hosting& hosting, const Path& data_folder);

} // namespace mazewars::dedicated
