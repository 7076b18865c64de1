// The sets of cells that tools act on.
#pragma once

#include "mazewars/maze/maze.hpp"

#include <vector>

namespace mazewars::editor {

/// A rectangle of cells, which may reach outside the maze.
struct Area {
    Cell corner;
    int width = 0;
    int height = 0;

    /// The smallest that holds both.
    [[nodiscard]] static Area spanning(Cell a, Cell b);
    [[nodiscard]] static Area of(const Maze& maze) { return {{}, maze.width(), maze.height()}; }

    [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
    [[nodiscard]] bool contains(Cell cell) const;
    /// Of each cell from `corner`.
    [[nodiscard]] CellRange offsets() const { return {width, height}; }

    friend bool operator==(Area, Area) = default;
};

[[nodiscard]] Area overlap(Area a, Area b);

/// Each cell shares a side with the last, so a wall has no chink and a corridor can be walked.
[[nodiscard]] std::vector<Cell> line_cells(Cell from, Cell to);

/// `to`, moved onto the row or the column of `from`, whichever is nearer.
[[nodiscard]] Cell straightened(Cell from, Cell to);

/// The part that lies in `within`.
[[nodiscard]] std::vector<Cell> rectangle_cells(Area area, bool filled, Area within);

/// The floor, or the wall of one colour, that is joined to `start`.
[[nodiscard]] std::vector<Cell> flood_cells(const Maze& maze, Cell start);

/// A maze that is not square has no quarter turn, and takes a half turn for it.
enum class Symmetry : std::uint8_t { None, LeftRight, TopBottom, FourWay, HalfTurn, QuarterTurn };

inline constexpr int symmetry_count = static_cast<int>(Symmetry::QuarterTurn) + 1;

/// The cell and its reflections or rotations; some may be the same.
[[nodiscard]] std::array<Cell, 4> mirror_images(const Maze& maze, Cell cell, Symmetry symmetry);

} // namespace mazewars::editor
