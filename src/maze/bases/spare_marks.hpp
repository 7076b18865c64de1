// Choosing among the marks of a maze that has more of them than there are teams.
#pragma once

#include "mazewars/maze/maze.hpp"

#include <vector>

namespace mazewars::base_placement {

/// Goes by path length if the searches fit in the budget, and otherwise by distance on the grid.
[[nodiscard]] std::vector<Cell> without_spare_marks(const Maze& maze, const std::vector<Cell>& all,
                                                    int count);

} // namespace mazewars::base_placement
