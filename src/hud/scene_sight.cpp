#include "mazewars/hud/scene_sight.hpp"

#include "mazewars/client/interpolated_view.hpp"
#include "mazewars/maze/sight.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace mazewars::hud {
namespace {

/// What is in a false wall's cell does not hide behind it, or the wall itself would never be seen.
bool clear_line_to(const render::Scene& scene, glm::vec2 place) {
    const Point to = client::to_point(place);
    return !trace(client::to_point(scene.camera.position), to, [&](Cell cell) {
        return scene.maze->is_wall(cell) ||
               (cell != cell_at(to) &&
                std::ranges::count(scene.false_walls, cell, &render::SceneWall::cell) > 0);
    });
}

} // namespace

bool in_line_of_sight(const render::Scene& scene, glm::vec2 place, float reach) {
    if (clear_line_to(scene, place)) {
        return true;
    }
    const glm::vec2 away = place - scene.camera.position;
    const glm::vec2 aside =
        glm::vec2{-away.y, away.x} * (reach / std::max(glm::length(away), 0.01F));
    return reach > 0 &&
           (clear_line_to(scene, place + aside) || clear_line_to(scene, place - aside));
}

render::Scene seen_part_of(const render::Scene& scene, float reach) {
    const auto hidden = [&](const auto& thing) {
        return !in_line_of_sight(scene, thing.position, reach);
    };
    // It begins empty, so that a new kind of thing is left out until it is dealt with here.
    render::Scene seen{.maze = scene.maze,
                       .camera = scene.camera,
                       .seconds = scene.seconds,
                       .flashes = scene.flashes};
    const auto keep = [](const auto& all, auto& kept, auto is_hidden) {
        std::ranges::remove_copy_if(all, std::back_inserter(kept), is_hidden);
    };
    keep(scene.avatars, seen.avatars, hidden);
    keep(scene.shots, seen.shots, hidden);
    keep(scene.bursts, seen.bursts, hidden);
    keep(scene.props, seen.props, hidden);
    keep(scene.pickups, seen.pickups, hidden);
    keep(scene.machines, seen.machines, hidden);
    keep(scene.shatters, seen.shatters,
         [&](const render::Shatter& shatter) { return hidden(shatter.avatar); });
    keep(scene.false_walls, seen.false_walls, [&](const render::SceneWall& wall) {
        return !in_line_of_sight(scene, client::to_vec(centre_of(wall.cell)), 0.49F);
    });
    // A tail could lead back round a corner.
    for (render::SceneShot& shot : seen.shots) {
        shot.flown = 0;
    }
    return seen;
}

} // namespace mazewars::hud
