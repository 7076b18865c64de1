// A maze drawn with walls along evenly spaced lines, as text or as a picture, reduced to one block
// for each post, wall and cell.
#pragma once

#include "maze/formats/raster.hpp"

#include <optional>

namespace mazewars::formats {

/// The columns and the rows of a raster that walls run along.
struct WallLines {
    std::vector<bool> columns;
    std::vector<bool> rows;
};

/// Those with a stretch of ink that is longer than a wall is thick.
[[nodiscard]] WallLines wall_lines_of(const Raster& raster);

struct Band {
    int start = 0;
    int end = 0;

    [[nodiscard]] int size() const { return end - start; }
};

struct ThinWalls {
    /// What each column and row of the maze covers in the raster: a line of walls, then the
    /// corridor beside it, and so on.
    std::vector<Band> columns;
    std::vector<Band> rows;
    /// Whether a line had no wall on it, and is known only from the spacing of the others.
    bool has_bare_line = false;
    int thickest_wall = 0;
    int narrowest_corridor = 0;
    Maze maze;
};

/// Nothing unless the lines are evenly spaced, every cell is clear, and every wall is whole or
/// absent.
[[nodiscard]] std::optional<ThinWalls> reduce_thin_walls(const Raster& raster,
                                                         const WallLines& lines);

} // namespace mazewars::formats
