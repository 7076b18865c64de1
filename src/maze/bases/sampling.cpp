#include "maze/bases/sampling.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <numeric>
#include <utility>
#include <vector>

namespace mazewars::base_placement {

Nodes first_nodes(int count) {
    Nodes nodes(count);
    std::iota(nodes.begin(), nodes.end(), 0);
    return nodes;
}

Nodes thinned(const Nodes& nodes, int most) {
    Nodes kept(std::min<std::size_t>(nodes.size(), most));
    for (std::size_t place = 0; place < kept.size(); ++place) {
        kept[place] = nodes[place * nodes.size() / kept.size()];
    }
    return kept;
}

int farthest_of(const Nodes& nodes, const std::vector<int>& steps) {
    return *std::ranges::max_element(nodes, {}, [&](int node) { return steps[node]; });
}

Nodes spread_out(const FloorGraph& graph, Nodes chosen, const Nodes& choices, int count,
                 int reach) {
    std::vector<int> steps(graph.size(), FloorGraph::unreached);
    graph.relax(chosen, steps);
    const auto merit = [&](int node) { return steps[node] > reach ? 1 : 2 * steps[node]; };
    while (std::ssize(chosen) < count) {
        const int next = *std::ranges::max_element(choices, {}, merit);
        if (steps[next] == 0) {
            break;
        }
        chosen.push_back(next);
        graph.relax({&next, 1}, steps);
    }
    return chosen;
}

FloorGraph whole_floor(const Maze& maze) {
    std::vector<Cell> cells;
    cells.reserve(maze.area());
    for (const Cell cell : maze.cells()) {
        if (maze.is_floor(cell)) {
            cells.push_back(cell);
        }
    }
    return {maze, std::move(cells)};
}

} // namespace mazewars::base_placement
