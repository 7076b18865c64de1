// A picture brought to two shades, without its coloured marks, its margin and its caption.
#pragma once

#include "maze/formats/raster.hpp"
#include "mazewars/base/image.hpp"
#include "mazewars/maze/formats.hpp"

namespace mazewars::formats {

struct Ink {
    Raster raster;
    /// From the least ink to the most. 0 if the picture is all of about one shade.
    int contrast = 0;
    /// Whether the picture has more than the two shades.
    bool shaded = false;
    /// Whether it passes from one to the other by degrees.
    bool blurred = false;
    bool has_marks = false;
    Warnings warnings;
};

/// With dark as wall, or with light. With `colours_are_walls`, nothing is taken for a mark.
[[nodiscard]] Ink ink_of(const Image& image, bool light_walls, bool colours_are_walls);

/// The share of the outermost ring that is wall.
[[nodiscard]] double walled_share(const Raster& raster);

/// Cut down to the rectangle that holds all its wall, and to a walled one if a caption stands apart
/// from that. Of size 0 if there is no wall.
[[nodiscard]] Raster without_margin(const Raster& raster, Warnings& warnings);

} // namespace mazewars::formats
