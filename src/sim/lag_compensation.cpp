#include "sim/lag_compensation.hpp"

#include "mazewars/maze/sight.hpp"

#include <algorithm>
#include <utility>

namespace mazewars::sim {
namespace {

/// How long a shot is still sent after its end, which may be its whole rewind before the server
/// knew of it. The rest outlasts a few lost snapshots.
Subtick kept_after_end(const Projectile& projectile) {
    return std::max(projectile.rewound, std::chrono::ceil<Subtick>(250ms)) + Tick(4);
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
    return segment.touch(before.position, after.position,
                         std::max(radius_of(before.form), radius_of(after.form)));
}

std::optional<Contact> contact_within(const Segment& segment, const World& world, const Mode& mode,
                                      const Projectile& projectile) {
    std::optional<Fixed> soonest;
    Contact contact;
    if (const auto touch = mode.entity_on(segment, projectile.side)) {
        soonest = touch->share;
        contact.target = touch->entity;
    }
    const Player& owner = *find_player(world, projectile.shot.owner);
    for (const Player& player : world.players) {
        // One who has been hit since this segment is safe until later than it, too.
        if (player.id == owner.id || allied(world, player, owner) ||
            segment.tick < player.self.safe_until || player.self.body.down) {
            continue;
        }
        if (const auto share = touch_within(segment, player);
            share && (!soonest || share < soonest)) {
            soonest = share;
            contact.target = player.id;
        }
    }
    if (!soonest) {
        return std::nullopt;
    }
    const Subtick lasts = segment.ends - segment.begins;
    contact.at = segment.begins + (lasts * soonest->raw + Subtick(Fixed::one / 2)) / Fixed::one;
    return contact;
}

/// Where a shot of that name is among the world's, or would go.
auto place_for(World& world, PlayerId owner, Subtick fired_at) {
    return std::ranges::lower_bound(
        world.projectiles, std::pair(owner, fired_at), {},
        [](const Projectile& each) { return std::pair(each.shot.owner, each.shot.fired_at); });
}

/// Its owner and moment name a shot, so it is put off until the first moment that is free.
Projectile& add_projectile(World& world, const Player& owner, Shot shot) {
    auto place = place_for(world, owner.id, shot.fired_at);
    for (; place != world.projectiles.end() && place->shot.owner == owner.id &&
           place->shot.fired_at == shot.fired_at;
         ++place) {
        ++shot.fired_at;
    }
    return *world.projectiles.insert(place, {.shot = shot,
                                             .team = owner.team,
                                             .side = owner.side,
                                             .rewound = world.now - shot.fired_at,
                                             .ends_at = wall_time(shot, world.maze),
                                             .flown_to = shot.fired_at});
}

void add_gunshot(World& world, const Shot& shot) {
    Gunshot gunshot{.blip = {world.now, cell_at(shot.origin)}};
    for (const Player& player : world.players) {
        gunshot.hearers[index_of(player.id)] =
            player.id != shot.owner && !player.self.body.down &&
            within(player.self.body.position, shot.origin, tuning::earshot);
    }
    world.gunshots.insert(
        std::ranges::upper_bound(world.gunshots, gunshot.blip, {}, &Gunshot::blip), gunshot);
}

} // namespace

void launch(World& world, Player& shooter, const Moved& moved, Subtick moment) {
    const Subtick now = world.now;
    const Subtick earliest = std::max({now - std::chrono::floor<Subtick>(world.rules.max_rewind),
                                       Subtick(0), shooter.last_fired_at + Subtick(1)});
    Shot shot{.owner = shooter.id,
              .fired_at = std::max(earliest, std::min(moment, now)),
              .origin = eye_of(moved.body, world.maze),
              .heading = moved.body.heading,
              .ambush = moved.fired == Fired::Ambush};
    // By what the shooter saw, so that their own tracer bounces when this does.
    if (shooter.power_spans[index_of(Power::Bounce)].covers(shot.fired_at)) {
        shot.bounces = pickups::bounces;
    }
    shooter.last_fired_at = add_projectile(world, shooter, shot).shot.fired_at;
    add_gunshot(world, shot);
}

void launch_shell(World& world, const Player& owner, Point origin, Angle heading) {
    Projectile& shell = add_projectile(world, owner,
                                       {.owner = owner.id,
                                        .fired_at = world.now,
                                        .origin = origin,
                                        .heading = heading,
                                        .shell = true});
    shell.ends_at = std::min(shell.ends_at, shell.shot.fired_at + tuning::shell_lasts);
}

bool launch_rebounds(World& world) {
    std::vector<Shot> rebounds;
    for (Projectile& projectile : world.projectiles) {
        const Shot& shot = projectile.shot;
        if (shot.bounces == 0 || shot.struck_at || projectile.ends_at > world.now ||
            std::exchange(projectile.bounced, true)) {
            continue;
        }
        if (const std::optional<Shot> rebound = rebound_of(shot, world.maze)) {
            rebounds.push_back(*rebound);
        }
    }
    for (const Shot& rebound : rebounds) {
        add_projectile(world, *find_player(world, rebound.owner), rebound);
    }
    return !rebounds.empty();
}

std::optional<Contact> first_contact(const World& world, const Mode& mode,
                                     const Projectile& projectile) {
    const Subtick last = std::min<Subtick>(projectile.ends_at, world.now);
    for (Subtick begins = projectile.flown_to; begins < last;) {
        const Tick tick = std::chrono::floor<Tick>(begins);
        const Subtick ends = std::min<Subtick>(last, tick + Tick(1));
        const Segment segment{tick, begins, ends, position_at(projectile.shot, begins),
                              position_at(projectile.shot, ends)};
        if (const auto contact = contact_within(segment, world, mode, projectile)) {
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
        if (const Subtick bursts = projectile.shot.fired_at + tuning::shell_lasts;
            projectile.shot.shell && projectile.ends_at == bursts && bursts <= world.now) {
            projectile.shot.struck_at = bursts;
        }
        projectile.flown_to = std::max<Subtick>(projectile.flown_to, world.now);
        projectile.position = at(world.now);
        projectile.tail = at(world.now - kept_after_end(projectile));
        projectile.head = at(world.now + std::chrono::ceil<Subtick>(tuning::max_lookahead));
    }
    std::erase_if(world.projectiles, [&](const Projectile& projectile) {
        return projectile.ends_at + kept_after_end(projectile) <= world.now;
    });
    std::erase_if(world.gunshots, [&](const Gunshot& gunshot) {
        return gunshot.blip.at + tuning::blip_lasts <= world.now;
    });
}

} // namespace mazewars::sim
