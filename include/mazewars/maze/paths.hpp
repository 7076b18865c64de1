// Walks through the grid, a side at a time.
#pragma once

#include "mazewars/maze/maze.hpp"

#include <cstdlib>
#include <span>
#include <vector>

namespace mazewars {

/// The steps between two cells if there were no walls.
[[nodiscard]] inline int grid_distance(Cell a, Cell b) {
    return std::abs(a.x - b.x) + std::abs(a.y - b.y);
}

/// What `find_path` may do.
struct PathLimits {
    /// How many cells it may visit, which bounds its time.
    int effort = max_maze_side * max_maze_side;
    /// Cells to treat as walls.
    std::span<const Cell> avoid;
};

/// A shortest walk by A*, from the floor cell `from` to `to`, with both ends. When `to` is not
/// found within the limits, the walk ends at the closest cell that was.
[[nodiscard]] std::vector<Cell> find_path(const Maze& maze, Cell from, Cell to,
                                          const PathLimits& limits = {});

/// Every cell's steps from the nearest of `sources`, by `Maze::index`. Walls, and whatever is
/// `limit` steps away or more, have `limit`.
[[nodiscard]] std::vector<std::uint8_t> steps_from(const Maze& maze, std::span<const Cell> sources,
                                                   std::uint8_t limit);

/// How many floor cells follow `cell` in a straight line, where `side` is one of `sides`.
[[nodiscard]] int run_length(const Maze& maze, Cell cell, Cell side);

} // namespace mazewars
