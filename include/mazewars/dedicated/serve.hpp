// The dedicated server.
#pragma once

#include "mazewars/dedicated/match_options.hpp"

namespace mazewars::dedicated {

struct ServeOptions {
    static constexpr int max_matches = 1'000'000;
    static constexpr int max_record_limit = 1'000'000;

    MatchOptions match;
    std::optional<int> ready_to_start;
    /// 0 for no end.
    std::optional<int> matches;
    std::optional<Path> results_file;
    /// In megabytes; 0 for none.
    std::optional<int> record_limit;
    std::optional<std::string> motd;
    std::optional<std::vector<std::string>> admins;
};

/// `options`, with what they leave open taken from a configuration file. An error names its line.
/// Paths in the file start from the file's own folder.
Result<ServeOptions> with_config(ServeOptions options, const Path& file, const Path& data_folder);

/// What one key of that file would say. `value` is as it would be written there, but needs no
/// quotes.
Result<ServeOptions> with_setting(const std::string& key, const std::string& value,
                                  const Path& data_folder);

/// Loads the levels and fills in the defaults.
Result<server::HostingOptions> serving_options(const ServeOptions& options, const Path& data_folder,
                                               bool discovery);

/// Runs a server, with a console on standard input, until it is told to stop or has played its
/// matches. `flags` override any `config_file`.
Status serve(const ServeOptions& flags, const std::optional<Path>& config_file,
             const Path& data_folder, bool discovery);

/// Carries out what the host has typed after a slash, on a server that has no console.
void answer_admins(server::Hosting& hosting, const Path& data_folder);

} // namespace mazewars::dedicated
