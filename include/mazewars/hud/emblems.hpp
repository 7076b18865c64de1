// The shapes by which sides and players differ in more than colour. They are numbered as in
// `render::Prop`.
#pragma once

#include "mazewars/hud/palette.hpp"

namespace mazewars::hud {

/// For any team but `None`.
[[nodiscard]] constexpr int emblem_of(Team team) {
    return index_of(team) - 1;
}

[[nodiscard]] constexpr int emblem_of(Mark mark) {
    return static_cast<int>(mark);
}

/// Of a side: the team's, or else the player's own mark.
[[nodiscard]] int emblem_of(PlayerId id, Team team, const protocol::Room& room);

void draw_emblem(ui::DrawList& list, ui::Vec centre, float radius, int emblem, Colour colour);

/// A pennant whose pole stands on `foot`, with an edge so that it shows on any ground.
void draw_pennant(ui::DrawList& list, ui::Vec foot, float height, Colour colour,
                  const HudPalette& palette);

} // namespace mazewars::hud
