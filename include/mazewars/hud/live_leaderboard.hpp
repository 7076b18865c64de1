#pragma once

#include "mazewars/hud/hud_frame.hpp"

#include <array>
#include <vector>

namespace mazewars::hud {

/// The places, from 0, that `rows` rows show of `players`: the leaders, then `own` place between
/// its two neighbours if it is further down. That place is never left out.
[[nodiscard]] std::vector<int> places_shown(int players, std::optional<int> own, int rows);

/// The live leaderboard. A score lights up as it changes.
class LiveLeaderboard {
public:
    struct Layout {
        ui::Vec top_right;
        float width = 216;
        int rows = 10;
        float row_height = 21;
    };

    void take(const Hit& hit, Instant now);

    /// Gives the room that it took.
    ui::Rect draw(ui::DrawList& list, const HudFrame& frame, const Layout& layout) const;

private:
    struct Row {
        Instant scored;
        Instant hurt;
    };

    void draw_row(ui::DrawList& list, const HudFrame& frame, ui::Rect rect, int place) const;

    std::array<Row, max_members> rows_;
};

inline constexpr float own_score_width = 100;
inline constexpr float own_score_height = 76;

/// The subject's score and place, and how far that is toward winning.
void draw_own_score(ui::DrawList& list, const HudFrame& frame, ui::Vec top_right);

} // namespace mazewars::hud
