// A hiding Cube as others see it. This is a picture of its own beside the first-person view, since
// a wall fills its corridor: from behind it, the Cube could neither watch nor aim.
#pragma once

#include "mazewars/hud/viewport.hpp"

namespace mazewars::hud {

/// The subject from a few cells down the corridor that they most nearly face. Of `first_person` it
/// has only what their own eye could see by turning. Empty unless they are hiding.
[[nodiscard]] std::optional<render::Scene> outside_view(const render::Scene& first_person,
                                                        const HudFrame& frame);

/// Draws that view in the top left corner of `area`.
void draw_outside_view(ui::DrawList& list, const HudFrame& frame, const Viewport& viewport,
                       ui::Rect area);

} // namespace mazewars::hud
