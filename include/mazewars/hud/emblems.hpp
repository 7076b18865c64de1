// The shapes by which sides differ in more than colour. They are numbered as in `render::Prop`.
#pragma once

#include "mazewars/hud/palette.hpp"

namespace mazewars::hud {

/// For any team but `None`.
[[nodiscard]] constexpr int emblem_of(Team team) {
    return index_of(team) - 1;
}

/// The team's, or else the player's own. No two of the first 40 players share colour and emblem.
[[nodiscard]] int emblem_of(PlayerId id, Team team);

void draw_emblem(ui::DrawList& list, ui::Vec centre, float radius, int emblem, Colour colour);

/// A pennant whose pole stands on `foot`, with an edge so that it shows on any ground.
void draw_pennant(ui::DrawList& list, ui::Vec foot, float height, Colour colour,
                  const HudPalette& palette);

} // namespace mazewars::hud
