// The colours that go with each theme.
#pragma once

#include "mazewars/base/image.hpp"
#include "mazewars/base/theme.hpp"
#include "mazewars/maze/maze.hpp"
#include "mazewars/render/scene.hpp"

namespace mazewars::render {

using mazewars::Theme;
using mazewars::themes;

/// What a tile looks like on a minimap or thumbnail: a wall's colour in that theme, or the floor's.
[[nodiscard]] Colour map_colour(Theme theme, Tile tile);

/// The line around a unit on a map, which tells whose it is whatever its colour.
[[nodiscard]] Colour outline_colour(Theme theme, Allegiance allegiance);

/// Whether the picture is mostly bright, so that whatever is drawn over it should be dark.
[[nodiscard]] bool is_bright(Theme theme);

} // namespace mazewars::render
