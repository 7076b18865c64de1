// The parts of the HUD that show one frame as it is, and remember nothing.
#pragma once

#include "mazewars/hud/mode_hud.hpp"

namespace mazewars::hud {

inline constexpr ui::Vec ability_size{300, 50};
inline constexpr float countdown_radius = 58;

/// With the reload and a peek. The frame has a subject.
void draw_crosshair(ui::DrawList& list, const HudFrame& frame, bool on_opponent);

/// The role, its ability's charge and state, and its key. Nothing without a body that is up.
void draw_ability(ui::DrawList& list, const HudFrame& frame, ui::Vec bottom_centre);

/// The mode's clock, unless the match's will run out first.
[[nodiscard]] ClockCard clock_card(const HudFrame& frame);
/// The time left and the goal, over the teams' scores and the mode's own status.
void draw_clock(ui::DrawList& list, const HudFrame& frame, ui::Vec top_centre);
[[nodiscard]] float clock_width(const ui::Fonts& fonts, const HudFrame& frame);
[[nodiscard]] float clock_height(const HudFrame& frame);

/// How far a side with `score` is toward the goal, if that is a score.
void draw_progress(ui::DrawList& list, const HudFrame& frame, ui::Rect rect, int score,
                   Colour colour);

/// 3, 2, 1 and Go. Nothing at other times.
void draw_countdown(ui::DrawList& list, const HudFrame& frame, ui::Vec centre);

} // namespace mazewars::hud
