// The truth about a match, and its step.
#pragma once

#include "mazewars/maze/maze.hpp"
#include "mazewars/rules/command.hpp"
#include "mazewars/rules/scoring.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace mazewars::sim {

/// One player's commands for one tick: usually `steps_per_tick`, fewer when they are late and more
/// when they catch up. A player with none stands still.
struct Orders {
    PlayerId player{};
    std::span<const Command> commands;
};

struct World {
    Maze maze;
    MatchRules rules;
    Tick now = -tuning::countdown;
    Scores scores;
};

/// An empty world at the start of its countdown. The maze has floor.
[[nodiscard]] World make_world(Maze maze, const MatchRules& rules, std::uint64_t seed);

/// Puts a player in a safe cell. Their tally is left as it is.
void add_player(World& world, PlayerId id, Role role, Team team);

/// Takes a player and their shots away. Their tally is left as it is.
void remove_player(World& world, PlayerId id);

/// Applies at the player's next respawn (with respawn off, at the next hit on them).
void choose_role(World& world, PlayerId id, Role role);

/// Advances one tick and gives its hits, which are already in the scores. While `now` is negative
/// commands only turn. A shot leaves at its command's `seen_at`, at most `tuning::max_rewind` ago,
/// and is flown up to the present at once, against where the others were at each moment.
std::vector<Hit> step(World& world, std::span<const Orders> orders);

/// Whether a player or a team has the winning score, or time is up.
[[nodiscard]] bool is_over(const World& world);

} // namespace mazewars::sim
