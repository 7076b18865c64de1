#include "mazewars/hud/kill_cam.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/emblems.hpp"
#include "mazewars/hud/phrases.hpp"
#include "mazewars/hud/scene_sight.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace mazewars::hud {
namespace {

/// Less than the grace, so that none is from an earlier life.
constexpr Tick stills_kept_for{45};
constexpr float swing_seconds = 0.22F;
constexpr float letterbox_height = 64;
/// In cells: how far to each side of the shooter the picture reaches.
constexpr float framing = 1.8F;
/// In cells: how far from the shot's line or its origin the shooter may have been shown.
constexpr float shooter_slack = 0.8F;
constexpr float body_reach = tuning::radius.to_float();

float progress(float seconds, float from, float to) {
    return glm::smoothstep(from, to, seconds);
}

/// How far along `way` the camera can see, up to a corridor's usual length.
glm::vec2 farthest_seen(const render::Scene& scene, glm::vec2 way) {
    glm::vec2 place = scene.camera.position + way * 0.1F;
    for (int step = 0; step < 40 && in_line_of_sight(scene, place + way * 0.25F); ++step) {
        place += way * 0.25F;
    }
    return place;
}

/// `from`, turned and zoomed toward `target` as `share` goes from 0 to 1.
render::Camera aimed_at(render::Camera from, glm::vec2 target, float share) {
    const glm::vec2 away = target - from.position;
    const float zoomed = 2 * std::atan2(framing, glm::length(away));
    from.heading += share * std::remainder(std::atan2(away.y, away.x) - from.heading, 2 * pi);
    from.field_of_view = glm::mix(from.field_of_view, std::min(zoomed, from.field_of_view), share);
    return from;
}

/// Turns the wall at `place` back into the Cube that it was. A View may have had either, or both.
void unmask(render::Scene& scene, glm::vec2 place, float heading, Colour colour, Mark mark,
            float share) {
    std::erase_if(scene.false_walls, [&](const render::SceneWall& wall) {
        return wall.cell == cell_at(client::to_point(place));
    });
    std::erase_if(scene.avatars,
                  [&](const render::SceneAvatar& avatar) { return avatar.position == place; });
    scene.avatars.push_back({.shape = render::AvatarShape::Cube,
                             .position = place,
                             .heading = heading,
                             .colour = colour,
                             .morph = 1 - share,
                             .emblem = emblem_of(mark)});
}

} // namespace

void KillCam::follow(const HudFrame& frame, const render::Scene& live, std::span<const Hit> hits) {
    const Self* self = frame.self();
    if (self == nullptr || !frame.video().kill_cam) {
        *this = {};
        return;
    }
    for (const Hit& taken : hits) {
        if (taken.victim == frame.subject->id) {
            hit_ = taken;
        }
    }
    if (before_ && was_hit(*before_, *self) && !stills_.empty()) {
        begin(frame);
    }
    before_ = *self;
    last_eye_ = live.camera;
    if (run_) {
        run_->age = frame.now - run_->began;
    }
    if (run_ && run_->age >= run_->length) {
        run_.reset();
    }
    remember(frame, live);
    if (run_) {
        if (hit() != nullptr && !run_->origin) {
            find_origin(frame.interpolated.view, *hit());
        }
        compose(frame);
    }
}

void KillCam::respond(const ui::Input& input) {
    if (run_ && run_->age >= skippable_after && input.press && !input.press->repeat) {
        run_.reset();
    }
}

void KillCam::begin(const HudFrame& frame) {
    const Self& self = *frame.self();
    const bool moved = self.life != before_->life;
    run_ = Run{.began = frame.now,
               .length = self.body.down ? lasts_when_down
                         : moved        ? lasts
                                        : lasts_in_place,
               .hit_at = self.safe_until - tuning::grace,
               .eye = last_eye_,
               .back = client::to_vec(direction(self.hit_from))};
}

void KillCam::remember(const HudFrame& frame, const render::Scene& live) {
    const View& view = frame.interpolated.view;
    // Others are shown a little in the past, so the Views from before a hit are still to be drawn
    // when it is told. Those belong to the old place.
    if ((run_ && view.now >= run_->hit_at - Tick(1)) ||
        (!stills_.empty() && stills_.back().at == view.now)) {
        return;
    }
    while (!stills_.empty() && view.now - stills_.front().at > stills_kept_for) {
        stills_.pop_front();
    }
    stills_.push_back({view.now, live, view.avatars});
    render::Scene& scene = stills_.back().scene;
    scene.camera = run_ ? run_->eye : live.camera;
    scene.shots.clear();
    scene.bursts.clear();
    scene.shatters.clear();
}

