// The pictures that the game writes, which hold every wall's colour and every spawn.
#pragma once

#include "mazewars/maze/picture.hpp"

#include <optional>

namespace mazewars::formats {

/// Nothing unless `image` is, pixel for pixel, what `picture_of` gives for some maze at some scale.
[[nodiscard]] std::optional<Maze> from_own_picture(const Image& image);

} // namespace mazewars::formats
