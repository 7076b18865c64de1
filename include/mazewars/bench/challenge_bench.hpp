// `mazewars bench challenges`: bots stand in for the player, to show how hard each medal is.
#pragma once

#include "mazewars/ladder/attempt.hpp"

namespace mazewars::bench {

/// A bot's attempt, played to its ending with no network. With no `skill`, the player stands still.
[[nodiscard]] ladder::Attempt attempt_challenge(const ladder::Challenge& challenge,
                                                std::optional<Skill> skill, std::uint64_t seed);

struct ChallengeBench {
    /// A file, or the key of a listed challenge. If empty, every listed one.
    std::string challenge;
    /// For each skill.
    int attempts = 10;
    std::uint64_t seed = 1;
    bool json = false;
};

/// Gives the text to print. Fails if a challenge cannot be read.
Result<std::string> bench_challenges(const ChallengeBench& options, const Path& data_folder);

} // namespace mazewars::bench