const Hit* KillCam::hit() const {
    return hit_ && std::chrono::abs(hit_->at - run_->hit_at) < 1s ? &*hit_ : nullptr;
}

void KillCam::find_origin(const View& view, const Hit& hit) {
    for (const Shot& shot : view.shots) {
        const glm::vec2 way = client::to_vec(direction(shot.heading));
        const glm::vec2 passed = client::to_vec(position_at(shot, shot.struck_at.value_or(hit.at)));
        if (shot.owner == hit.shooter && glm::dot(way, run_->back) < -0.9999F &&
            glm::distance(passed, run_->eye.position) < 2 * shooter_slack) {
            run_->origin = client::to_vec(shot.origin);
            run_->rebound = shot.rebound;
        }
    }
}

std::optional<KillCam::Suspect> KillCam::find_shooter(const Hit& hit,
                                                      const protocol::Room& room) const {
    std::optional<Suspect> best;
    float least_cost = std::numeric_limits<float>::max();
    const auto consider = [&](const Suspect& suspect) {
        const Still& still = stills_[suspect.still];
        const glm::vec2 away = suspect.position - run_->eye.position;
        const float along = std::max(glm::dot(away, run_->back), 0.F);
        const float off = run_->origin ? glm::distance(suspect.position, *run_->origin)
                                       : glm::distance(away, run_->back * along);
        // Among those that fit, the later and the nearer is the likelier.
        const float doubt = off + 0.2F * seconds_of(run_->hit_at - still.at) + 0.004F * along +
                            (suspect.disguised ? 0.2F : 0);
        // One who is half behind a corner, or right at the eye, makes a poor picture.
        const bool plain = in_line_of_sight(still.scene, suspect.position) &&
                           glm::distance(still.scene.camera.position, suspect.position) > 0.7F;
        const float cost = doubt + (plain ? 0 : shooter_slack);
        if (doubt < shooter_slack && cost < least_cost &&
            in_line_of_sight(still.scene, suspect.position, body_reach)) {
            least_cost = cost;
            best = suspect;
        }
    };
    const Colour colour = member_colour(hit.shooter, hit.shooter_team, room);
    for (std::size_t index = 0; index < stills_.size(); ++index) {
        const Still& still = stills_[index];
        for (const render::Machine& machine : still.scene.machines) {
            if (hit.shell && machine.kind == render::Machine::Kind::Tank &&
                machine.colour == colour && !machine.since_destroyed) {
                consider({index, machine.position});
            }
        }
        for (const Avatar& avatar : still.avatars) {
            if (!hit.shell && avatar.id == hit.shooter) {
                consider({index, client::to_vec(avatar.position)});
            }
        }
        // A near ambush lands before any View has shown the Cube.
        for (const render::SceneWall& wall : still.scene.false_walls) {
            if (hit.ambush) {
                consider({index, client::to_vec(centre_of(wall.cell)), true});
            }
        }
    }
    return best;
}

void KillCam::compose(const HudFrame& frame) {
    Run& run = *run_;
    const Hit* known = hit();
    const std::optional<Suspect> shooter =
        known != nullptr && !run.rebound ? find_shooter(*known, *frame.room) : std::nullopt;
    run.seen = shooter.has_value();
    render::Scene still = stills_[shooter ? shooter->still : stills_.size() - 1].scene;
    still.camera = {shooter ? still.camera.position : run.eye.position, run.eye.heading,
                    run.eye.field_of_view};
    scene_ = seen_part_of(still, body_reach);

    const float seconds = seconds_of(run.age);
    const glm::vec2 origin =
        shooter ? shooter->position : run.origin.value_or(farthest_seen(scene_, run.back));
    const glm::vec2 path = run.eye.position - origin;
    const float heading = std::atan2(path.y, path.x);
    const Colour colour = known != nullptr
                              ? member_colour(known->shooter, known->shooter_team, *frame.room)
                              : frame.palette.danger;
    if (shooter && known->ambush) {
        unmask(scene_, origin, heading, colour, badge_of(known->shooter, *frame.room).mark,
               progress(seconds, 0.15F, 0.45F));
    }
    const float flown = glm::mix(0.1F, 1.F, progress(seconds / seconds_of(run.length), 0.1F, 0.8F));
    scene_.shots.push_back({.position = origin + path * flown,
                            .heading = heading,
                            .colour = colour,
                            .flown = glm::length(path) * flown,
                            .shell = known != nullptr && known->shell,
                            .traced = true,
                            .bouncing = run.rebound});
    // With shake off it cuts, and does not swing.
    scene_.camera =
        aimed_at(scene_.camera, origin, scene_.flashes ? progress(seconds, 0, swing_seconds) : 1);
    if (scene_.flashes) {
        scene_.tint =
            faded(Colour::rgb(0xff1e3c), 0.35F * (1 - progress(seconds, 0, swing_seconds)));
    }
}

