// The maze from above: a player's minimap and large map, and the spectator's view of everyone.
#pragma once

#include "mazewars/hud/chart.hpp"
#include "mazewars/hud/hud_frame.hpp"

namespace mazewars::hud {

/// The whole true maze. A player is shown themself, team-mates and gunfire. Whoever the View holds,
/// they are shown an opponent only where the mode says that they have scouted, and never a
/// disguised one. A spectator is shown everyone.
class Maps {
public:
    /// Hangs from the top right corner of `room`, as large as the settings ask and that allows.
    /// Gives the room that it took. A ring draws the eye to the subject until `since_spawn` is a
    /// second or two.
    ui::Rect draw_small(ui::DrawList& list, const HudFrame& frame, ui::Rect room,
                        Duration since_spawn) const;

    void draw_large(ui::DrawList& list, const HudFrame& frame, ui::Rect room) const;

    /// With the name, shots and hits of each who is shown. Shells are the mode's to draw.
    void draw_overhead(ui::DrawList& list, const HudFrame& frame, const Projection& where) const;

private:
    Chart small_;
    Chart close_up_;
    Chart large_;
};

/// A chip for each player who is shown but the subject, as on the minimap.
void draw_players(ui::DrawList& list, const HudFrame& frame, const Projection& where);

/// The player who is drawn at `point`, or very near it.
[[nodiscard]] std::optional<PlayerId> player_at(const HudFrame& frame, const Projection& where,
                                                ui::Vec point);

} // namespace mazewars::hud
