// How pickups show: in the maze, on the maps and as what the subject holds. Each follows from one
// frame alone, so it is the same for a player, a spectator and a replay.
#pragma once

#include "mazewars/hud/chart.hpp"
#include "mazewars/hud/hud_frame.hpp"
#include "mazewars/render/scene.hpp"

namespace mazewars::hud {

/// Pads, and the shields of all but the subject.
void stage_pickups(const HudFrame& frame, render::Scene& scene);

/// Pads, and the sweep and echoes of the viewer's radar.
void draw_pickups_on_map(ui::DrawList& list, const HudFrame& frame, const Projection& where);

/// Over the first-person view: the radar's echoes through the walls, and the rim of a shield.
void draw_power_effects(ui::DrawList& list, const HudFrame& frame, const render::Camera& camera);

/// A card for each power that the viewer has, from the bottom right corner of `area` up. Gives the
/// height that they take.
float draw_powers(ui::DrawList& list, const HudFrame& frame, ui::Rect area);

} // namespace mazewars::hud
