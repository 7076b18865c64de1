#include "client/tracers.hpp"

#include "client/flight_path.hpp"
#include "client/interpolation.hpp"
#include "mazewars/maze/sight.hpp"

#include <algorithm>
#include <utility>

namespace mazewars::client {
namespace {

/// More than 128 players can have in the air: it bounds what a hostile server can make us keep.
constexpr std::size_t max_tracked_shots = 2048;

/// One of the others' shots starts at most this far behind, and goes this much faster to catch up.
constexpr MatchTime longest_chase = 450ms;
constexpr double chase_pace = 3;

constexpr auto shot_name = [](const Shot& shot) { return std::pair(shot.owner, shot.fired_at); };

/// When a shot that flies from `from` to `to` touches a body that moves from `was` to `is`.
std::optional<MatchTime> touch_time(const Shot& shot, MatchTime from, MatchTime to, Point was,
                                    Point is, Fixed radius) {
    // Further than a stride, it was a respawn.
    const Point start = within(was, is, 1_fx) ? was : is;
    const auto share = first_touch(point_at(shot, from) - start, point_at(shot, to) - is,
                                   radius + tuning::shot_radius);
    return share ? std::optional(from + (to - from) * share->to_float()) : std::nullopt;
}

/// A false wall with an avatar in it is a team-mate.
bool hides_opponent(const View& view, Cell cell) {
    return has_false_wall(view, cell) &&
           std::ranges::none_of(view.avatars, [&](const Avatar& avatar) {
               return avatar.form == BodyForm::Disguised && cell_at(avatar.position) == cell;
           });
}

/// Whether two Shots are one bounce, as predicted from a rounded heading and as the server has it.
bool same_bounce(const Shot& a, const Shot& b) {
    return a.rebound && b.rebound && a.owner == b.owner && a.bounces == b.bounces &&
           std::chrono::abs(a.fired_at - b.fired_at) < Tick(4) &&
           within(a.origin, b.origin, 1.5_fx);
}

bool threatens(const Shot& shot, const LocalHitbox& player,
               const std::array<Team, max_members>& teams) {
    constexpr Fixed shell_reach = tuning::shell_speed * static_cast<int>(tuning::shell_lasts / 1s);
    return player.position && shot.owner != player.id &&
           !allied(teams.at(index_of(shot.owner)), teams.at(index_of(player.id))) &&
           (!shot.shell || within(shot.origin, *player.position, shell_reach));
}

} // namespace

void Tracers::add_own(const Shot& shot) {
    shots_.push_back({.shot = shot, .meets_wall = wall_time(shot, *maze_), .own = true});
}

void Tracers::withdraw_own(Tick hit) {
    std::erase_if(shots_, [&](const TrackedShot& tracked) {
        return tracked.own && tracked.follows.value_or(tracked.shot.fired_at) >= hit;
    });
}

void Tracers::learn(const View& view) {
    std::vector<bool> known(view.shots.size());
    for (TrackedShot& tracked : shots_) {
        const auto told =
            std::ranges::equal_range(view.shots, shot_name(tracked.shot), {}, shot_name);
        tracked.in_snapshot = !tracked.own && !tracked.follows && !told.empty();
        if (tracked.in_snapshot || (tracked.own && !told.empty() && !told.front().shell)) {
            tracked.shot.struck_at = told.front().struck_at;
            known[told.begin() - view.shots.begin()] = true;
        }
    }
    for (std::size_t place = 0; place < known.size(); ++place) {
        if (const Shot& shot = view.shots[place];
            !known[place] && (shot.owner != player_ || shot.shell) && !confirm_rebound(shot) &&
            shots_.size() < max_tracked_shots) {
            shots_.push_back(
                {.shot = shot, .meets_wall = wall_time(shot, *maze_), .in_snapshot = true});
        }
    }
    // A shot that struck someone never reached its wall.
    std::erase_if(shots_, [&](const TrackedShot& tracked) {
        if (!tracked.follows || tracked.own) {
            return false;
        }
        const auto before = std::ranges::equal_range(
            view.shots, std::pair(tracked.shot.owner, *tracked.follows), {}, shot_name);
        return !before.empty() && before.front().struck_at;
    });
}

bool Tracers::confirm_rebound(const Shot& shot) {
    const auto guess = std::ranges::find_if(shots_, [&](const TrackedShot& tracked) {
        return tracked.follows && !tracked.own && same_bounce(tracked.shot, shot);
    });
    if (guess == shots_.end()) {
        return false;
    }
    const std::optional<Subtick> chain = std::exchange(guess->follows, std::nullopt);
    guess->shot = shot;
    guess->meets_wall = wall_time(shot, *maze_);
    guess->in_snapshot = true;
    for (TrackedShot& later : shots_) {
        if (later.shot.owner == shot.owner && later.follows == chain &&
            later.shot.bounces < shot.bounces) {
            later.follows = shot.fired_at;
        }
    }
    return true;
}

std::optional<Tracers::TrackedShot> Tracers::predict_rebound(const TrackedShot& tracked) const {
    const std::optional<Shot> next =
        tracked.impact && tracked.impact->on_wall ? rebound_of(tracked.shot, *maze_) : std::nullopt;
    if (!next || shots_.size() >= max_tracked_shots ||
        std::ranges::any_of(
            shots_, [&](const TrackedShot& other) { return same_bounce(other.shot, *next); })) {
        return std::nullopt;
    }
    return TrackedShot{.shot = *next,
                       .meets_wall = wall_time(*next, *maze_),
                       .own = tracked.own,
                       .follows = tracked.follows.value_or(tracked.shot.fired_at)};
}

void Tracers::advance(InterpolatedView& interpolated, const LocalHitbox& player,
                      const std::array<Team, max_members>& teams) {
    const MatchTime elapsed =
        std::max(interpolated.now - then_.value_or(interpolated.now), MatchTime{});
    interpolated.view.shots.clear();
    interpolated.tracers.clear();
    interpolated.impacts.clear();
    // By place, since a rebound is added on the way and flies in the same frame.
    for (std::size_t place = 0; place < shots_.size(); ++place) {
        TrackedShot& tracked = shots_[place];
        const Shot& shot = tracked.shot;
        const bool flying = !tracked.impact;
        // A shot that is drawn late may be heard to have bounced before it is seen to.
        const auto leads_to_it = [&](const TrackedShot& leg) {
            return !leg.impact && leg.shot.owner == shot.owner && leg.shot.bounces > shot.bounces &&
                   leg.shot.fired_at < shot.fired_at &&
                   std::chrono::abs(leg.meets_wall - shot.fired_at) < Tick(4);
        };
        if (tracked.impact) {
            tracked.impact->age += elapsed;
        } else if (tracked.own) {
            const MatchTime from = tracked.drawn_to.value_or(shot.fired_at);
            fly_own(tracked, interpolated, teams);
            stop_at_entities(tracked, from, interpolated.view, player.side);
        } else if ((shot.shell && interpolated.now < shot.fired_at &&
                    !threatens(shot, player, teams)) ||
                   (shot.rebound && std::ranges::any_of(shots_, leads_to_it))) {
            continue;
        } else {
            fly_other(tracked, interpolated, elapsed, player, !threatens(shot, player, teams));
        }
        interpolated.view.shots.push_back(tracked.shot);
        if (!tracked.impact) {
            interpolated.tracers.push_back(
                tracer_at(tracked.shot, tracked.drawn_to.value_or(interpolated.now)));
        } else if (tracked.impact->age < Impact::lasts) {
            interpolated.impacts.push_back(*tracked.impact);
        }
        if (const auto rebound = flying ? predict_rebound(tracked) : std::nullopt) {
            shots_.push_back(*rebound);
        }
    }
    std::ranges::sort(interpolated.view.shots, {}, shot_name);
    std::erase_if(shots_, [](const TrackedShot& tracked) {
        return !tracked.in_snapshot && tracked.impact && tracked.impact->age >= Impact::lasts;
    });
    then_ = interpolated.now;
    others_then_.avatars = interpolated.view.avatars;
    player_then_ = player.position;
}

void Tracers::fly_own(TrackedShot& tracked, const InterpolatedView& interpolated,
                      const std::array<Team, max_members>& teams) const {
    const Shot& shot = tracked.shot;
    const MatchTime from = tracked.drawn_to.value_or(shot.fired_at);
    const MatchTime end = tracked.meets_wall;
    MatchTime to = std::min(std::max(interpolated.now, from), end);
    if (to >= end) {
        tracked.impact = impact_at(shot, to, true);
    }
    const auto false_wall = trace(point_at(shot, from), point_at(shot, to), [&](Cell cell) {
        return hides_opponent(interpolated.view, cell);
    });
    if (false_wall) {
        to = shot.fired_at + MatchTime((length(*false_wall - shot.origin) / shot.speed).to_float());
        tracked.impact = impact_at(shot, to, false);
    }
    tracked.drawn_to = to;
    const auto meet = [&](const Avatar& avatar, Point was) {
        if (avatar.in_grace ||
            allied(teams.at(index_of(avatar.id)), teams.at(index_of(shot.owner)))) {
            return;
        }
        const auto touch = touch_time(shot, from, to, was, avatar.position, radius_of(avatar.form));
        if (touch && touch <= tracked.drawn_to) {
            tracked.drawn_to = touch;
            tracked.impact = impact_at(shot, *touch, false);
            tracked.impact->victim = avatar.id;
        }
    };
    for (const Avatar& avatar : interpolated.view.avatars) {
        const Avatar* before = find_avatar(others_then_, avatar.id);
        meet(avatar, (before != nullptr ? *before : avatar).position);
    }
    if (!shot.struck_at) {
        return;
    }
    // Its victim may have been taken away since the last frame.
    for (const Avatar& avatar : others_then_.avatars) {
        const Avatar* still = find_avatar(interpolated.view, avatar.id);
        if (still == nullptr || still->in_grace) {
            meet(avatar, avatar.position);
        }
    }
    // What grazed on the server may just miss here, and must not fly on to someone else.
    if (tracked.impact ? tracked.impact->on_wall : to >= *shot.struck_at + Step(1)) {
        tracked.drawn_to = *shot.struck_at;
        tracked.impact = impact_at(shot, *shot.struck_at, false);
    }
}

void Tracers::stop_at_entities(TrackedShot& tracked, MatchTime from, const View& view,
                               Side side) const {
    for (const Entity& entity : view.entities) {
        const Fixed radius = radius_of(entity, mode_);
        if (radius == 0_fx || entity.side == side) {
            continue;
        }
        if (const auto touch = touch_time(tracked.shot, from, tracked.drawn_to.value_or(from),
                                          entity.position, entity.position, radius)) {
            tracked.drawn_to = touch;
            tracked.impact = impact_at(tracked.shot, *touch, false);
            tracked.impact->struck = entity.id;
        }
    }
}

void Tracers::fly_other(TrackedShot& tracked, const InterpolatedView& interpolated,
                        MatchTime elapsed, const LocalHitbox& player, bool harmless) const {
    const Shot& shot = tracked.shot;
    const MatchTime now = shot.shell && harmless ? interpolated.now : player.now;
    const MatchTime end = end_of(shot, tracked.meets_wall);
    const MatchTime from = std::min(
        tracked.drawn_to.value_or(std::max<MatchTime>(shot.fired_at, now - longest_chase)), end);
    const MatchTime to = std::clamp(std::min(from + elapsed * chase_pace, now), from, end);
    tracked.drawn_to = to;
    const auto touch = player.position && !harmless
                           ? touch_time(shot, from, to, player_then_.value_or(*player.position),
                                        *player.position, player.radius)
                           : std::nullopt;
    if (touch) {
        tracked.impact = impact_at(shot, *touch, false);
        tracked.impact->victim = player.id;
    } else if (to >= end) {
        tracked.impact = final_impact(shot, end, interpolated.view, mode_);
    }
}

} // namespace mazewars::client
