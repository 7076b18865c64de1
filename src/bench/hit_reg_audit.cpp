#include "bench/hit_reg_audit.hpp"

#include "mazewars/maze/sight.hpp"
#include "mazewars/sim/world.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace mazewars::bench {
namespace {

/// Whether any part of a body is on a 90° screen. `walls` has the false ones that hide it.
bool on_screen(const client::Eye& eye, Point body, const Maze& maze, const View& walls) {
    const Point from = client::to_point(eye.position);
    const Angle toward = bearing(body - from);
    if (std::abs(turn_between(eye.heading, toward)) > Angle::turn / 8) {
        return false;
    }
    const Point aside = right_of(direction(toward)) * tuning::radius;
    return std::ranges::any_of(std::array{body, body + aside, body - aside}, [&](Point part) {
        return !trace(from, part, [&](Cell cell) {
            return maze.is_wall(cell) || client::has_false_wall(walls, cell);
        });
    });
}

/// Opponents on the screen who have moved further since the last frame than they could have.
int count_jumps(const client::InterpolatedView& before, const client::InterpolatedView& now,
                const Maze& maze) {
    constexpr float noticeable = 0.1F;
    const double stride = tuning::shrunk_speed.to_float() * in_seconds(now.now - before.now);
    return static_cast<int>(std::ranges::count_if(now.view.avatars, [&](const Avatar& avatar) {
        const Avatar* const was = client::find_avatar(before.view, avatar.id);
        return now.eye && was != nullptr && was->life == avatar.life &&
               length(avatar.position - was->position).to_float() > stride + noticeable &&
               on_screen(*now.eye, avatar.position, maze, now.view);
    }));
}

} // namespace

void HitRegAudit::watch(const sim::World& world) {
    began_ = began_.value_or(world.now);
    for (const sim::Projectile& projectile : world.projectiles) {
        rewinds_.try_emplace({projectile.shot.owner, projectile.shot.fired_at}, projectile.rewound);
    }
    for (const sim::Player& player : world.players) {
        const Tick life =
            std::exchange(safe_until_.at(index_of(player.id)), player.self.safe_until);
        if (player.self.safe_until != world.now + tuning::grace) {
            continue;
        }
        // Of the shots that struck in this tick, the victim's is the one that ended nearest them.
        const sim::Projectile* nearest = nullptr;
        const auto distance = [&](const sim::Projectile& projectile) {
            const Tick then =
                std::min(std::chrono::floor<Tick>(projectile.ends_at), world.now - Tick(1));
            return length_squared(position_at(projectile.shot, projectile.ends_at) -
                                  player.poses.at(then).position);
        };
        for (const sim::Projectile& projectile : world.projectiles) {
            if (projectile.shot.struck_at && projectile.shot.owner != player.id &&
                !hits_.contains({projectile.shot.owner, projectile.shot.fired_at}) &&
                (nearest == nullptr || distance(projectile) < distance(*nearest))) {
                nearest = &projectile;
            }
        }
        if (nearest != nullptr) {
            hits_[{nearest->shot.owner, nearest->shot.fired_at}] = {player.id, world.now, life};
        }
    }
}

void HitRegAudit::watch(const harness::SimulatedClient& guest) {
    const client::InterpolatedView* interpolated = guest.client.interpolated();
    const protocol::Member* me = guest.client.me();
    if (interpolated == nullptr || me == nullptr || interpolated->now < 0s) {
        return;
    }
    watch_shots(me->id, *interpolated);
    if (const auto before = last_views_.find(me->id); before != last_views_.end()) {
        pop_ins_ += count_pop_ins(before->second, *interpolated, guest.client.room().level.maze);
        jumps_ += count_jumps(before->second, *interpolated, guest.client.room().level.maze);
    }
    last_views_[me->id] = *interpolated;
}

