#include "hud_markers.hpp"

#include "mazewars/maze/paths.hpp"

#include <cmath>

namespace mazewars::modes::siege {
namespace {

/// Cells that the search for a route to show may visit, so that a click never costs a frame.
constexpr int route_preview_effort = 8000;

/// Where one of `before` has been destroyed since, or has lost health out of the player's sight.
std::optional<Point> tank_struck(std::span<const Unit> before, const Battlefield& field,
                                 const std::function<bool(Point)>& watched) {
    for (const Unit& was : before) {
        const Unit* tank = standing_unit(field, was.id);
        const bool struck = tank != nullptr
                                ? tank->health < was.health && !watched(was.position)
                                : std::ranges::count(field.wrecks, was.id, &Unit::id) > 0;
        if (struck) {
            return was.position;
        }
    }
    return std::nullopt;
}

} // namespace

void draw_brackets(ui::DrawList& list, ui::Vec centre, float radius, Colour colour) {
    for (const float x : {-1.F, 1.F}) {
        for (const float y : {-1.F, 1.F}) {
            const ui::Vec corner = centre + ui::Vec{x, y} * radius;
            list.polyline(
                {corner - ui::Vec{x * radius / 2, 0}, corner, corner - ui::Vec{0, y * radius / 2}},
                colour, 2);
        }
    }
}

void OrderMarker::mark(const Order& order, const Holdings& own, const Battlefield& field,
                       const Maze& maze, Instant now) {
    if (order.verb == SpawnTank || order.verb == CancelTank) {
        return;
    }
    order_ = order;
    given_ = now;
    route_.clear();
    const Unit* first = order.units.empty() ? (own.factory ? &*own.factory : nullptr)
                                            : standing_unit(field, order.units.front());
    const std::optional<glm::vec2> goal = place(field);
    if (first != nullptr && goal && maze.is_floor(cell_at(first->position))) {
        const Cell end = cell_at(client::to_point(*goal));
        route_ = find_path(maze, cell_at(first->position), end, {.effort = route_preview_effort});
        if (!route_.empty() && route_.back() != end) {
            route_.clear();
        }
    }
}

Colour OrderMarker::colour(const hud::HudPalette& palette) const {
    switch (order_.verb) {
    case Attack: return palette.danger;
    case AttackMove: return palette.warning;
    case SetRally: return palette.accent;
    default: return palette.good;
    }
}

std::optional<glm::vec2> OrderMarker::place(const Battlefield& field) const {
    if (const Unit* target = order_.target ? standing_unit(field, *order_.target) : nullptr) {
        return client::to_vec(target->position);
    }
    return order_.cell ? std::optional(client::to_vec(centre_of(*order_.cell))) : std::nullopt;
}

void OrderMarker::draw_on_map(ui::DrawList& list, const hud::HudFrame& frame,
                              const hud::Projection& where, const Battlefield& field) const {
    if (!given_ || frame.now - *given_ >= lasts) {
        return;
    }
    const float left = 1 - hud::seconds_of(frame.now - *given_) / hud::seconds_of(lasts);
    const Colour ink = hud::faded(colour(frame.palette), 2 * left);
    const float size = std::max(5.F, where.cell * 0.36F);
    const float closing = size * (1 + 1.2F * std::pow(left, 8.F));
    const std::optional<glm::vec2> goal = place(field);
    if (!goal) {
        // An order that goes nowhere is shown on the tanks that got it.
        for (const EntityId id : order_.units) {
            if (const Unit* tank = standing_unit(field, id)) {
                list.ring(where(client::to_vec(tank->position)), closing, ink, 1.5F);
            }
        }
        return;
    }
    for (std::size_t step = 1; step + 1 < route_.size(); ++step) {
        list.disc(where(client::to_vec(centre_of(route_[step]))), std::max(0.9F, size * 0.18F),
                  hud::faded(ink, 0.8F));
    }
    if (order_.verb == Attack) {
        draw_brackets(list, where(*goal), closing * 1.5F, ink);
    } else {
        list.ring(where(*goal), closing, ink, 2);
        list.disc(where(*goal), size * 0.35F, ink);
    }
}

void OrderMarker::stage(const hud::HudFrame& frame, render::Scene& scene,
                        const Battlefield& field) const {
    const std::optional<glm::vec2> goal = place(field);
    if (goal && frame.now - *given_ < lasts) {
        scene.props.push_back(
            {.kind = render::Prop::Kind::Flag, .position = *goal, .colour = colour({})});
    }
}

bool AttackAlert::follow(const Holdings& own, const Battlefield& field, Instant now,
                         const std::function<bool(Point)>& watched) {
    const Holdings before = std::exchange(before_, own);
    const bool factory =
        own.factory && before.factory && own.factory->health < before.factory->health;
    if (at_factory_ && !own.factory) {
        raised_ = now - lasts;
        at_factory_ = false;
    }
    if (place_ && now - raised_ < repeats_after && (at_factory_ || !factory)) {
        return false;
    }
    const std::optional<Point> struck =
        factory ? own.factory->position : tank_struck(before.tanks, field, watched);
    if (struck) {
        place_ = struck;
        at_factory_ = factory;
        raised_ = now;
    }
    return struck.has_value();
}

void AttackAlert::draw(ui::DrawList& list, const hud::HudFrame& frame, ui::Vec centre,
                       profile::Action key) const {
    if (!showing(frame.now)) {
        return;
    }
    const float opacity = hud::presence(frame.now - raised_, lasts);
    const std::string_view words =
        at_factory_ ? "Your factory is under attack" : "Your tanks are under attack";
    const std::string caption = key_text(frame, key);
    hud::HudPalette palette = frame.palette;
    palette.edge = palette.danger;
    const Colour ink = hud::faded(palette.danger, opacity);
    ui::Rect plate = ui::Rect::around(centre,
                                      list.fonts().width(words, ui::type::strong) +
                                          hud::keycap_width(list.fonts(), caption) + 60,
                                      32);
    hud::draw_plate(list, plate, palette, opacity);
    plate = plate.inset(10, 0);
    list.icon(plate.cut_left(20, 8), ui::icons::alert, ink);
    plate.cut_left(list.text(plate, words, {ui::type::strong, ink}), 12);
    hud::draw_keycap(list, {plate.x, centre.y}, caption, palette, opacity);
}

void AttackAlert::draw_on_map(ui::DrawList& list, const hud::HudFrame& frame,
                              const hud::Projection& where) const {
    if (showing(frame.now)) {
        const float pulse = std::fmod(hud::seconds_of(frame.now - raised_), 1.F);
        list.ring(where(client::to_vec(*place_)), std::max(6.F, where.cell) * (4 - 3 * pulse),
                  hud::faded(frame.palette.danger, 2 * pulse), 2);
    }
}

} // namespace mazewars::modes::siege
