// A View holds more than its player can see: what is about to come into sight, and every team-mate.
// In first person the walls hide the rest. A camera that is anywhere else must leave it out.
#pragma once

#include "mazewars/render/scene.hpp"

namespace mazewars::hud {

/// Whether no wall or false wall of `scene` lies between its camera and `place`, or else a point up
/// to `reach` to either side of `place`.
[[nodiscard]] bool in_line_of_sight(const render::Scene& scene, glm::vec2 place, float reach = 0);

/// `scene` with only what is `in_line_of_sight`, whichever way the camera faces.
[[nodiscard]] render::Scene seen_part_of(const render::Scene& scene, float reach = 0);

} // namespace mazewars::hud
