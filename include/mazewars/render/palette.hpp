// Colours for players and teams that stay apart under protanopia, deuteranopia and tritanopia.
#pragma once

#include "mazewars/base/image.hpp"
#include "mazewars/rules/player.hpp"

namespace mazewars::render {

inline constexpr int player_colours = 10;

/// For any index from 0 up: the colours repeat after `player_colours`.
[[nodiscard]] Colour player_colour(int index);

/// The colour that the team is named after; grey for `Team::None`.
[[nodiscard]] Colour team_colour(Team team);

} // namespace mazewars::render
