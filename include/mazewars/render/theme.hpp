// The looks that a scene can be drawn in, and the colours that go with them.
#pragma once

#include "mazewars/base/image.hpp"
#include "mazewars/maze/maze.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace mazewars::render {

enum class Theme : std::uint8_t { Vector, Alto, Stone };

inline constexpr std::array themes{Theme::Vector, Theme::Alto, Theme::Stone};

/// The name on the command line and in settings.
[[nodiscard]] std::string_view name_of(Theme theme);
[[nodiscard]] std::optional<Theme> theme_named(std::string_view name);

/// What a tile looks like on a minimap or thumbnail: a wall's colour in that theme, or the floor's.
[[nodiscard]] Colour map_colour(Theme theme, Tile tile);

/// Whether the picture is mostly bright, so that whatever is drawn over it should be dark.
[[nodiscard]] bool is_bright(Theme theme);

} // namespace mazewars::render
