// Farthest-point sampling spreads a few dozen candidates over the middle of the maze. A
// branch-and-bound search shortlists the sets of them that lie far apart and evenly, and the set
// that also divides the floor most evenly wins. Every stage has a fixed budget.
#include "mazewars/maze/bases.hpp"

#include "maze/bases/balance.hpp"
#include "maze/bases/spare_marks.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <vector>

namespace mazewars {
namespace base_placement {
namespace {

/// The `marked` first nodes and then the placed bases: `count` in all, if there is room.
Nodes bases_in(const BaseArena& arena, int marked, int count) {
    if (count >= 2 && count <= most_balanced && std::ssize(arena.sites) >= count) {
        return balanced_bases(arena, marked, count);
    }
    const bool roomy_loops = std::ssize(arena.looped) >=
                             std::max<std::ptrdiff_t>(std::ssize(arena.sites) / 2, 4 * count);
    const Nodes& sites = roomy_loops ? arena.looped : arena.sites;
    const Nodes start = marked > 0 ? first_nodes(marked) : Nodes{sites.back()};
    return spread_out(arena.graph, start, sites, count, max_base_distance);
}

std::vector<Cell> with_placed_bases(const Maze& maze, const std::vector<Cell>& marks, int count) {
    const int marked = static_cast<int>(marks.size());
    const int reach = count > most_balanced ? FloorGraph::unreached
                      : marks.empty()       ? max_base_distance * 2 / 3
                                            : max_base_distance;
    const BaseArena arena =
        arena_around(maze, marks.empty() ? std::vector{middle_of(maze)} : marks, reach, count);
    std::vector<Cell> bases;
    for (const int node : bases_in(arena, marked, count)) {
        bases.push_back(arena.graph.cell(node));
    }
    std::ranges::sort(bases.begin() + marked, bases.end(), {},
                      [&](Cell cell) { return maze.index(cell); });
    return bases;
}

} // namespace
} // namespace base_placement

std::vector<Cell> place_bases(const Maze& maze, int count) {
    if (count < 1 || maze.area() == 0) {
        return std::vector<Cell>(std::max(count, 0));
    }
    std::vector<Cell> bases;
    for (const Cell cell : maze.cells()) {
        if (maze.at(cell) == Tile::Base) {
            bases.push_back(cell);
        }
    }
    if (std::ssize(bases) < count) {
        bases = base_placement::with_placed_bases(maze, bases, count);
    } else if (std::ssize(bases) > count) {
        bases = base_placement::without_spare_marks(maze, bases, count);
    }
    // With too little floor, bases share cells.
    for (std::size_t again = 0; std::ssize(bases) < count; ++again) {
        bases.push_back(bases[again]);
    }
    return bases;
}

} // namespace mazewars
