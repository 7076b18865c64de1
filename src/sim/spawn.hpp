// Where a life begins.
#pragma once

#include "mazewars/maze/pvs.hpp"
#include "mazewars/sim/world.hpp"

#include <span>

namespace mazewars::sim {

/// Fills `world.spawns` from its maze.
void list_spawns(World& world);

/// Gives `player`, who is in `world`, a fresh body in the safest cell, facing down a corridor.
/// That is one of `among`, unless there are none.
void spawn(World& world, PvsCache& pvs_cache, Player& player, std::span<const Cell> among);

/// The same in `cell`.
void spawn_at(const World& world, Player& player, Cell cell);

/// Takes the body out of the maze, with whatever ability it was using.
void knock_down(const World& world, Player& player);

} // namespace mazewars::sim
