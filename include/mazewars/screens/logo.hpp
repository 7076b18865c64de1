// The game's title and its icon, drawn at whatever size is needed.
#pragma once

#include "mazewars/base/image.hpp"
#include "mazewars/ui/fonts.hpp"
#include "mazewars/ui/geometry.hpp"

namespace mazewars::screens {

/// In the letters' own measure: the two words, and the room for their glow.
inline constexpr ui::Vec logo_size{25.5, 18};
inline constexpr float logo_margin = 2;

/// `width` pixels across, and clear wherever it does not glow.
[[nodiscard]] Image paint_logo(const ui::Fonts& fonts, int width);

/// The eye that stands for the game, `side` pixels square.
[[nodiscard]] Image game_icon(const ui::Fonts& fonts, int side);

} // namespace mazewars::screens
