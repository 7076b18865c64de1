#include "maze/regions.hpp"
#include "mazewars/maze/analysis.hpp"

#include <algorithm>
#include <deque>

namespace mazewars {
namespace {

/// A sealed pocket smaller than this is not worth a tunnel.
constexpr int smallest_pocket_kept = 4;

/// A wall in the colour of one beside the cell, so that a patch does not show.
Tile matching_wall(const Maze& maze, Cell cell) {
    for (const Cell side : sides) {
        if (maze.contains(cell + side) && maze.is_wall(cell + side)) {
            return maze.at(cell + side);
        }
    }
    return Tile::Wall;
}

/// Whether an edge is part of the playing field, not a wall with a door or two in it.
bool is_open_field(const Maze& maze, Cell start, Cell step) {
    int length = 0;
    int floor_cells = 0;
    for (Cell cell = start; maze.contains(cell); cell = cell + step) {
        ++length;
        floor_cells += maze.is_floor(cell) ? 1 : 0;
    }
    return floor_cells * 4 > length;
}

void fill_small_pockets(Maze& maze) {
    const Regions regions = find_regions(maze);
    std::vector<bool> kept(regions.sizes.size());
    for (const Cell cell : maze.cells()) {
        if (const int region = regions.of_cell[maze.index(cell)]; region != Regions::none) {
            kept[region] = kept[region] || region == regions.largest ||
                           regions.sizes[region] >= smallest_pocket_kept ||
                           regions.sizes[regions.largest] < smallest_pocket_kept ||
                           is_marked_floor(maze.at(cell));
        }
    }
    for (const Cell cell : maze.cells()) {
        if (maze.is_floor(cell) && !kept[regions.of_cell[maze.index(cell)]]) {
            maze.set(cell, matching_wall(maze, cell));
        }
    }
}

/// Searches outwards from the largest region, counting only the walls crossed, and digs the way
/// by which each other region is first reached.
void tunnel_to_every_region(Maze& maze) {
    const Regions regions = find_regions(maze);
    if (regions.sizes.size() < 2) {
        return;
    }
    std::vector<bool> reached(maze.area());
    std::vector<Cell> came_from(maze.area());
    std::vector<bool> joined(regions.sizes.size());
    std::deque<Cell> frontier;
    joined[regions.largest] = true;
    for (const Cell cell : maze.cells()) {
        if (regions.of_cell[maze.index(cell)] == regions.largest) {
            reached[maze.index(cell)] = true;
            frontier.push_back(cell);
        }
    }
    while (!frontier.empty()) {
        const Cell cell = frontier.front();
        frontier.pop_front();
        for (const Cell side : sides) {
            const Cell next = cell + side;
            if (maze.on_border(next) || reached[maze.index(next)]) {
                continue;
            }
            const int region = regions.of_cell[maze.index(next)];
            came_from[maze.index(next)] = cell;
            reached[maze.index(next)] = true;
            if (region == Regions::none) {
                frontier.push_back(next);
                continue;
            }
            frontier.push_front(next);
            if (!joined[region]) {
                joined[region] = true;
                for (Cell dug = cell; maze.is_wall(dug); dug = came_from[maze.index(dug)]) {
                    maze.set(dug, Tile::Floor);
                }
            }
        }
    }
}

} // namespace

Maze cropped_to(const Maze& maze, std::span<const Cell> marks) {
    const Regions regions = find_regions(maze);
    const auto with_first_mark = [&](Cell cell) {
        return maze.is_floor(cell) &&
               regions.of_cell[maze.index(cell)] == regions.of_cell[maze.index(marks.front())];
    };
    if (marks.size() < 2 || !std::ranges::all_of(marks, with_first_mark)) {
        return maze;
    }
    Cell first = marks.front();
    Cell last = first;
    for (const Cell cell : maze.cells()) {
        if (with_first_mark(cell)) {
            first = {std::min(first.x, cell.x), std::min(first.y, cell.y)};
            last = {std::max(last.x, cell.x), std::max(last.y, cell.y)};
        }
    }
    first = {std::max(first.x - 1, 0), std::max(first.y - 1, 0)};
    last = {std::min(last.x + 1, maze.width() - 1), std::min(last.y + 1, maze.height() - 1)};
    Maze part(last.x - first.x + 1, last.y - first.y + 1);
    for (const Cell cell : part.cells()) {
        // Floor on the new border belongs to the field outside.
        const bool outside = part.on_border(cell) && !with_first_mark(first + cell);
        part.set(cell, outside && maze.is_floor(first + cell) ? Tile::Wall : maze.at(first + cell));
    }
    return part;
}

Maze with_closed_border(const Maze& maze) {
    const auto rim = [&](Cell start, Cell step, int side_so_far) {
        return side_so_far < max_maze_side && is_open_field(maze, start, step) ? 1 : 0;
    };
    const Cell shift{rim({0, 0}, {0, 1}, maze.width()), rim({0, 0}, {1, 0}, maze.height())};
    const int width = maze.width() + shift.x;
    const int height = maze.height() + shift.y;
    Maze closed(width + rim({maze.width() - 1, 0}, {0, 1}, width),
                height + rim({0, maze.height() - 1}, {1, 0}, height));
    for (const Cell cell : maze.cells()) {
        closed.set(cell + shift, maze.at(cell));
    }
    for (const Cell cell : closed.cells()) {
        if (closed.on_border(cell) && closed.is_floor(cell)) {
            closed.set(cell, matching_wall(closed, cell));
        }
    }
    return closed;
}

Maze repaired(const Maze& broken) {
    Maze maze = with_closed_border(broken);
    fill_small_pockets(maze);
    tunnel_to_every_region(maze);
    return maze;
}

} // namespace mazewars
