// The part of a maze in which bases are placed.
#pragma once

#include "maze/bases/sampling.hpp"

#include <vector>

namespace mazewars::base_placement {

/// Only this much floor is searched, round the middle of the maze or round its marks.
inline constexpr int most_arena_cells = 8'000;

/// The floor that is searched. Its nodes are in order of distance from the marks, which come first,
/// or from the middle of a maze that has none.
struct BaseArena {
    FloorGraph graph;
    /// Where a base may be placed, in order. Dead ends are left out if there is enough other floor.
    Nodes sites;
    /// The sites on the maze's main loops, in order.
    Nodes looped;
};

/// Halfway between the two ends of the maze, which a double sweep finds. Open floor has a whole
/// diagonal of such cells, so the centre of mass has a say too; on a huge maze it decides alone.
[[nodiscard]] Cell middle_of(const Maze& maze);

/// The floor nearest to `cells`, with sites up to `reach` steps from them.
[[nodiscard]] BaseArena arena_around(const Maze& maze, std::vector<Cell> cells, int reach,
                                     int count);

} // namespace mazewars::base_placement
