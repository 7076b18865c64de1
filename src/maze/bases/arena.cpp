#include "maze/bases/arena.hpp"

#include "mazewars/maze/paths.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <utility>
#include <vector>

namespace mazewars::base_placement {
namespace {

Cell floor_nearest_to(const Maze& maze, Cell centre) {
    Cell nearest;
    int least = FloorGraph::unreached;
    for (const Cell cell : maze.cells()) {
        if (grid_distance(cell, centre) < least && maze.is_floor(cell)) {
            nearest = cell;
            least = grid_distance(cell, centre);
        }
    }
    return nearest;
}

} // namespace

Cell middle_of(const Maze& maze) {
    Cell sum;
    int floor_cells = 0;
    for (const Cell cell : maze.cells()) {
        const int is_floor = static_cast<int>(maze.is_floor(cell));
        sum = sum + Cell{is_floor * cell.x, is_floor * cell.y};
        floor_cells += is_floor;
    }
    const Cell centre{sum.x / std::max(floor_cells, 1), sum.y / std::max(floor_cells, 1)};
    if (floor_cells == 0 || floor_cells > 4 * most_arena_cells) {
        return floor_nearest_to(maze, centre);
    }
    const FloorGraph floor = whole_floor(maze);
    const Nodes all = first_nodes(floor.size());
    const std::vector<int> from_one = floor.distances(farthest_of(all, floor.distances(0)));
    const std::vector<int> from_other = floor.distances(farthest_of(all, from_one));
    return floor.cell(std::ranges::min(all, {}, [&](int node) {
        return 2 * std::max(from_one[node], from_other[node]) +
               grid_distance(floor.cell(node), centre);
    }));
}

BaseArena arena_around(const Maze& maze, std::vector<Cell> cells, int reach, int count) {
    std::vector<bool> seen(maze.area());
    for (const Cell cell : cells) {
        seen[maze.index(cell)] = true;
    }
    std::vector<int> steps(cells.size());
    for (std::size_t done = 0; done < cells.size() && cells.size() < most_arena_cells; ++done) {
        for (const Cell side : sides) {
            if (const Cell next = cells[done] + side;
                maze.is_floor(next) && !seen[maze.index(next)]) {
                seen[maze.index(next)] = true;
                cells.push_back(next);
                steps.push_back(steps[done] + 1);
            }
        }
    }
    const int near = static_cast<int>(std::ranges::upper_bound(steps, reach) - steps.begin());
    BaseArena arena{{maze, std::move(cells)}, first_nodes(near)};
    std::erase_if(arena.sites, [&](int node) { return exits(maze, arena.graph.cell(node)) < 2; });
    if (std::ssize(arena.sites) < 4 * count) {
        arena.sites = first_nodes(near);
    }
    arena.looped = arena.graph.largest_looped_part();
    std::erase_if(arena.looped, [&](int node) { return node >= near; });
    return arena;
}

} // namespace mazewars::base_placement
