// Standings as a table, for the full leaderboard in a match and the final one after it.
#pragma once

#include "mazewars/hud/hud_frame.hpp"

namespace mazewars::hud {

/// Which figures stand between the name and the score.
struct Figures {
    enum class Kind : std::uint8_t { None, Live, Final };

    Kind kind = Kind::None;
    /// Its own columns come first.
    ModeId mode{};
};

void draw_table_heading(ui::DrawList& list, ui::Rect rect, Figures figures,
                        const HudPalette& palette);

/// `place` is from 0.
void draw_table_row(ui::DrawList& list, ui::Rect rect, const protocol::Standing& standing,
                    int place, bool own, Figures figures, const HudPalette& palette);

/// The teams side by side, best first.
void draw_team_totals(ui::DrawList& list, ui::Rect rect, const protocol::Outcome& outcome,
                      const HudPalette& palette);

/// Every player at once, each team under its own heading, in the middle of `room`.
void draw_full_leaderboard(ui::DrawList& list, const HudFrame& frame, ui::Rect room);

} // namespace mazewars::hud
