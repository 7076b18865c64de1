#include "mazewars/rules/pickups.hpp"

#include <algorithm>
#include <span>

namespace mazewars::pickups {
namespace {

/// Far beyond any mode's kinds.
enum PickupKind : std::uint8_t {
    /// `state` is the Power and `counter` the seconds left.
    PadEntity = 240,
    EchoEntity,
    // A HeldPower is nowhere. `state` and `counter` are the low 16 bits of `until`, so it never
    // changes.
    BrokenShieldEntity,
    /// Plus the Power.
    HoldEntity,
};

constexpr std::size_t first_echo = max_pads;
constexpr std::size_t first_hold = first_echo + max_members;
static_assert(first_hold + powers.size() * max_members <= engine_ids.count);

EntityId engine_id(std::size_t place) {
    return static_cast<EntityId>(engine_ids.first + place);
}

std::span<const Entity> engine_entities(const View& view) {
    return {std::ranges::lower_bound(view.entities, engine_id(0), {}, &Entity::id),
            std::ranges::lower_bound(view.entities, engine_id(engine_ids.count), {}, &Entity::id)};
}

} // namespace

Entity entity_of(const Pad& pad, std::size_t place) {
    return {.id = engine_id(place),
            .kind = PadEntity,
            .position = centre_of(pad.cell),
            .state = static_cast<std::uint8_t>(pad.power),
            .counter = static_cast<std::uint8_t>(pad.seconds_left)};
}

Entity entity_of(const HeldPower& hold) {
    const std::size_t power = index_of(hold.power);
    return {.id = engine_id(first_hold + powers.size() * index_of(hold.player) + power),
            .kind = static_cast<std::uint8_t>(hold.broken ? std::size_t{BrokenShieldEntity}
                                                          : HoldEntity + power),
            .state = static_cast<std::uint8_t>(hold.until.count() >> 8),
            .counter = static_cast<std::uint8_t>(hold.until.count()),
            .player = hold.player};
}

Entity entity_of(const Echo& echo) {
    return {.id = engine_id(first_echo + index_of(echo.player)),
            .kind = EchoEntity,
            .position = echo.position,
            .player = echo.player};
}

std::vector<Pad> pads_in(const View& view) {
    std::vector<Pad> pads;
    for (const Entity& entity : engine_entities(view)) {
        if (entity.kind == PadEntity && entity.state < powers.size() && pads.size() < max_pads) {
            pads.push_back({cell_at(entity.position), powers.at(entity.state), entity.counter});
        }
    }
    return pads;
}

std::vector<HeldPower> holds_in(const View& view) {
    std::vector<HeldPower> holds;
    for (const Entity& entity : engine_entities(view)) {
        const bool broken = entity.kind == BrokenShieldEntity;
        const std::size_t power =
            broken ? index_of(Power::Shield) : std::size_t{entity.kind} - HoldEntity;
        if (power < powers.size() && entity.player) {
            const auto left =
                static_cast<std::int16_t>((entity.state << 8 | entity.counter) - view.now.count());
            holds.push_back({*entity.player, powers.at(power), view.now + Tick(left), broken});
        }
    }
    return holds;
}

std::vector<Echo> echoes_in(const View& view) {
    std::vector<Echo> echoes;
    for (const Entity& entity : engine_entities(view)) {
        if (entity.kind == EchoEntity && entity.player) {
            echoes.push_back({*entity.player, entity.position});
        }
    }
    return echoes;
}

bool held_at(const View& view, PlayerId player, Power power, Subtick moment) {
    return std::ranges::any_of(holds_in(view), [&](const HeldPower& hold) {
        return hold.player == player && hold.power == power && !hold.broken &&
               hold.until - lasts(power) <= moment && moment < hold.until;
    });
}

} // namespace mazewars::pickups