/// The shot from above, since the victim sees its path end on.
void KillCam::draw_plan(ui::DrawList& list, const HudFrame& frame, ui::Rect rect) const {
    const render::SceneShot& shot = scene_.shots.back();
    const auto along = [](float heading) {
        return glm::vec2{std::cos(heading), std::sin(heading)};
    };
    const glm::vec2 victim = run_->eye.position;
    const glm::vec2 origin = shot.position - along(shot.heading) * shot.flown;
    const glm::vec2 middle = (victim + origin) / 2.F;
    const int reach = std::clamp(static_cast<int>(glm::distance(victim, origin) / 2) + 2, 4, 26);
    const float cell = rect.w / static_cast<float>(2 * reach);
    const auto where = [&](glm::vec2 place) {
        return rect.centre() + ui::Vec{place.x - middle.x, place.y - middle.y} * cell;
    };

    const HudPalette& palette = frame.palette;
    draw_plate(list, rect.inset(-5), palette);
    list.push_clip(rect);
    const Cell first = cell_at(client::to_point(middle)) - Cell{reach, reach};
    for (const Cell step : CellRange{2 * reach + 1, 2 * reach + 1}) {
        if (const Cell at = first + step; frame.maze().contains(at) && frame.maze().is_wall(at)) {
            const ui::Vec corner = where(glm::vec2(at.x, at.y));
            list.fill({corner.x, corner.y, cell, cell}, faded(palette.muted, 0.4F));
        }
    }
    const Colour colour = palette.legible(shot.colour);
    list.line(where(origin), where(shot.position), colour, 3);
    if (run_->seen) {
        list.disc(where(origin), 7, colour);
    }
    const float heading = run_->eye.heading;
    list.polygon({where(victim) + toward(heading) * 10, where(victim) + toward(heading + 2.4F) * 9,
                  where(victim) + toward(heading - 2.4F) * 9},
                 palette.text);
    list.pop_clip();
}

void KillCam::draw(ui::DrawList& list, const HudFrame& frame, const Viewport& viewport,
                   std::string_view words) const {
    const HudPalette& palette = frame.palette;
    ui::Rect window = list.window();
    viewport.draw_scene(list, frame, window, scene_);
    const Hit* known = hit();
    if (known != nullptr && (!scene_.flashes || seconds_of(run_->age) >= swing_seconds)) {
        const std::string name = shooter_text(*frame.room, *known);
        draw_pill(list, window.centre() - ui::Vec{0, window.h * (known->shell ? 0.1F : 0.25F)},
                  run_->seen ? name
                             : name + (run_->rebound ? ", off the wall" : ", out of your sight"),
                  {ui::Face::Bold, 24},
                  palette.legible(member_colour(known->shooter, known->shooter_team, *frame.room)),
                  palette);
    }

    const ui::Rect top = window.cut_top(letterbox_height);
    ui::Rect bottom = window.cut_bottom(letterbox_height);
    draw_plan(list, frame, window.inset(margin).cut_right(180).cut_top(180).inset(5));
    list.fill(top, palette.plate.with_alpha(255));
    list.fill(bottom, palette.plate.with_alpha(255));
    list.text(top, words, {{ui::Face::Bold, 26}, palette.danger, ui::Align::Centre});
    const Self& self = *frame.self();
    const auto until = [&](Tick tick) {
        return std::max(seconds_of(tick - frame.interpolated.now), 0.F);
    };
    const std::string wait =
        self.rises_at    ? fmt::format("Back in {:.0f} s  ·  ", std::ceil(until(*self.rises_at)))
        : self.body.down ? ""
                         : fmt::format("Safe for {:.1f} s  ·  ",
                                       std::min(until(self.safe_until), seconds_of(tuning::grace)));
    list.text(bottom, wait + (frame.on_gamepad ? "Any button skips" : "Any key skips"),
              {{ui::Face::MonoBold, 16}, palette.text, ui::Align::Centre});
    bottom.w *= 1 - seconds_of(run_->age) / seconds_of(run_->length);
    list.fill(bottom.cut_top(3), palette.accent);
}

} // namespace mazewars::hud
