// The moment that a match ends.
#pragma once

#include "mazewars/hud/phrases.hpp"
#include "mazewars/ui/draw_list.hpp"

namespace mazewars::hud {

inline constexpr Duration finale_lasts = 2200ms;

/// How far the last frame has faded behind the banner.
[[nodiscard]] float finale_dimming(Duration age);

/// A band across the window that opens to say who won.
void draw_finale(ui::DrawList& list, const Verdict& verdict, Duration age);

/// Falls through `rect` for a few seconds from an `age` of 0.
void draw_confetti(ui::DrawList& list, ui::Rect rect, Duration age);

} // namespace mazewars::hud
