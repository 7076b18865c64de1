// `mazewars bench bots`.
#pragma once

#include "mazewars/base/result.hpp"
#include "mazewars/bench/tournament.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace mazewars::bench {

/// What a tournament shows. Shares run from 0 to 1.
struct BotFigures {
    double hard_beats_normal = 0;
    double normal_beats_easy = 0;
    double sphere_win_share = 0;
    double shrink_wins = 0;
    double mimic_wins = 0;
    /// Of all the time of all the bots.
    double stuck_share = 0;
    /// The mean on default settings.
    double match_minutes = 0;
    int role_matches = 0;
    /// Of all the matches.
    double decided_share = 0;
    /// Of the matches between like sides that one of them won.
    double first_base_win_share = 0;
    double stay_at_home_loses = 0;
    /// Of the time that entities were under way.
    double entity_stuck_share = 0;
};

[[nodiscard]] BotFigures figures_of(std::span<const Bout> bouts);

/// How the Spheres did against the Cubes in one kind of match.
struct RoleBalance {
    /// Its name in JSON, and in words.
    std::string_view key;
    std::string_view label;
    int matches = 0;
    double sphere_win_share = 0;
};

/// By the number of players, and then by skill.
[[nodiscard]] std::vector<RoleBalance> role_balances(std::span<const Bout> bouts);

/// The report of a hunt's tournament. It is in src/modes/hunt, which knows what the awards mean.
[[nodiscard]] std::string hunt_report(std::span<const Bout> bouts, bool as_json);

/// Plays the tournament, times the bots' thinking, and gives the text to print. Fails if the
/// shipped levels cannot be read.
Result<std::string> bench_bots(ModeId mode, std::uint64_t seed, bool as_json);

} // namespace mazewars::bench
