#include "mazewars/hud/viewport.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/emblems.hpp"
#include "mazewars/hud/gauges.hpp"
#include "mazewars/hud/mode_hud.hpp"
#include "mazewars/hud/pickups.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace mazewars::hud {
namespace {

/// In cells. Tags fade out over the last few, and are never seen where fog hides their owner.
constexpr float tags_carry = 13;
constexpr float tags_fade_over = 4;

} // namespace

void Viewport::stage(const HudFrame& frame, const CameraEffects& effects,
                     const Shatters& shatters) {
    const Subject& subject = *frame.subject;
    const client::InterpolatedView& interpolated = frame.interpolated;
    scene_.clear();
    scene_.maze = &frame.maze();
    scene_.seconds = interpolated.now.count();
    scene_.flashes = frame.video().flashes_and_shake;
    scene_.camera = {subject.eye, subject.heading.to_radians() + effects.shake,
                     static_cast<float>(frame.video().field_of_view) * effects.widening * pi / 180};
    tint_ = effects.tint;

    stage_avatars(frame, shatters);
    shatters.stage(frame, scene_);
    frame.mode->stage(frame, scene_);
    stage_pickups(frame, scene_);
    for (const FalseWall& wall : interpolated.view.false_walls) {
        if (wall.cell != cell_at(client::to_point(subject.eye))) {
            scene_.false_walls.push_back({wall.cell, wall.shimmering});
        }
    }
    for (const client::Tracer& tracer : interpolated.tracers) {
        scene_.shots.push_back({tracer.position, tracer.heading.to_radians(),
                                colour_of(tracer.owner, *frame.room), tracer.ambush, tracer.flown,
                                tracer.shell, false, tracer.bouncing});
    }
    for (const client::Impact& impact : interpolated.impacts) {
        using Kind = render::Burst::Kind;
        const bool blast = impact.struck || (impact.shell && !impact.victim);
        const Kind kind = blast ? Kind::Blast : impact.on_wall ? Kind::WallImpact : Kind::Hit;
        scene_.bursts.push_back({kind, impact.position,
                                 colour_of(impact.victim.value_or(impact.owner), *frame.room),
                                 seconds_of(impact.age)});
    }
}

void Viewport::stage_avatars(const HudFrame& frame, const Shatters& shatters) {
    tags_.clear();
    for (const Avatar& avatar : frame.interpolated.view.avatars) {
        const protocol::Member* member = frame.room->member(avatar.id);
        if (member == nullptr || avatar.id == frame.subject->id ||
            avatar.form == BodyForm::Disguised || shatters.replaces(avatar.id, frame)) {
            continue;
        }
        scene_.avatars.push_back({.shape = card_of(avatar.role).shape,
                                  .position = client::to_vec(avatar.position),
                                  .heading = avatar.heading.to_radians(),
                                  .radius = radius_of(avatar.form).to_float(),
                                  .colour = colour_of(*member),
                                  .in_grace = avatar.in_grace,
                                  .morph = static_cast<float>(avatar.morph) / Avatar::morph_stages,
                                  .emblem = emblem_of(member->badge.mark)});
        tags_.push_back(
            {member->name, colour_of(*member),
             allied(member->team, frame.subject->team) || allied_by_role(frame, avatar.id)});
    }
}

void Viewport::paint_maze(Canvas canvas, const HudFrame& frame, Colour tint) const {
    scene_.tint = tint;
    renderer_.draw(scene_, frame.video().theme, canvas,
                   profile::from_percent(frame.video().render_scale));
}

void Viewport::draw(ui::DrawList& list, const HudFrame& frame) const {
    // Who is in sight is known only once the maze is painted, so what depends on it is a second
    // list, painted straight after. Tags from the frame before would trail every turn.
    list.pixels(list.window(), [this, &frame, &fonts = list.fonts(), window = list.window(),
                                scale = list.scale()](Canvas canvas) {
        paint_maze(canvas, frame, tint_);
        ui::DrawList over(fonts);
        over.start({window.w, window.h}, scale);
        draw_tags(over, frame.palette);
        draw_crosshair(over, frame, aims_at_opponent());
        ui::paint(over, canvas);
    });
}

void Viewport::draw_bare(ui::DrawList& list, const HudFrame& frame, Colour tint) const {
    list.pixels(list.window(),
                [this, &frame, tint](Canvas canvas) { paint_maze(canvas, frame, tint); });
}

void Viewport::draw_scene(ui::DrawList& list, const HudFrame& frame, ui::Rect rect,
                          render::Scene scene) const {
    list.pixels(rect, [this, &video = frame.video(), scene = std::move(scene)](Canvas canvas) {
        renderer_.draw(scene, video.theme, canvas, profile::from_percent(video.render_scale));
    });
}

bool Viewport::aims_at_opponent() const {
    const std::span<const render::Sighting> sightings = renderer_.sightings();
    for (std::size_t i = 0; i < sightings.size(); ++i) {
        if (sightings[i].in_plain_sight && sightings[i].under_crosshair && !tags_[i].ally) {
            return true;
        }
    }
    const std::optional<std::size_t> ahead = renderer_.machine_ahead();
    return ahead && scene_.machines[*ahead].allegiance == render::Allegiance::Enemy;
}

void Viewport::draw_tags(ui::DrawList& list, const HudPalette& palette) const {
    const std::span<const render::Sighting> sightings = renderer_.sightings();
    std::vector<std::size_t> seen;
    for (std::size_t i = 0; i < sightings.size(); ++i) {
        if (sightings[i].in_plain_sight && sightings[i].distance < tags_carry) {
            seen.push_back(i);
        }
    }
    std::ranges::sort(seen, {}, [&](std::size_t i) { return sightings[i].distance; });

    std::vector<ui::Rect> taken;
    for (const std::size_t i : seen) {
        const render::Sighting& sighting = sightings[i];
        const Tag& tag = tags_[i];
        const ui::Font font{ui::Face::Bold, 14};
        // Over the head, unless something is carried there.
        const bool laden = std::ranges::any_of(scene_.props, [&](const render::Prop& prop) {
            return prop.kind == render::Prop::Kind::CarriedFlag &&
                   glm::distance(prop.position, scene_.avatars[i].position) < 0.1F;
        });
        const float way = laden ? 1 : -1;
        const ui::Vec edge{sighting.centre.x, sighting.centre.y + way * sighting.radius};
        const ui::Rect place = ui::Rect::around(edge * (1 / list.scale()) + ui::Vec{0, way * 20},
                                                list.fonts().width(tag.name, font) + 30, 20);
        // In a crowd, the nearer name is the one that matters.
        if (std::ranges::any_of(taken, [&](ui::Rect r) { return !overlap(r, place).empty(); })) {
            continue;
        }
        taken.push_back(place);
        const float opacity = std::min(1.F, (tags_carry - sighting.distance) / tags_fade_over) *
                              (1 - scene_.avatars[i].morph);
        // A team-mate's tag is solid, so that friend and foe differ by more than colour.
        const Colour colour = palette.legible(tag.colour);
        const Colour ground = tag.ally ? colour : palette.plate;
        const Colour letters = tag.ally ? palette.plate.with_alpha(255) : colour;
        list.fill(place, faded(ground, opacity), 10);
        draw_emblem(list, {place.x + 13, place.centre().y}, 5.5F,
                    scene_.avatars[i].emblem.value_or(0), faded(letters, opacity));
        list.text_at(place.centre() + ui::Vec{8, 0}, tag.name,
                     {font, faded(letters, opacity), ui::Align::Centre});
    }
}

} // namespace mazewars::hud
