// The maze from above: a player's minimap and large map, and the spectator's view of everyone.
#pragma once

#include "mazewars/hud/chart.hpp"
#include "mazewars/hud/hud_frame.hpp"

namespace mazewars::hud {

/// The whole true maze. A player is shown themself, team-mates and gunfire, and never an opponent,
/// whoever the View holds. A spectator is shown everyone.
class Maps {
public:
    /// Hangs from `corner`, with a close-up below if the maze is too large to read. Gives the room
    /// that it took. A ring draws the eye to the subject until `since_spawn` is a second or two.
    ui::Rect draw_small(ui::DrawList& list, const HudFrame& frame, ui::Vec corner,
                        Duration since_spawn) const;

    void draw_large(ui::DrawList& list, const HudFrame& frame, ui::Rect room) const;

    /// With every player's name, shot and hit.
    void draw_overhead(ui::DrawList& list, const HudFrame& frame, const Projection& where) const;

private:
    void draw_close_up(ui::DrawList& list, const HudFrame& frame, ui::Rect rect) const;

    Chart small_;
    Chart large_;
    /// One pixel to a cell, for the close-up.
    mutable std::shared_ptr<const Image> cells_;
    mutable render::Theme cells_theme_{};
};

/// The player who is drawn at `point`, or very near it.
[[nodiscard]] std::optional<PlayerId> player_at(const HudFrame& frame, const Projection& where,
                                                ui::Vec point);

} // namespace mazewars::hud
