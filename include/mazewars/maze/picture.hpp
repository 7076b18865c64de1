// Mazes as pictures, in which dark is wall.
#pragma once

#include "mazewars/base/image.hpp"
#include "mazewars/base/result.hpp"
#include "mazewars/maze/maze.hpp"

namespace mazewars {

inline constexpr int max_picture_side = 4096;

/// Large enough to look at, with a dark shade for each wall colour and a light one for each mark.
[[nodiscard]] Image picture_of(const Maze& maze);

/// Gives back exactly what `picture_of` was given. Any other picture may have one pixel to a cell,
/// or be scaled up by 2 or more, whole or not, blurred or not, inside a light margin or not.
/// Fails where the cells cannot be told for sure.
Result<Maze> maze_from_picture(const Image& image);

} // namespace mazewars
