// A new maze from an old one, or from a piece of it.
#pragma once

#include "mazewars/editor/shapes.hpp"

namespace mazewars::editor {

/// The smallest with any floor inside its border.
inline constexpr int min_maze_side = 3;

/// Floor inside a border of wall.
[[nodiscard]] Maze blank_maze(int width, int height);

enum class Turn : std::uint8_t { FlipLeftRight, FlipTopBottom, Clockwise, Anticlockwise };

[[nodiscard]] Maze turned(const Maze& maze, Turn turn);

enum class Anchor : std::uint8_t { TopLeft, Centre };

/// Moves the border in or out around what it holds. New space is floor.
[[nodiscard]] Maze resized(const Maze& maze, int width, int height, Anchor anchor);

/// As `repaired`, with each tunnel dug in every image too, so that a symmetric maze stays so.
[[nodiscard]] Maze repaired_in_symmetry(const Maze& broken, Symmetry symmetry);

[[nodiscard]] Maze piece_of(const Maze& maze, Area area);

/// With floor in `area`, but for the border, which stays as it is.
[[nodiscard]] Maze cleared(Maze maze, Area area);

/// What falls outside the maze is left out.
[[nodiscard]] Maze stamped(Maze maze, const Maze& piece, Cell corner);

} // namespace mazewars::editor
