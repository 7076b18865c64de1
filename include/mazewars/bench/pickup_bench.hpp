// `mazewars bench pickups`: what going for pickups is worth to a bot.
#pragma once

#include "mazewars/rules/pickups.hpp"

#include <string>

namespace mazewars::bench {

/// Of deathmatches between two like sides, of which only the seekers go for pickups and use them.
struct PickupFigures {
    int matches = 0;
    int won_by_seekers = 0;
    /// By Power.
    std::array<int, powers.size()> taken_by_seekers{};
    int taken_by_others = 0;
    int shields_broken = 0;
    int hits = 0;
    int hits_off_walls = 0;
    double stuck_share = 0;
};

/// The matches go through each skill, each difficulty of maze, and 2, 4 and 8 players in turn.
[[nodiscard]] PickupFigures weigh_pickups(int matches, std::uint64_t seed);

[[nodiscard]] std::string bench_pickups(std::uint64_t seed, bool as_json);

} // namespace mazewars::bench
