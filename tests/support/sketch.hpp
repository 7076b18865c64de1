#pragma once

#include "mazewars/maze/generator.hpp"

#include <initializer_list>
#include <string_view>

namespace mazewars::test {

/// A maze drawn in a test, in the characters of the maze file.
inline Maze sketch(std::initializer_list<std::string_view> rows) {
    Maze maze(static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size()));
    for (const Cell cell : maze.cells()) {
        maze.set(cell, tile_from_symbol(rows.begin()[cell.y].at(cell.x)).value());
    }
    return maze;
}

inline Maze room(int width, int height) {
    return open_room({width, height});
}

} // namespace mazewars::test