void HitRegAudit::watch_shots(PlayerId id, const client::InterpolatedView& interpolated) {
    if (!interpolated.eye || !interpolated.view.self) {
        return;
    }
    const auto encounter = [&](const ShotName& shot) -> Encounter& {
        return encounters_[{id, shot, interpolated.view.self->safe_until}];
    };
    for (const client::Impact& impact : interpolated.impacts) {
        const ShotName shot{impact.owner, impact.fired_at};
        if (!impact.victim || impact.age > 0s) {
            continue;
        }
        if (impact.owner == id) {
            touches_.emplace(shot, Touch{*impact.victim, interpolated.now});
        } else {
            encounter(shot).touched = true;
        }
    }
    for (const client::Tracer& tracer : interpolated.tracers) {
        const glm::vec2 along = client::to_vec(direction(tracer.heading));
        if (tracer.owner != id &&
            glm::dot(tracer.position - interpolated.eye->position, along) > 0) {
            encounter({tracer.owner, tracer.fired_at}).passed = true;
        }
    }
}

int HitRegAudit::count_pop_ins(const client::InterpolatedView& before,
                               const client::InterpolatedView& now, const Maze& maze) const {
    // A respawn, on either side, is an appearance by the rules.
    const auto just_respawned = [&](Tick safe_until) {
        return now.now < safe_until - tuning::grace + Tick(1);
    };
    if (!now.eye || !now.view.self || just_respawned(now.view.self->safe_until)) {
        return 0;
    }
    const auto was_near = [&](Cell cell) {
        return std::ranges::any_of(before.view.avatars, [&](const Avatar& avatar) {
            return cell_at(avatar.position) == cell;
        });
    };
    const auto avatars = std::ranges::count_if(now.view.avatars, [&](const Avatar& avatar) {
        return client::find_avatar(before.view, avatar.id) == nullptr &&
               !(avatar.in_grace && just_respawned(safe_until_.at(index_of(avatar.id)))) &&
               on_screen(*now.eye, avatar.position, maze, before.view);
    });
    const auto walls = std::ranges::count_if(now.view.false_walls, [&](const FalseWall& wall) {
        return !client::has_false_wall(before.view, wall.cell) && !was_near(wall.cell) &&
               on_screen(*now.eye, centre_of(wall.cell), maze, before.view);
    });
    return static_cast<int>(avatars + walls);
}

void HitRegAudit::judge(NetFigures& figures, client::MatchTime until, Duration round_trip) const {
    // The longest from a touch on a screen to the server's verdict on it.
    const Duration verdict_within = round_trip + 250ms;
    int agreed = 0;
    int all_touches = 0;
    for (const auto& [shot, touch] : touches_) {
        if (shot.second < began_ || touch.at >= until) {
            continue;
        }
        // A shot that was rewound less than its shooter asked is named by a later moment.
        const auto own = hits_.lower_bound(shot);
        const bool counted = own != hits_.end() &&
                             own->first < ShotName(shot.first, shot.second + tuning::reload / 2) &&
                             own->second.victim == touch.victim;
        const bool another_was_first = std::ranges::any_of(hits_, [&](const auto& entry) {
            return entry.first.first != shot.first && entry.second.victim == touch.victim &&
                   entry.second.at > touch.at - tuning::grace + verdict_within &&
                   entry.second.at < touch.at + verdict_within;
        });
        ++all_touches;
        agreed += counted ? 1 : 0;
        figures.touches += counted || !another_was_first ? 1 : 0;
    }
    Subtick rewound{};
    for (const auto& [shot, rewind] : rewinds_) {
        rewound += rewind;
    }
    figures.shot_lag_ms =
        1000 * in_seconds(rewound) / static_cast<double>(std::max<std::size_t>(rewinds_.size(), 1));
    figures.hit_agreement_all = agreed / std::max<double>(all_touches, 1);
    int dodged = 0;
    int unwarned = 0;
    for (const auto& [shot, hit] : hits_) {
        const auto seen = encounters_.find({hit.victim, shot, hit.life});
        const Encounter encounter = seen != encounters_.end() ? seen->second : Encounter{};
        dodged += !encounter.touched && encounter.passed ? 1 : 0;
        unwarned += !encounter.touched && !encounter.passed ? 1 : 0;
    }
    figures.hits = static_cast<int>(hits_.size());
    figures.hit_agreement = agreed / std::max<double>(figures.touches, 1);
    figures.dodged_but_hit = dodged / std::max<double>(figures.hits, 1);
    figures.hit_before_arrival = unwarned / std::max<double>(figures.hits, 1);
}

} // namespace mazewars::bench
