// The dedicated server.
#pragma once

#include "mazewars/dedicated/match_options.hpp"

namespace mazewars::dedicated {

struct ServeOptions {
    static constexpr int max_matches = 1'000'000;

    MatchOptions match;
    std::optional<int> ready_to_start;
    /// 0 for no end.
    std::optional<int> matches;
    std::optional<Path> results_file;
};

/// `options`, with what they leave open taken from a configuration file. An error names its line.
/// Paths in the file start from the file's own folder.
Result<ServeOptions> with_config(ServeOptions options, const Path& file, const Path& data_folder);

/// Runs a server, with a console on standard input, until it is told to stop or has played its
/// matches.
Status serve(const ServeOptions& options, const Path& data_folder, bool discovery);

} // namespace mazewars::dedicated
