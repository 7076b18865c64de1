// Where a life begins.
#pragma once

#include "mazewars/sim/world.hpp"

namespace mazewars::sim {

/// Fills `world.spawns` from its maze.
void list_spawns(World& world);

/// Gives `player`, who is in `world`, a fresh body in the safest cell, facing down a corridor.
void spawn(World& world, Player& player);

} // namespace mazewars::sim
