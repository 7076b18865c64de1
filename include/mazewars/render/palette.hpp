// Colours for players and teams that stay apart under protanopia, deuteranopia and tritanopia.
#pragma once

#include "mazewars/base/image.hpp"

namespace mazewars::render {

inline constexpr int player_colours = 10;
inline constexpr int team_colours = 4;

/// For any index from 0 up: the colours repeat after `player_colours`.
[[nodiscard]] Colour player_colour(int index);

/// For any team from 0 up: the colours repeat after `team_colours`.
[[nodiscard]] Colour team_colour(int team);

} // namespace mazewars::render
