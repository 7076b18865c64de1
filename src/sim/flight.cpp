#include "sim/flight.hpp"

#include "mazewars/maze/sight.hpp"

#include <algorithm>

namespace mazewars::sim {
namespace {

/// How long a shot is still told after its end, which may be a whole rewind before the server knew
/// of it. The rest outlasts a few lost snapshots.
constexpr Subtick afterlife = tuning::max_rewind + Tick(4);

constexpr int subticks_per_tick = Subtick(Tick(1)).count();

/// A part of a flight that lies between two ticks.
struct Stretch {
    /// The tick at or before its start.
    Tick tick{};
    Subtick begins{};
    Subtick ends{};
    Point from;
    Point to;
};

/// Where a client draws the player at `moment`, which is within a tick after `tick`.
Point drawn_at(const Player& player, Tick tick, Subtick moment) {
    const Point before = player.trail.at(tick).position;
    const Point after = player.trail.at(tick + Tick(1)).position;
    return before +
           (after - before) * static_cast<int>((moment - tick).count()) / subticks_per_tick;
}

/// How far through the stretch, from 0 to 1, the shot enters `cell`.
std::optional<Fixed> entry_into(Cell cell, const Stretch& stretch) {
    if (cell_at(stretch.from) == cell) {
        return 0_fx;
    }
    const auto entry = trace(stretch.from, stretch.to, [&](Cell next) { return next == cell; });
    if (!entry) {
        return std::nullopt;
    }
    return length(*entry - stretch.from) / length(stretch.to - stretch.from);
}

std::optional<Fixed> touch_within(const Stretch& stretch, const Player& player) {
    const Pose& before = player.trail.at(stretch.tick);
    const Pose& after = player.trail.at(stretch.tick + Tick(1));
    // Beyond anything that a shot, a body's width and a player catching up can cover in a tick.
    constexpr Fixed out_of_reach = 3_fx;
    if (!within(before.position, stretch.from, out_of_reach)) {
        return std::nullopt;
    }
    if (before.form == Form::Disguised) {
        return entry_into(cell_at(before.position), stretch);
    }
    return first_touch(stretch.from - drawn_at(player, stretch.tick, stretch.begins),
                       stretch.to - drawn_at(player, stretch.tick, stretch.ends),
                       std::max(radius_of(before.form), radius_of(after.form)) +
                           tuning::shot_radius);
}

std::optional<Contact> contact_within(const Stretch& stretch, const World& world,
                                      const Flight& flight) {
    std::optional<Fixed> soonest;
    PlayerId victim{};
    for (const Player& player : world.players) {
        // One who has been hit since this stretch is safe until later than it, too.
        if (player.id == flight.shot.owner || allied(player.team, flight.team) ||
            stretch.tick < player.self.safe_until) {
            continue;
        }
        if (const auto share = touch_within(stretch, player);
            share && (!soonest || share < soonest)) {
            soonest = share;
            victim = player.id;
        }
    }
    if (!soonest) {
        return std::nullopt;
    }
    const Subtick lasts = stretch.ends - stretch.begins;
    return Contact{stretch.begins + (lasts * soonest->raw + Subtick(Fixed::one / 2)) / Fixed::one,
                   victim};
}

void add_bang(World& world, const Shot& shot) {
    Bang bang{.blip = {world.now, cell_at(shot.origin)}};
    for (const Player& player : world.players) {
        bang.hearers[index_of(player.id)] =
            player.id != shot.owner &&
            within(player.self.body.position, shot.origin, tuning::earshot);
    }
    world.bangs.insert(std::ranges::upper_bound(world.bangs, bang.blip, {}, &Bang::blip), bang);
}

} // namespace

void launch(World& world, Player& shooter, const Moved& moved, Subtick moment) {
    const Subtick now = world.now;
    const Subtick earliest =
        std::max({now - tuning::max_rewind, Subtick(0), shooter.last_fired_at + Subtick(1)});
    const Shot shot{.owner = shooter.id,
                    .fired_at = std::max(earliest, std::min(moment, now)),
                    .origin = eye_of(moved.body, world.maze),
                    .heading = moved.body.heading,
                    .ambush = moved.fired == Fired::Ambush};
    shooter.last_fired_at = shot.fired_at;
    const auto place = std::ranges::upper_bound(world.flights, shooter.id, {},
                                                [](const Flight& each) { return each.shot.owner; });
    world.flights.insert(place, {.shot = shot,
                                 .team = shooter.team,
                                 .ends_at = wall_time(shot, world.maze),
                                 .flown_to = shot.fired_at});
    ++world.scores.of(shooter.id).shots;
    ++world.scores.of(shooter.team).shots;
    add_bang(world, shot);
}

std::optional<Contact> first_contact(const World& world, const Flight& flight) {
    const Subtick last = std::min<Subtick>(flight.ends_at, world.now);
    for (Subtick begins = flight.flown_to; begins < last;) {
        const Tick tick = std::chrono::floor<Tick>(begins);
        const Subtick ends = std::min<Subtick>(last, tick + Tick(1));
        const Stretch stretch{tick, begins, ends, position_at(flight.shot, begins),
                              position_at(flight.shot, ends)};
        if (const auto contact = contact_within(stretch, world, flight)) {
            return contact;
        }
        begins = ends;
    }
    return std::nullopt;
}

void retire_shots(World& world) {
    for (Flight& flight : world.flights) {
        const auto at = [&](Subtick moment) {
            return position_at(flight.shot,
                               std::clamp(moment, flight.shot.fired_at, flight.ends_at));
        };
        flight.flown_to = std::max<Subtick>(flight.flown_to, world.now);
        flight.position = at(world.now);
        flight.tail = at(world.now - afterlife);
        flight.head = at(world.now + std::chrono::ceil<Subtick>(tuning::max_lookahead));
    }
    std::erase_if(world.flights,
                  [&](const Flight& flight) { return flight.ends_at + afterlife <= world.now; });
    std::erase_if(world.bangs,
                  [&](const Bang& bang) { return bang.blip.at + tuning::blip_lasts <= world.now; });
}

} // namespace mazewars::sim
