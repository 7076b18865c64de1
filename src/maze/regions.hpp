#pragma once

#include "mazewars/maze/maze.hpp"

#include <vector>

namespace mazewars {

/// The floor, split into groups of cells that can be walked between.
struct Regions {
    static constexpr int none = -1;

    /// By `Maze::index`; `none` for a wall.
    std::vector<int> of_cell;
    std::vector<int> sizes;
    /// The first of the largest; `none` if there is no floor.
    int largest = none;
};

[[nodiscard]] Regions find_regions(const Maze& maze);

} // namespace mazewars
