#include "mazewars/render/scene.hpp"

#include <algorithm>

namespace mazewars::render {

Tile disguise_tile(const Maze& maze, Cell cell) {
    // A wall that shares a side outweighs all four that share only a corner.
    constexpr int side_votes = 5;
    std::array<int, wall_colours> votes{};
    for (const Cell place : CellRange{3, 3}) {
        const Cell offset = place - Cell{1, 1};
        if (const Tile tile = maze.at(cell + offset); is_wall(tile) && offset != Cell{}) {
            votes[wall_colour(tile)] += offset.x == 0 || offset.y == 0 ? side_votes : 1;
        }
    }
    return wall_tile(
        static_cast<int>(std::max_element(votes.begin(), votes.end()) - votes.begin()));
}

} // namespace mazewars::render
