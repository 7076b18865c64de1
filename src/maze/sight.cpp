#include "mazewars/maze/sight.hpp"

namespace mazewars {

bool in_sight(const Maze& maze, Point from, Point to) {
    return !trace(from, to, [&](Cell cell) { return maze.is_wall(cell); });
}

int walls_between(const Maze& maze, Point from, Point to) {
    int walls = 0;
    (void)trace(from, to, [&](Cell cell) {
        walls += maze.is_wall(cell) ? 1 : 0;
        return false;
    });
    return walls;
}

Fixed distance_to_wall(const Maze& maze, Point from, Angle heading) {
    const Point beyond = from + direction(heading) * (2 * max_maze_side);
    const auto wall = trace(from, beyond, [&](Cell cell) { return maze.is_wall(cell); });
    return length(wall.value_or(beyond) - from);
}

} // namespace mazewars
