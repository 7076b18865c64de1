#include "mazewars/hud/maps.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/emblems.hpp"
#include "mazewars/hud/mode_hud.hpp"
#include "mazewars/hud/pickups.hpp"

#include <algorithm>
#include <cmath>

namespace mazewars::hud {
namespace {

constexpr ui::Vec minimap_size{224, 204};
constexpr float map_border = 5;
/// Below this many units to a cell, corridors are too fine to follow.
constexpr float finest_readable = 1.9F;
/// Far enough either way to take in a long corridor.
constexpr float close_up_cells_across = 17;
constexpr Duration spawn_ring_lasts = 1500ms;

/// A plate without its middle, which a chart is about to cover.
void draw_surround(ui::DrawList& list, ui::Rect rect, const HudPalette& palette) {
    list.outline(rect, palette.plate, ui::corner_radius, map_border + 1);
    list.outline(rect, palette.edge, ui::corner_radius);
}

bool on_viewers_side(const HudFrame& frame, PlayerId id) {
    const std::optional<PlayerId> viewer = frame.marked_id();
    const protocol::Member* me = frame.member(viewer);
    const protocol::Member* other = frame.room->member(id);
    return id == viewer || allied_by_role(frame, id) ||
           (me != nullptr && other != nullptr && allied(me->team, other->team));
}

/// Whether the maps show something of `owner`'s that is at `position`.
bool on_map(const HudFrame& frame, PlayerId owner, Point position) {
    // One who is out may still be under their team's fog.
    const bool sees_all = frame.self() == nullptr && !frame.mode->fog();
    return sees_all || on_viewers_side(frame, owner) || frame.mode->scouted(cell_at(position));
}

/// The bodies that the maps show. From above, a player's own comes last.
std::vector<Avatar> bodies_on_map(const HudFrame& frame) {
    const Self* self = frame.self();
    std::vector<Avatar> bodies = frame.interpolated.view.avatars;
    std::erase_if(bodies, [&](const Avatar& avatar) {
        const bool secret =
            self != nullptr && hiding(avatar.form) && !on_viewers_side(frame, avatar.id);
        return secret || avatar.id == frame.subject_id() ||
               !on_map(frame, avatar.id, avatar.position);
    });
    if (self != nullptr && frame.player && !frame.subject && !self->body.down) {
        const Body& body = self->body;
        bodies.push_back(
            {.id = *frame.player,
             .role = body.role,
             .form = body.form,
             .in_grace = frame.interpolated.now >= 0s && frame.interpolated.now < self->safe_until,
             .position = body.position,
             .heading = body.heading});
    }
    return bodies;
}

void draw_blips(ui::DrawList& list, const HudFrame& frame, const Projection& where) {
    const float size = std::clamp(where.cell * 0.45F, 2.4F, 7.F);
    for (const Blip& blip : frame.interpolated.view.blips) {
        const float age = std::clamp(seconds_of(frame.interpolated.now - blip.at) /
                                         seconds_of(tuning::blip_lasts),
                                     0.F, 1.F);
        const ui::Vec at = where(client::to_vec(centre_of(blip.cell)));
        const float opacity = 1.6F - 1.6F * age;
        // Three tones, so that it shows on walls of its own colour.
        list.disc(at, size + 2, faded(frame.palette.plate, opacity));
        list.disc(at, size + 0.5F, faded(frame.palette.danger, opacity));
        list.disc(at, size * 0.45F, faded({255, 255, 255}, opacity));
        list.ring(at, size * (1.3F + 2.5F * age), faded(frame.palette.danger, 1 - 1.6F * age),
                  1.2F);
    }
}

void draw_arrow(ui::DrawList& list, const HudFrame& frame, ui::Vec at, float size) {
    const float heading = frame.subject->heading.to_radians();
    const float half_view = static_cast<float>(frame.video().field_of_view) * pi / 360;
    std::vector<ui::Vec> cone{at};
    for (const float share : {-1.F, -0.5F, 0.F, 0.5F, 1.F}) {
        cone.push_back(at + toward(heading + share * half_view) * size * 3.6F);
    }
    list.polygon(std::move(cone), faded(frame.palette.text, 0.2F));
    const ui::Vec tip = at + toward(heading) * size * 1.15F;
    const std::vector<ui::Vec> arrow{tip, at + toward(heading + 2.45F) * size,
                                     at - toward(heading) * size * 0.35F,
                                     at + toward(heading - 2.45F) * size, tip};
    list.polyline(arrow, frame.palette.plate.with_alpha(255), 3);
    list.polygon(arrow, frame.palette.text);
}

float chip_radius(const Projection& where) {
    return std::clamp(where.cell * 0.4F, 3.F, 7.F);
}

void draw_marks(ui::DrawList& list, const HudFrame& frame, const Projection& where) {
    frame.mode->draw_on_map(list, frame, where);
    draw_pickups_on_map(list, frame, where);
    draw_blips(list, frame, where);
    draw_players(list, frame, where);
    draw_arrow(list, frame, where(frame.subject->eye), chip_radius(where) * 1.5F + 3.5F);
}

void draw_spawn_ring(ui::DrawList& list, const HudFrame& frame, const Projection& where,
                     Duration since_spawn) {
    if (since_spawn < spawn_ring_lasts) {
        const float left = 1 - seconds_of(since_spawn) / seconds_of(spawn_ring_lasts);
        list.ring(where(frame.subject->eye), 9 + 60 * left * left * left,
                  faded(frame.palette.text, left * 2), 2);
    }
}

/// The maze on whole pixels, with the subject as near the middle of `window` as its edges allow.
Projection close_up_in(ui::Rect window, const HudFrame& frame, float scale) {
    const auto snapped = [scale](float units) { return std::round(units * scale) / scale; };
    const float cell = snapped(window.w / close_up_cells_across);
    const auto start = [&](float room, float length, float eye) {
        return length <= room ? (room - length) / 2
                              : std::clamp(room / 2 - eye * cell, room - length, 0.F);
    };
    const ui::Vec size{static_cast<float>(frame.maze().width()) * cell,
                       static_cast<float>(frame.maze().height()) * cell};
    return {{snapped(window.x + start(window.w, size.x, frame.subject->eye.x)),
             snapped(window.y + start(window.h, size.y, frame.subject->eye.y)), size.x, size.y},
            cell};
}

/// Whether the mode has solid entities, beside which a body must keep its true size.
bool among_solids(const HudFrame& frame) {
    return std::ranges::any_of(spec_of(frame.room->match_rules.mode).entity_kinds,
                               [](const EntityKind& kind) { return kind.radius > 0_fx; });
}

float overhead_radius(const HudFrame& frame, const Projection& where) {
    if (among_solids(frame)) {
        return std::max(4.F, where.cell * 0.19F);
    }
    return std::max(5.F, std::min(where.cell * 0.46F, std::max(16.F, where.cell * 0.28F)));
}

void draw_figure(ui::DrawList& list, const HudFrame& frame, const Projection& where,
                 const Avatar& avatar) {
    const HudPalette& palette = frame.palette;
    const Colour colour = colour_of(avatar.id, *frame.room);
    const ui::Vec at = where(client::to_vec(avatar.position));
    const ui::Vec ahead = toward(avatar.heading.to_radians());
    const float radius =
        overhead_radius(frame, where) * (avatar.form == BodyForm::Shrunk ? 0.6F : 1);
    if (hiding(avatar.form)) {
        const float side = std::max(where.cell, 2 * radius);
        list.fill(ui::Rect::around(at, side, side), faded(colour, 0.3F));
        list.outline(ui::Rect::around(at, side, side), colour, 0, 1.5F);
    } else {
        draw_chip(list, at, radius + 1.2F, avatar.role,
                  palette.on_paper ? palette.edge : palette.plate);
        draw_chip(list, at, radius, avatar.role, faded(colour, avatar.in_grace ? 0.45F : 1));
    }
    if (avatar.id == frame.player) {
        list.ring(at, radius + 3.5F, palette.plate, 4);
        list.ring(at, radius + 3.5F, palette.text, 1.8F);
    }
    if (avatar.in_grace) {
        list.ring(at, radius * 1.5F, faded(palette.text, 0.5F), 1.2F);
    }
    draw_mark(list, at - ahead * radius * 0.2F, radius * 0.52F,
              badge_of(avatar.id, *frame.room).mark, colour);
    list.disc(at + ahead * radius * 0.85F, radius * 0.42F, {255, 255, 255});
    list.disc(at + ahead * radius, radius * 0.23F, {0, 0, 0});
}

/// The best are named first, and a name that would cover another, or what is `taken`, is left out.
void draw_names(ui::DrawList& list, const HudFrame& frame, const Projection& where,
                std::span<const Avatar> bodies, std::vector<ui::Rect> taken = {}) {
    const ui::Font font{ui::Face::Bold, among_solids(frame) ? 12.F : 14.F};
    for (const protocol::Standing& standing : frame.standings.players) {
        const protocol::Member& member = standing.member;
        const auto avatar = std::ranges::find(bodies, member.id, &Avatar::id);
        // The player's own is marked by a ring.
        if (avatar == bodies.end() || (member.id == frame.player && frame.self() != nullptr)) {
            continue;
        }
        const ui::Rect place = ui::Rect::around(where(client::to_vec(avatar->position)) -
                                                    ui::Vec{0, overhead_radius(frame, where) + 13},
                                                list.fonts().width(member.name, font) + 24, 17);
        if (std::ranges::all_of(taken, [&](ui::Rect r) { return overlap(r, place).empty(); })) {
            taken.push_back(place);
            list.fill(place, frame.palette.plate, 8);
            draw_emblem(list, {place.x + 10, place.centre().y}, 4.5F, emblem_of(member.badge.mark),
                        frame.palette.legible(colour_of(member)));
            list.text_at(place.centre() + ui::Vec{7, 0}, member.name,
                         {font, frame.palette.legible(colour_of(member)), ui::Align::Centre});
        }
    }
}

void draw_gunfire(ui::DrawList& list, const HudFrame& frame, const Projection& where) {
    const float size = overhead_radius(frame, where);
    for (const client::Tracer& tracer : frame.interpolated.tracers) {
        if (tracer.shell || !on_map(frame, tracer.owner, client::to_point(tracer.position))) {
            continue;
        }
        const Colour colour = frame.palette.legible(colour_of(tracer.owner, *frame.room));
        const ui::Vec head = where(tracer.position);
        const ui::Vec tail = toward(tracer.heading.to_radians()) *
                             (std::min(tracer.flown, tracer.ambush ? 3.F : 1.6F) * where.cell);
        list.line(head - tail, head, faded(colour, 0.4F), size * 0.3F);
        list.line(head - tail * 0.35F, head, colour, size * 0.4F);
    }
    for (const client::Impact& impact : frame.interpolated.impacts) {
        if ((impact.shell && !impact.victim) || impact.struck ||
            !on_map(frame, impact.owner, client::to_point(impact.position))) {
            continue;
        }
        const auto age = static_cast<float>(impact.age / client::Impact::lasts);
        const Colour colour = frame.palette.legible(colour_of(impact.owner, *frame.room));
        list.ring(where(impact.position),
                  size * (0.3F + std::sqrt(age) * (impact.on_wall ? 1.F : 4.5F)),
                  faded(colour, 1 - age * 1.5F), impact.on_wall ? 1 : 3);
    }
}

} // namespace

ui::Rect Maps::draw_small(ui::DrawList& list, const HudFrame& frame, ui::Rect room,
                          Duration since_spawn) const {
    const ui::Rect inside = room.inset(map_border);
    const ui::Vec most =
        minimap_size * std::min({profile::from_percent(frame.video().minimap_size),
                                 inside.w / minimap_size.x, inside.h / minimap_size.y});
    const auto hung = [&](float top, ui::Vec size) {
        return ui::Rect{inside.right() - size.x, top, size.x, size.y};
    };
    const auto draw = [&](const Chart& chart, ui::Rect window, const Projection& where) {
        const ui::Rect plate = window.inset(-map_border);
        const ui::Rect charted = overlap(window, where.rect);
        if (charted.w < window.w || charted.h < window.h) {
            draw_plate(list, plate, frame.palette);
        } else {
            draw_surround(list, plate, frame.palette);
        }
        list.push_clip(window);
        chart.draw(list, where, frame.maze(), frame.video().theme, frame.mode->fog());
        list.pop_clip();
        list.push_clip(plate);
        draw_marks(list, frame, where);
        draw_spawn_ring(list, frame, where, since_spawn);
        list.pop_clip();
        return plate;
    };
    const auto draw_close_up = [&](ui::Rect window) {
        return draw(close_up_, window, close_up_in(window, frame, list.scale()));
    };
    const ui::Rect fitted = fit_maze(frame.maze(), {0, 0, most.x, most.y}, list.scale()).rect;
    if (frame.video().minimap_close_up) {
        // In the whole map's place, so that what stands beside it need not move.
        const float least = most.y * 0.7F;
        return draw_close_up(
            hung(inside.y, {std::max(fitted.w, least), std::max(fitted.h, least)}));
    }
    // A hair larger than the maze, so that rounding cannot cost each cell a pixel.
    const Projection where =
        fit_maze(frame.maze(), hung(inside.y, {fitted.w + 0.1F, fitted.h + 0.1F}), list.scale());
    const ui::Rect plate = draw(small_, where.rect, where);
    if (where.cell >= finest_readable) {
        return plate;
    }
    const ui::Rect below =
        draw_close_up(hung(plate.bottom() + 4 + map_border, {std::max(where.rect.w, 130.F), 110}));
    return {below.x, plate.y, below.w, below.bottom() - plate.y};
}

void Maps::draw_large(ui::DrawList& list, const HudFrame& frame, ui::Rect room) const {
    const Projection where = fit_maze(frame.maze(), room.inset(map_border), list.scale());
    const ui::Rect plate = where.rect.inset(-map_border);
    draw_surround(list, plate, frame.palette);
    large_.draw(list, where, frame.maze(), frame.video().theme, frame.mode->fog());
    list.push_clip(plate);
    const ui::Vec own = where(frame.subject->eye);
    draw_names(list, frame, where, bodies_on_map(frame), {ui::Rect::around(own, 44, 44)});
    draw_marks(list, frame, where);
    list.ring(own, 20, frame.palette.plate, 4);
    list.ring(own, 20, frame.palette.text, 1.8F);
    list.pop_clip();
}

void Maps::draw_overhead(ui::DrawList& list, const HudFrame& frame, const Projection& where) const {
    large_.draw(list, where, frame.maze(), frame.video().theme, frame.mode->fog());
    const std::vector<Avatar> bodies = bodies_on_map(frame);
    // No name may hide what a player is to click on.
    if (frame.self() != nullptr) {
        draw_names(list, frame, where, bodies);
        frame.mode->draw_on_map(list, frame, where);
        draw_pickups_on_map(list, frame, where);
        draw_blips(list, frame, where);
    } else {
        frame.mode->draw_on_map(list, frame, where);
        draw_pickups_on_map(list, frame, where);
        draw_names(list, frame, where, bodies);
    }
    draw_gunfire(list, frame, where);
    for (const Avatar& avatar : bodies) {
        draw_figure(list, frame, where, avatar);
    }
}

void draw_players(ui::DrawList& list, const HudFrame& frame, const Projection& where) {
    const HudPalette& palette = frame.palette;
    const float size = chip_radius(where);
    for (const Avatar& avatar : bodies_on_map(frame)) {
        const protocol::Member* member = frame.room->member(avatar.id);
        if (member == nullptr) {
            continue;
        }
        const ui::Vec at = where(client::to_vec(avatar.position));
        draw_chip(list, at, size + 1.2F, avatar.role, palette.text);
        draw_chip(list, at, size, avatar.role, colour_of(*member));
        draw_mark(list, at, 0.64F * size, member->badge.mark, colour_of(*member));
    }
}

std::optional<PlayerId> player_at(const HudFrame& frame, const Projection& where, ui::Vec point) {
    std::optional<PlayerId> nearest;
    float least = overhead_radius(frame, where) + 16;
    for (const Avatar& avatar : frame.interpolated.view.avatars) {
        const ui::Vec offset = where(client::to_vec(avatar.position)) - point;
        if (const float distance = std::hypot(offset.x, offset.y); distance < least) {
            least = distance;
            nearest = avatar.id;
        }
    }
    return nearest;
}

} // namespace mazewars::hud
