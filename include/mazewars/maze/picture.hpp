// Mazes as pictures.
#pragma once

#include "mazewars/base/image.hpp"
#include "mazewars/base/result.hpp"
#include "mazewars/maze/formats.hpp"

namespace mazewars {

inline constexpr int max_picture_side = 4096;

/// Large enough to look at, with a dark shade for each wall colour and a light one for each mark.
[[nodiscard]] Image picture_of(const Maze& maze);

/// Gives back exactly what `picture_of` was given. Any other picture may have blocks or thin walls,
/// at any scale, blurred or not, inside a margin or not. Fails where the cells cannot be told.
Result<LevelFile> read_picture(const Image& image, const Corrections& corrections = {});

} // namespace mazewars
