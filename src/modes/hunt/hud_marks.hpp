// What a hunt draws round the crosshair and on the maps.
#pragma once

#include "hunt.hpp"
#include "mazewars/hud/chart.hpp"
#include "mazewars/hud/hud_frame.hpp"

namespace mazewars::modes::hunt {

/// A call that the subject has heard, and when.
struct ShownCall {
    Call call;
    Instant at;
};

/// The middle of the place from which a call came, which may be outside the maze.
[[nodiscard]] glm::vec2 middle_of(const Call& call);

/// On a map, the part of a ring from which it came.
void draw_wedge(ui::DrawList& list, const hud::HudFrame& frame, const hud::Projection& where,
                const ShownCall& shown);
/// Round the crosshair, which way that lies now.
void draw_pointer(ui::DrawList& list, const hud::HudFrame& frame, const ShownCall& shown);

/// On a map, a seeker whom a hider can hear.
void draw_seeker(ui::DrawList& list, const hud::HudFrame& frame, const hud::Projection& where,
                 Cell cell);
void draw_survivor(ui::DrawList& list, const hud::HudFrame& frame, const hud::Projection& where,
                   const Report::Hider& survivor);
void draw_gun_lock(ui::DrawList& list, const hud::HudFrame& frame, Tick left);
/// A few large words as a phase begins.
void draw_banner(ui::DrawList& list, const hud::HudFrame& frame, std::string_view words,
                 Duration age);
/// The rules, for a seeker who is held back and has nothing else to look at.
void draw_briefing(ui::DrawList& list, const hud::HudFrame& frame);

} // namespace mazewars::modes::hunt
