#include "sim/lag_compensation.hpp"

#include "mazewars/maze/sight.hpp"

#include <algorithm>

namespace mazewars::sim {
namespace {

/// How long a shot is still sent after its end, which may be a whole rewind before the server knew
/// of it. The rest outlasts a few lost snapshots.
constexpr Subtick kept_after_end = tuning::max_rewind + Tick(4);

constexpr int subticks_per_tick = Subtick(Tick(1)).count();

/// A part of a shot's path that lies between two ticks.
struct Segment {
    /// The tick at or before its start.
    Tick tick{};
    Subtick begins{};
    Subtick ends{};
    Point from;
    Point to;
};

/// Where a client draws the player at `moment`, which is within a tick after `tick`.
Point drawn_at(const Player& player, Tick tick, Subtick moment) {
    const Point before = player.poses.at(tick).position;
    const Point after = player.poses.at(tick + Tick(1)).position;
    return before +
           (after - before) * static_cast<int>((moment - tick).count()) / subticks_per_tick;
}

/// How far through the segment, from 0 to 1, the shot enters `cell`.
std::optional<Fixed> entry_into(Cell cell, const Segment& segment) {
    if (cell_at(segment.from) == cell) {
        return 0_fx;
    }
    const auto entry = trace(segment.from, segment.to, [&](Cell next) { return next == cell; });
    if (!entry) {
        return std::nullopt;
    }
    return length(*entry - segment.from) / length(segment.to - segment.from);
}

std::optional<Fixed> touch_within(const Segment& segment, const Player& player) {
    const Pose& before = player.poses.at(segment.tick);
    const Pose& after = player.poses.at(segment.tick + Tick(1));
    // Beyond anything that a shot, a body's width and a player catching up can cover in a tick.
    constexpr Fixed out_of_reach = 3_fx;
    if (!within(before.position, segment.from, out_of_reach)) {
        return std::nullopt;
    }
    if (before.form == BodyForm::Disguised) {
        return entry_into(cell_at(before.position), segment);
    }
    return first_touch(segment.from - drawn_at(player, segment.tick, segment.begins),
                       segment.to - drawn_at(player, segment.tick, segment.ends),
                       std::max(radius_of(before.form), radius_of(after.form)) +
                           tuning::shot_radius);
}

std::optional<Contact> contact_within(const Segment& segment, const World& world,
                                      const Projectile& projectile) {
    std::optional<Fixed> soonest;
    PlayerId victim{};
    for (const Player& player : world.players) {
        // One who has been hit since this segment is safe until later than it, too.
        if (player.id == projectile.shot.owner || allied(player.team, projectile.team) ||
            segment.tick < player.self.safe_until) {
            continue;
        }
        if (const auto share = touch_within(segment, player);
            share && (!soonest || share < soonest)) {
            soonest = share;
            victim = player.id;
        }
    }
    if (!soonest) {
        return std::nullopt;
    }
    const Subtick lasts = segment.ends - segment.begins;
    return Contact{segment.begins + (lasts * soonest->raw + Subtick(Fixed::one / 2)) / Fixed::one,
                   victim};
}

void add_gunshot(World& world, const Shot& shot) {
    Gunshot gunshot{.blip = {world.now, cell_at(shot.origin)}};
    for (const Player& player : world.players) {
        gunshot.hearers[index_of(player.id)] =
            player.id != shot.owner &&
            within(player.self.body.position, shot.origin, tuning::earshot);
    }
    world.gunshots.insert(
        std::ranges::upper_bound(world.gunshots, gunshot.blip, {}, &Gunshot::blip), gunshot);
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
    const auto place = std::ranges::upper_bound(
        world.projectiles, shooter.id, {}, [](const Projectile& each) { return each.shot.owner; });
    world.projectiles.insert(place, {.shot = shot,
                                     .team = shooter.team,
                                     .ends_at = wall_time(shot, world.maze),
                                     .flown_to = shot.fired_at});
    add_gunshot(world, shot);
}

std::optional<Contact> first_contact(const World& world, const Projectile& projectile) {
    const Subtick last = std::min<Subtick>(projectile.ends_at, world.now);
    for (Subtick begins = projectile.flown_to; begins < last;) {
        const Tick tick = std::chrono::floor<Tick>(begins);
        const Subtick ends = std::min<Subtick>(last, tick + Tick(1));
        const Segment segment{tick, begins, ends, position_at(projectile.shot, begins),
                              position_at(projectile.shot, ends)};
        if (const auto contact = contact_within(segment, world, projectile)) {
            return contact;
        }
        begins = ends;
    }
    return std::nullopt;
}

void retire_shots(World& world) {
    for (Projectile& projectile : world.projectiles) {
        const auto at = [&](Subtick moment) {
            return position_at(projectile.shot,
                               std::clamp(moment, projectile.shot.fired_at, projectile.ends_at));
        };
        projectile.flown_to = std::max<Subtick>(projectile.flown_to, world.now);
        projectile.position = at(world.now);
        projectile.tail = at(world.now - kept_after_end);
        projectile.head = at(world.now + std::chrono::ceil<Subtick>(tuning::max_lookahead));
    }
    std::erase_if(world.projectiles, [&](const Projectile& projectile) {
        return projectile.ends_at + kept_after_end <= world.now;
    });
    std::erase_if(world.gunshots, [&](const Gunshot& gunshot) {
        return gunshot.blip.at + tuning::blip_lasts <= world.now;
    });
}

} // namespace mazewars::sim
