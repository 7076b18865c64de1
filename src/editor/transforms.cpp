#include "mazewars/editor/transforms.hpp"

#include "mazewars/maze/analysis.hpp"

#include <algorithm>

namespace mazewars::editor {

Maze blank_maze(int width, int height) {
    return cleared(Maze(width, height), {{}, width, height});
}

Maze turned(const Maze& maze, Turn turn) {
    const bool sideways = turn == Turn::Clockwise || turn == Turn::Anticlockwise;
    Maze result = sideways ? Maze(maze.height(), maze.width()) : maze;
    for (const Cell cell : maze.cells()) {
        const Cell far{maze.width() - 1 - cell.x, maze.height() - 1 - cell.y};
        switch (turn) {
        case Turn::FlipLeftRight: result.set({far.x, cell.y}, maze.at(cell)); break;
        case Turn::FlipTopBottom: result.set({cell.x, far.y}, maze.at(cell)); break;
        case Turn::Clockwise: result.set({far.y, cell.x}, maze.at(cell)); break;
        case Turn::Anticlockwise: result.set({cell.y, far.x}, maze.at(cell)); break;
        }
    }
    return result;
}

Maze resized(const Maze& maze, int width, int height, Anchor anchor) {
    if (width == maze.width() && height == maze.height()) {
        return maze;
    }
    const Cell shift = anchor == Anchor::Centre
                           ? Cell{(width - maze.width()) / 2, (height - maze.height()) / 2}
                           : Cell{};
    Maze result = blank_maze(width, height);
    for (const Cell cell : result.cells()) {
        const Cell old = cell - shift;
        const Cell nearest{std::clamp(old.x, 0, maze.width() - 1),
                           std::clamp(old.y, 0, maze.height() - 1)};
        // The new border takes its colour from the nearest of the old walls.
        if (result.on_border(cell) ? maze.is_wall(nearest) : !maze.on_border(nearest)) {
            result.set(cell, maze.at(nearest));
        }
    }
    return result;
}

Maze repaired_in_symmetry(const Maze& broken, Symmetry symmetry) {
    const Maze closed = with_closed_border(broken);
    Maze maze = repaired(closed);
    for (const Cell cell : maze.cells()) {
        for (const Cell image : mirror_images(maze, cell, symmetry)) {
            // A tunnel may run through a pocket that was filled.
            if (maze.is_floor(cell) && maze.is_wall(image) &&
                (closed.is_wall(cell) || closed.is_floor(image))) {
                maze.set(image, Tile::Floor);
            }
        }
    }
    // Where the maze was not symmetric, an image may lead nowhere.
    return repaired(maze);
}

Maze piece_of(const Maze& maze, Area area) {
    Maze piece(area.width, area.height);
    for (const Cell offset : area.offsets()) {
        piece.set(offset, maze.at(area.corner + offset));
    }
    return piece;
}

Maze cleared(Maze maze, Area area) {
    for (const Cell offset : area.offsets()) {
        if (!maze.on_border(area.corner + offset)) {
            maze.set(area.corner + offset, Tile::Floor);
        }
    }
    return maze;
}

Maze stamped(Maze maze, const Maze& piece, Cell corner) {
    for (const Cell offset : piece.cells()) {
        maze.set(corner + offset, piece.at(offset));
    }
    return maze;
}

} // namespace mazewars::editor
