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

/// A* from one cell. It can be paused, and turned to another cell without losing what it has found,
/// so one search serves a whole group, over several ticks if need be.
class PathSearch {
public:
    /// `maze` must outlive it, and `from` is a floor cell. `avoid` are treated as walls.
    PathSearch(const Maze& maze, Cell from, std::span<const Cell> avoid = {});

    /// Visits at most `effort` more cells on the way to `to`, and gives how many.
    int seek(Cell to, int effort);

    [[nodiscard]] Cell from() const { return from_; }
    [[nodiscard]] bool reached(Cell cell) const;
    /// Whether every cell that can be reached has been.
    [[nodiscard]] bool exhausted() const { return direct_.empty(); }
    /// Of the cells visited since it was last turned, the nearest to where it was turned.
    [[nodiscard]] Cell closest() const { return closest_; }
    /// A shortest walk to `end`, which has been reached, with both ends.
    [[nodiscard]] std::vector<Cell> path_to(Cell end) const;

private:
    struct Lead {
        Cell cell;
        std::uint8_t arrival = 0;
    };

    void turn_to(Cell to);
    void raise_estimate();

    const Maze* maze_;
    Cell from_;
    Cell to_ = from_;
    Cell closest_ = from_;
    std::vector<std::uint8_t> arrivals_;
    /// A step leaves A*'s estimate of the whole walk as it is or adds two, so two stacks do the
    /// work of a priority queue: the leads with this estimate, and those with two more.
    int estimate_ = 0;
    std::vector<Lead> direct_;
    std::vector<Lead> detours_;
    /// Leads from before it was turned, by falling estimate.
    std::vector<std::pair<int, Lead>> deferred_;
};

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
