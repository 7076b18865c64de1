// Deathmatch: a hit scores, and the first side to the winning score wins.
#pragma once

#include "mazewars/rules/mode_spec.hpp"

namespace mazewars::modes::deathmatch {

inline constexpr int hit_reward = 10;
inline constexpr int hit_penalty = 5;

/// The score that the leading side reaches in about five minutes.
[[nodiscard]] int automatic_win_score(const MatchSize& size);

inline constexpr OptionSpec win_score{
    .key = "win_score",
    .label = "Winning score",
    .help = "The score that wins a deathmatch. A hit gives 10, and being hit costs 5. "
            "Auto suits it to the teams and the maze, for a match of about five minutes.",
    .low = 1,
    .high = 100'000,
    .usual = 200,
    .step = hit_reward,
    .zero = "Auto",
    .goal = true,
    .automatic = automatic_win_score};

} // namespace mazewars::modes::deathmatch
