// Where the teams' bases stand, in the modes that have them.
#pragma once

#include "mazewars/maze/maze.hpp"

#include <vector>

namespace mazewars {

/// About the farthest, in steps, that a base is placed from its rivals. Marks may be any distance
/// apart.
inline constexpr int max_base_distance = 90;

/// Exactly `count` floor cells of a playable maze, distinct if it has that many. The same arguments
/// give the same cells on every platform, in less than a tick on the largest maze.
///
/// The maze's `Tile::Base` marks come first, in reading order; of too many, those farthest apart
/// are used. The rest are placed far apart by path length, and on a loop where the maze allows.
/// Up to four are also balanced: in the floor that is nearest to each, in their ways in, and in the
/// distance to the nearest rival.
[[nodiscard]] std::vector<Cell> place_bases(const Maze& maze, int count);

} // namespace mazewars
