#include "mazewars/hud/outside_view.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/emblems.hpp"
#include "mazewars/hud/scene_sight.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace mazewars::hud {
namespace {

constexpr float outside_field_of_view = 100 * pi / 180;

/// Looks back at `home` from up to two cells away. Empty if it is walled in.
std::optional<render::Camera> camera_facing(Cell home, const render::Scene& scene) {
    const auto open = [&](Cell cell) {
        return scene.maze->is_floor(cell) &&
               std::ranges::count(scene.false_walls, cell, &render::SceneWall::cell) == 0;
    };
    const glm::vec2 ahead{std::cos(scene.camera.heading), std::sin(scene.camera.heading)};
    std::optional<render::Camera> camera;
    float best = -2;
    for (const Cell step : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
        const glm::vec2 way(step.x, step.y);
        if (open(home + step) && glm::dot(way, ahead) > best) {
            best = glm::dot(way, ahead);
            const float distance = open(home + step + step) ? 2.2F : 1.45F;
            camera = {client::to_vec(centre_of(home)) + way * distance, std::atan2(-way.y, -way.x),
                      outside_field_of_view};
        }
    }
    return camera;
}

/// The corners of a square, which say which wall is the subject.
void draw_brackets(ui::DrawList& list, ui::Vec centre, float half, Colour colour) {
    const float arm = 0.3F * half;
    for (const float x : {-1.F, 1.F}) {
        for (const float y : {-1.F, 1.F}) {
            const ui::Vec corner = centre + ui::Vec{x, y} * half;
            list.polyline({corner - ui::Vec{x * arm, 0}, corner, corner - ui::Vec{0, y * arm}},
                          colour, 2);
        }
    }
}

} // namespace

std::optional<render::Scene> outside_view(const render::Scene& first_person,
                                          const HudFrame& frame) {
    const Subject& subject = *frame.subject;
    const Cell home = cell_at(client::to_point(subject.eye));
    const std::optional<render::Camera> camera = camera_facing(home, first_person);
    if (!hiding(subject.form) || !camera) {
        return std::nullopt;
    }
    render::Scene scene = seen_part_of(first_person);
    scene.camera = *camera;
    std::erase_if(scene.pickups, [&](const render::ScenePickup& pickup) {
        return cell_at(client::to_point(pickup.position)) == home;
    });

    const View& view = frame.interpolated.view;
    const Self* self = frame.self();
    if (subject.form == BodyForm::Disguised) {
        const bool shimmers = self != nullptr
                                  ? shimmering(self->body)
                                  : std::ranges::count(view.false_walls, FalseWall{home, true}) > 0;
        scene.false_walls.push_back({home, shimmers});
        return scene;
    }
    render::SceneAvatar body{.shape = card_of(subject.role).shape,
                             .position = subject.eye,
                             .heading = subject.heading.to_radians(),
                             .colour = member_colour(subject.id, subject.team, *frame.room),
                             .emblem = emblem_of(badge_of(subject.id, *frame.room).mark)};
    if (self != nullptr) {
        body.morph = seconds_of(Step(self->body.hidden_for)) / seconds_of(tuning::morph_takes);
    } else if (const Avatar* avatar = client::find_avatar(view, subject.id)) {
        body.morph = static_cast<float>(avatar->morph) / Avatar::morph_stages;
    }
    scene.avatars.push_back(body);
    return scene;
}

void draw_outside_view(ui::DrawList& list, const HudFrame& frame, const Viewport& viewport,
                       ui::Rect area) {
    constexpr float caption_height = 22;
    constexpr float border = 4;
    std::optional<render::Scene> scene = outside_view(viewport.scene(), frame);
    if (!scene) {
        return;
    }
    const float width = std::min(0.32F * area.w, 440.F);
    const ui::Rect plate =
        area.cut_left(width).cut_top((width - 2 * border) * 9 / 16 + caption_height + border);
    draw_plate(list, plate, frame.palette);
    list.outline(plate, frame.palette.good, ui::corner_radius, 2);
    ui::Rect picture = plate.inset(border, 0);
    list.text(picture.cut_top(caption_height), "As others see you",
              {{ui::Face::Bold, 14}, frame.palette.good, ui::Align::Centre});
    picture.cut_bottom(border);

    const float to_face = glm::distance(scene->camera.position, frame.subject->eye) - 0.5F;
    const float half = picture.w / 4 / std::tan(outside_field_of_view / 2) / to_face;
    viewport.draw_scene(list, frame, picture, std::move(*scene));
    if (frame.subject->form == BodyForm::Disguised) {
        draw_brackets(list, picture.centre(), half + 3, frame.palette.good);
    }
}

} // namespace mazewars::hud
