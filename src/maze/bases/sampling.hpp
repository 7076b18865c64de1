// Ways to pick nodes of a `FloorGraph`, for each stage of placing bases.
#pragma once

#include "maze/floor_graph.hpp"

#include <vector>

namespace mazewars::base_placement {

using Nodes = std::vector<int>;

[[nodiscard]] Nodes first_nodes(int count);

/// At most `most` of `nodes`, at even intervals.
[[nodiscard]] Nodes thinned(const Nodes& nodes, int most);

[[nodiscard]] int farthest_of(const Nodes& nodes, const std::vector<int>& steps);

/// Farthest-point sampling: adds the one of `choices` that is farthest from all of `chosen`, but no
/// farther than `reach` if that can be, until there are `count` or none is left.
[[nodiscard]] Nodes spread_out(const FloorGraph& graph, Nodes chosen, const Nodes& choices,
                               int count, int reach);

/// Its nodes are in reading order.
[[nodiscard]] FloorGraph whole_floor(const Maze& maze);

} // namespace mazewars::base_placement
