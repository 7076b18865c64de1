// The maze from above, in time that depends on the pixels and not on the maze.
#pragma once

#include "mazewars/base/image.hpp"
#include "mazewars/ui/geometry.hpp"
#include "screens/editor/analysis_cache.hpp"

#include <span>

namespace mazewars::screens::editing {

[[nodiscard]] Colour grid_colour(Tile tile);
[[nodiscard]] Colour mark_colour(CellMark mark);

/// Writes every pixel. `origin` and `cell_size` are in the canvas's pixels.
void paint_grid(Canvas canvas, const Maze& maze, std::span<const CellMark> marks, ui::Vec origin,
                float cell_size);

} // namespace mazewars::screens::editing
