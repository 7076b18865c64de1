// The battlefield from above: as models where there are pixels enough, and otherwise as symbols.
#include "hud_scenery.hpp"
#include "mazewars/hud/emblems.hpp"
#include "mazewars/hud/phrases.hpp"

#include <algorithm>
#include <cmath>

namespace mazewars::modes::siege {
namespace {

/// In pixels to a cell. Below this a tank's turret cannot be made out.
constexpr float least_cell_for_models = 18;
/// In units. Below this the factories' names would hide the maze.
constexpr float least_cell_for_names = 20;

/// A square with a border that tells whose it is.
void draw_tank_symbol(ui::DrawList& list, const hud::HudFrame& frame, ui::Vec at, float side,
                      const render::Machine& tank) {
    const float pixel = 1 / list.scale();
    // On whole pixels, so that it keeps its size as it moves.
    const float inner = std::max(2.F, std::round(side * list.scale())) * pixel;
    const ui::Rect body{std::round((at.x - inner / 2) * list.scale()) * pixel,
                        std::round((at.y - inner / 2) * list.scale()) * pixel, inner, inner};
    list.fill(body.inset(-pixel),
              tank.selected ? frame.palette.good
                            : render::outline_colour(frame.video().theme, tank.allegiance));
    list.fill(body, tank.colour);
}

void draw_factory_symbol(ui::DrawList& list, const hud::HudFrame& frame, ui::Vec at, float side,
                         const render::Machine& factory) {
    const hud::HudPalette& palette = frame.palette;
    const ui::Rect body = ui::Rect::around(at, side, side);
    if (factory.since_destroyed) {
        for (const float lean : {-0.35F, 0.35F}) {
            const ui::Vec arm = ui::Vec{lean, 0.35F} * side;
            list.line(at - arm, at + arm, palette.muted, 2);
        }
        return;
    }
    list.fill(body.inset(-1.3F),
              factory.selected ? palette.good
                               : render::outline_colour(frame.video().theme, factory.allegiance),
              2);
    list.fill(body, factory.colour, 1);
    hud::draw_emblem(list, at, 0.3F * side, factory.emblem.value_or(0), ui::colours::night);
    if (factory.shielded) {
        list.ring(at, side, palette.accent, 1.2F);
    }
    if (factory.health < 1) {
        ui::Rect bar{body.x - 1, body.y - 5, side + 2, 2.5F};
        list.fill(bar, ui::colours::night);
        bar.w *= factory.health;
        list.fill(bar, factory.health > 0.35F ? ui::colours::warning : ui::colours::danger);
    }
}

/// A ring with its holder's emblem, around which a side's progress in taking it runs.
void draw_beacon_symbol(ui::DrawList& list, const hud::HudFrame& frame, ui::Vec at, float radius,
                        const render::Machine& beacon) {
    const hud::HudPalette& palette = frame.palette;
    const Colour colour = palette.legible(beacon.colour);
    list.disc(at, radius + 1.2F, palette.plate.with_alpha(255));
    list.ring(at, radius, colour, 1.4F);
    if (beacon.emblem) {
        hud::draw_emblem(list, at, 0.55F * radius, *beacon.emblem, colour);
    }
    if (beacon.progress) {
        hud::draw_dial(list, at, radius + 2.5F, *beacon.progress,
                       palette.legible(beacon.progress_colour), 2);
    }
}

void draw_symbols(ui::DrawList& list, const hud::HudFrame& frame, const hud::Projection& where,
                  std::span<const render::Machine> machines) {
    using Kind = render::Machine::Kind;
    for (const Kind kind : {Kind::Beacon, Kind::Tank, Kind::Factory}) {
        for (const render::Machine& machine : machines) {
            const ui::Vec at = where(machine.position);
            if (machine.kind != kind || !list.clip().inset(-20).contains(at)) {
                continue;
            }
            if (const float age = machine.since_destroyed.value_or(1); age < 1) {
                const float size = std::max(where.cell, 5.F) * (kind == Kind::Tank ? 0.7F : 2.5F);
                list.disc(at, size * std::sqrt(age),
                          hud::faded(Colour::rgb(0xff9a30), 1.3F * (1 - age)));
            }
            if (kind == Kind::Beacon) {
                draw_beacon_symbol(list, frame, at, std::max(0.45F * where.cell, 3.6F), machine);
            } else if (kind == Kind::Factory) {
                draw_factory_symbol(list, frame, at, std::max(0.9F * where.cell, 8.F), machine);
            } else if (!machine.since_destroyed) {
                draw_tank_symbol(list, frame, at, 0.36F * where.cell, machine);
            }
        }
    }
}

/// The ground on which a beacon is taken, and how far that has come.
void draw_beacon_reach(ui::DrawList& list, const hud::HudFrame& frame, const hud::Projection& where,
                       const render::Machine& beacon) {
    const ui::Vec at = where(beacon.position);
    const float radius = beacon_reach.to_float() * where.cell;
    list.ring(at, radius, hud::faded(frame.palette.legible(beacon.colour), 0.35F), 1.2F);
    if (beacon.progress) {
        hud::draw_dial(list, at, radius, *beacon.progress,
                       frame.palette.legible(beacon.progress_colour), 3);
    }
}

void draw_factory_name(ui::DrawList& list, const hud::HudFrame& frame, const hud::Projection& where,
                       const Unit& factory) {
    const ui::Vec at =
        where(client::to_vec(factory.position)) + ui::Vec{0, 0.55F * where.cell + 10};
    // A player knows their own, around which their tanks stand.
    const bool needed = factory.owner != frame.player || factory.shield_seconds > 0;
    if (!needed || where.cell < least_cell_for_names || !list.clip().inset(-100).contains(at)) {
        return;
    }
    std::string words = hud::name_in(*frame.room, factory.owner);
    if (factory.shield_seconds > 0) {
        words += fmt::format("  ·  shield {} s", factory.shield_seconds);
    }
    const hud::HudPalette& palette = frame.palette;
    const ui::Font font{ui::Face::Bold, 12};
    list.fill(ui::Rect::around(at, list.fonts().width(words, font) + 10, 15),
              hud::faded(palette.plate, 0.8F), 7);
    list.text_at(
        at, words,
        {font, palette.legible(hud::colour_of(factory.owner, *frame.room)), ui::Align::Centre});
}

} // namespace

void Scenery::draw_on_map(ui::DrawList& list, const hud::HudFrame& frame,
                          const hud::Projection& where, std::span<const EntityId> selected) const {
    std::vector<render::Machine> shown = machines(selected, true);
    if (where.cell * list.scale() < least_cell_for_models) {
        draw_symbols(list, frame, where, shown);
    } else {
        for (const Beacon& beacon : field_.beacons) {
            draw_beacon_reach(list, frame, where, figures_.at(beacon.id).machine);
        }
        for (const Unit& factory : field_.factories) {
            draw_factory_name(list, frame, where, factory);
        }
        draw_models(list, frame, where, std::move(shown));
    }
    if (const std::optional<Rally> rally = own_rally(frame)) {
        hud::draw_pennant(list, where(rally->point), std::clamp(0.6F * where.cell, 10.F, 30.F),
                          rally->factory->colour, frame.palette);
    }
}

void Scenery::draw_models(ui::DrawList& list, const hud::HudFrame& frame,
                          const hud::Projection& where,
                          std::vector<render::Machine> machines) const {
    const client::InterpolatedView& shown = frame.interpolated;
    render::Scene scene{.machines = std::move(machines),
                        .seconds = shown.now.count(),
                        .flashes = frame.video().flashes_and_shake};
    const auto in_sight = [this](glm::vec2 place) { return lit(cell_at(client::to_point(place))); };
    for (const client::Tracer& tracer : shown.tracers) {
        if (tracer.shell && in_sight(tracer.position)) {
            scene.shots.push_back({.position = tracer.position,
                                   .heading = tracer.heading.to_radians(),
                                   .colour = hud::colour_of(tracer.owner, *frame.room),
                                   .flown = tracer.flown,
                                   .shell = true});
        }
    }
    for (const client::Impact& impact : shown.impacts) {
        if ((impact.shell || impact.struck) && in_sight(impact.position)) {
            scene.bursts.push_back({.kind = render::Burst::Kind::Blast,
                                    .position = impact.position,
                                    .age = hud::seconds_of(impact.age)});
        }
    }
    const ui::Rect room = overlap(list.clip(), where.rect.inset(-where.cell));
    const float scale = list.scale();
    const render::MapPlacement placement{
        {std::round(where.rect.x * scale) - std::round(room.x * scale),
         std::round(where.rect.y * scale) - std::round(room.y * scale)},
        where.cell * scale};
    list.pixels(room,
                [this, scene = std::move(scene), theme = frame.video().theme, placement](
                    Canvas canvas) { renderer_.draw_from_above(scene, theme, canvas, placement); });
}

} // namespace mazewars::modes::siege
