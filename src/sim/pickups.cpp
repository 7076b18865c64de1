#include "sim/pickups.hpp"

#include "mazewars/maze/paths.hpp"

#include <algorithm>

namespace mazewars::sim {
namespace {

constexpr std::size_t floor_cells_per_pad = 45;

/// From the best place for a pad to the worst.
enum class Nook : std::uint8_t { DeadEnd, Corner, Open, Marked };

Nook nook_at(const Maze& maze, Cell cell) {
    // It would be a gift to whoever appears there.
    if (maze.at(cell) != Tile::Floor) {
        return Nook::Marked;
    }
    const int ways = exits(maze, cell);
    const bool straight = maze.is_floor(cell + Cell{1, 0}) == maze.is_floor(cell - Cell{1, 0});
    return ways <= 1 ? Nook::DeadEnd : ways == 2 && !straight ? Nook::Corner : Nook::Open;
}

Player* nearest_taker(World& world, const Mode& mode, const PickupPad& pad) {
    const Point centre = centre_of(pad.cell);
    Player* nearest = nullptr;
    for (Player& player : world.players) {
        const Body& body = player.self.body;
        // A Cube that sat on a pad would give itself away on every map, again and again.
        if (within(body.position, centre, pickups::reach) && !body.down && !hiding(body.form) &&
            mode.may_take(player, pad.power) &&
            (nearest == nullptr || length_squared(body.position - centre) <
                                       length_squared(nearest->self.body.position - centre))) {
            nearest = &player;
        }
    }
    return nearest;
}

void add_echoes(std::vector<Entity>& told, const World& world, const Player& observer) {
    if (!observer.power_spans[index_of(Power::Radar)].covers(world.now)) {
        return;
    }
    const bool roles_are_sides = spec_of(world.rules.mode).deals_roles;
    for (const Player& other : world.players) {
        const Body& body = other.self.body;
        const bool opponent =
            roles_are_sides ? body.role != observer.self.body.role : other.side != observer.side;
        if (opponent && !body.down && !hiding(body.form) &&
            within(body.position, observer.self.body.position, pickups::radar_range)) {
            told.push_back(pickups::entity_of(pickups::Echo{other.id, body.position}));
        }
    }
}

void add_holds(std::vector<Entity>& told, const View& view, const Player& holder, bool openly) {
    for (const Power power : powers) {
        const PowerSpan& span = holder.power_spans.at(index_of(power));
        if (view.now < span.until + (span.broken ? pickups::shards_last : Tick(0)) &&
            (openly || (power == Power::Shield &&
                        std::ranges::binary_search(view.avatars, holder.id, {}, &Avatar::id)))) {
            told.push_back(
                pickups::entity_of(pickups::HeldPower{holder.id, power, span.until, span.broken}));
        }
    }
}

} // namespace

void place_pads(World& world) {
    const std::size_t wanted =
        std::clamp(world.spawns.size() / floor_cells_per_pad, powers.size(), pickups::max_pads);
    std::vector<Cell> taken;
    taken.reserve(world.entities.size() + wanted);
    for (const Entity& entity : world.entities) {
        taken.push_back(cell_at(entity.position));
    }
    // Dart throwing, in the seeded order of the spawns, with less and less room asked for.
    constexpr std::array<std::pair<Nook, int>, 7> rounds{{{Nook::DeadEnd, 9},
                                                          {Nook::DeadEnd, 5},
                                                          {Nook::Corner, 7},
                                                          {Nook::Corner, 4},
                                                          {Nook::Open, 4},
                                                          {Nook::Open, 1},
                                                          {Nook::Marked, 1}}};
    for (const auto& round : rounds) {
        for (const Cell cell : world.spawns) {
            if (world.pads.size() < wanted && nook_at(world.maze, cell) <= round.first &&
                std::ranges::none_of(
                    taken, [&](Cell other) { return grid_distance(cell, other) < round.second; })) {
                world.pads.push_back({.cell = cell});
                taken.push_back(cell);
            }
        }
    }
    restock_pads(world);
}

void restock_pads(World& world) {
    std::size_t place = 0;
    for (PickupPad& pad : world.pads) {
        pad.power = powers.at(place++ % powers.size());
        pad.stocked_at = world.now;
    }
}

void hand_out_pickups(World& world, Mode& mode) {
    for (PickupPad& pad : world.pads) {
        Player* const taker = world.now >= std::max(pad.stocked_at, Tick(0))
                                  ? nearest_taker(world, mode, pad)
                                  : nullptr;
        if (taker == nullptr) {
            continue;
        }
        PowerSpan& span = taker->power_spans.at(index_of(pad.power));
        span = {.since = span.covers(world.now) ? span.since : world.now,
                .until = world.now + pickups::lasts(pad.power)};
        mode.on_pickup(*taker, pad.power);
        pad.power = powers.at((index_of(pad.power) + 1) % powers.size());
        pad.stocked_at = world.now + pickups::back_after;
    }
}

bool break_shield(const World& world, Player& victim) {
    PowerSpan& shield = victim.power_spans[index_of(Power::Shield)];
    if (!shield.covers(world.now)) {
        return false;
    }
    shield.until = world.now;
    shield.broken = true;
    victim.self.body = revealed(victim.self.body);
    victim.poses.at(world.now).form = victim.self.body.form;
    return true;
}

void tell_of_pickups(View& view, const World& world, const Player* observer) {
    if (world.pads.empty()) {
        return;
    }
    std::vector<Entity> told;
    told.reserve(2 * world.pads.size());
    for (const PickupPad& pad : world.pads) {
        const auto wait = std::chrono::ceil<std::chrono::seconds>(pad.stocked_at - world.now);
        told.push_back(pickups::entity_of(
            {pad.cell, pad.power, static_cast<int>(std::max(wait, 0s).count())}, told.size()));
    }
    if (observer != nullptr) {
        add_echoes(told, world, *observer);
    }
    for (const Player& holder : world.players) {
        add_holds(told, view, holder, observer == nullptr || observer->side == holder.side);
    }
    told.resize(std::min(told.size(), max_entities - view.entities.size()));
    view.entities.insert(std::ranges::lower_bound(view.entities,
                                                  static_cast<EntityId>(engine_ids.first), {},
                                                  &Entity::id),
                         told.begin(), told.end());
}

} // namespace mazewars::sim
