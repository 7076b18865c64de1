#include "bots/memory.hpp"

#include "bots/places.hpp"
#include "mazewars/maze/sight.hpp"

#include <algorithm>

namespace mazewars::bots {
namespace {

/// An opponent who is back in view within this time needs no fresh reaction.
constexpr Tick opponent_kept = 1s;
/// An opponent out of view for this long has gone, and has not just flickered past a corner.
constexpr Tick lost_after{4};
constexpr Tick wall_kept = 4s;
constexpr Tick crowd_kept = 10s;

/// Beyond this an opponent is a speck in the fog, and a shot would be two seconds on its way.
constexpr Fixed eyesight = 24_fx;

Tick reaction_from_now(const Situation& situation) {
    const int usual = static_cast<int>(situation.traits.reaction.count());
    return situation.now + Tick(usual + situation.random.between(-usual / 4, usual / 4));
}

bool among(std::span<const PlayerId> players, PlayerId id) {
    return std::ranges::find(players, id) != players.end();
}

bool facing(const Avatar& avatar, Point point) {
    const Point ahead = direction(avatar.heading);
    const Point offset = point - avatar.position;
    return abs(dot(offset, right_of(ahead))) <= dot(offset, ahead);
}

/// The estimate of a velocity, once the thing is seen to have `moved` in the time `elapsed`.
Point smoothed(Point velocity, Point moved, Tick elapsed) {
    const auto ticks = static_cast<int>(elapsed.count());
    return ticks > 0 ? velocity + (moved * ticks_per_second / ticks - velocity) / 3 : velocity;
}

void follow(TrackedOpponent& opponent, const Avatar& avatar, Tick now) {
    opponent.velocity = smoothed(opponent.velocity, avatar.position - opponent.avatar.position,
                                 now - opponent.seen_at);
    opponent.avatar = avatar;
    opponent.seen_at = now;
}

} // namespace

/// The part of a View that a player would have before their eyes.
class Memory::Screen {
public:
    Screen(const Situation& situation_now, const View& whole_view)
        : situation(situation_now), view(whole_view), ahead_(direction(situation.body.heading)) {}

    /// Whether any of a thing of that half-width shows.
    [[nodiscard]] bool shows(Point point, Fixed half_width) const {
        const Point offset = point - situation.eye;
        if (abs(dot(offset, right_of(ahead_))) > dot(offset, ahead_) + half_width ||
            !within(offset, {}, eyesight)) {
            return false;
        }
        if (clear_to(point)) {
            return true;
        }
        const Point edge = right_of(unit(offset)) * half_width;
        return clear_to(point + edge) || clear_to(point - edge);
    }

    const Situation& situation;
    const View& view;

private:
    [[nodiscard]] bool clear_to(Point point) const {
        return unobstructed(situation.maze, view, situation.eye, point);
    }

    Point ahead_;
};

void Memory::update(const Situation& situation, const View& view, std::span<const PlayerId> allies,
                    const std::optional<EntityTarget>& named) {
    const Screen screen(situation, view);
    watch_opponents(screen, allies);
    watch_walls(screen, situation.now - updated_at_.value_or(situation.now));
    watch_shots(screen, allies);
    if (named) {
        watch_entity(screen, *named);
    }
    lose_track(screen);
    listen(situation, view);
    choose_target(situation);
    updated_at_ = situation.now;
}

void Memory::watch_opponents(const Screen& screen, std::span<const PlayerId> allies) {
    const Tick now = screen.situation.now;
    blocked_.clear();
    for (const Avatar& avatar : screen.view.avatars) {
        if (among(allies, avatar.id)) {
            if (hiding(avatar.form)) {
                blocked_.push_back(cell_at(avatar.position));
            }
            continue;
        }
        if (!screen.shows(avatar.position, radius_of(avatar.form) * 3 / 4)) {
            continue;
        }
        const auto known = std::ranges::find_if(opponents_, [&](const TrackedOpponent& opponent) {
            return opponent.avatar.id == avatar.id && opponent.avatar.life == avatar.life;
        });
        if (known != opponents_.end()) {
            follow(*known, avatar, now);
        } else {
            opponents_.push_back({avatar, {}, now, reaction_from_now(screen.situation)});
        }
    }
}

void Memory::watch_walls(const Screen& screen, Tick elapsed) {
    const Situation& situation = screen.situation;
    for (const auto& [cell, shimmers] : screen.view.false_walls) {
        const bool team_mate = std::ranges::find(blocked_, cell) != blocked_.end();
        if (team_mate || !screen.shows(centre_of(cell), 0.45_fx)) {
            continue;
        }
        auto wall = std::ranges::find(walls_, cell, &Wall::cell);
        if (wall == walls_.end()) {
            wall = walls_.insert(wall, {.cell = cell});
        }
        wall->seen_at = situation.now;
        const auto witnessed =
            std::ranges::find_if(opponents_, [&](const TrackedOpponent& opponent) {
                return opponent.avatar.form == BodyForm::Morphing &&
                       cell_at(opponent.avatar.position) == wall->cell;
            });
        // A wall across a way through is odder than a filled alcove, and a shimmer is odder still.
        const int oddness = (exits(situation.maze, cell) > 1 ? 2 : 1) * (shimmers ? 8 : 1);
        const int odds = situation.traits.suspicion * oddness * static_cast<int>(elapsed.count());
        if (!wall->doubted_from && witnessed != opponents_.end() &&
            situation.traits.suspicion > 0) {
            wall->doubted_from = witnessed->reacts_at;
        } else if (!wall->doubted_from && situation.random.chance(odds, 200 * ticks_per_second)) {
            wall->doubted_from = reaction_from_now(situation);
        }
    }
    std::erase_if(walls_, [&](const Wall& wall) {
        return wall.seen_at + wall_kept < situation.now ||
               (wall.seen_at < situation.now && screen.shows(centre_of(wall.cell), {}));
    });
    for (const Wall& wall : walls_) {
        if (!wall.doubted_from) {
            blocked_.push_back(wall.cell);
        }
    }
}

void Memory::watch_shots(const Screen& screen, std::span<const PlayerId> allies) {
    const Situation& situation = screen.situation;
    incoming_.clear();
    for (const Shot& shot : screen.view.shots) {
        const Point position = position_at(shot, situation.now);
        const Point along = direction(shot.heading);
        const Point offset = situation.body.position - position;
        const bool coming_near =
            dot(offset, along) > 0_fx && abs(dot(offset, right_of(along))) < 0.75_fx;
        if (!coming_near || shot.struck_at || among(allies, shot.owner) ||
            !screen.shows(position, {}) || !in_sight(situation.maze, shot.origin, position)) {
            continue;
        }
        auto tracer = std::ranges::find_if(tracers_, [&](const Tracer& each) {
            return each.owner == shot.owner && each.fired_at == shot.fired_at;
        });
        if (tracer == tracers_.end()) {
            tracer = tracers_.insert(tracer, {.owner = shot.owner, .fired_at = shot.fired_at});
            if (situation.chance(situation.traits.footwork)) {
                tracer->reacts_at = reaction_from_now(situation);
            }
        }
        tracer->seen_at = situation.now;
        if (tracer->reacts_at && tracer->reacts_at <= situation.now) {
            incoming_.push_back({position, along});
        }
    }
    std::erase_if(tracers_,
                  [&](const Tracer& tracer) { return tracer.seen_at + 1s < situation.now; });
}

/// It need not be ahead, since a player's map shows entities all round.
void Memory::watch_entity(const Screen& screen, const EntityTarget& named) {
    const Situation& situation = screen.situation;
    const auto entity = std::ranges::lower_bound(screen.view.entities, named.id, {}, &Entity::id);
    if (entity == screen.view.entities.end() || entity->id != named.id ||
        !within(situation.body.position, entity->position, eyesight) ||
        !in_sight(situation.maze, situation.body.position, entity->position)) {
        return;
    }
    // Going from one to the next in a fight takes no fresh reaction.
    const bool fighting = entity_ && situation.now <= entity_->seen_at + opponent_kept;
    const Tick reacts_at = fighting ? entity_->reacts_at : reaction_from_now(situation);
    Point velocity;
    if (fighting && entity_->id == named.id) {
        velocity = smoothed(entity_->target.velocity, entity->position - entity_->target.position,
                            situation.now - entity_->seen_at);
    }
    entity_ = {named.id,
               {entity->position, velocity, named.threatening, named.range},
               situation.now,
               reacts_at};
}

void Memory::lose_track(const Screen& screen) {
    const Tick now = screen.situation.now;
    const Tick before = updated_at_.value_or(now);
    lost_.reset();
    std::erase_if(opponents_, [&](const TrackedOpponent& opponent) {
        if (opponent.seen_at == now) {
            return false;
        }
        // One who vanishes from plain view has been hit, or is now a wall: there is nobody to
        // chase.
        const Point expected = opponent.avatar.position + opponent.velocity / 10;
        if (opponent.seen_at == before && screen.shows(opponent.avatar.position, {}) &&
            screen.shows(expected, {})) {
            return true;
        }
        const Tick missed_at = std::max(opponent.seen_at + lost_after, opponent.reacts_at);
        if (before < missed_at && missed_at <= now && !opponent.avatar.in_grace) {
            lost_ = opponent;
        }
        return opponent.seen_at + opponent_kept < now;
    });
}

void Memory::listen(const Situation& situation, const View& view) {
    noise_.reset();
    if (heard_ && sinks_in_at_ <= situation.now) {
        noise_ = std::exchange(heard_, std::nullopt);
    }
    // A shot that is fresh, from out of sight, with nobody about.
    if (!view.blips.empty() && updated_at_ && view.blips.back().at > updated_at_ &&
        opponents_.empty() &&
        !in_sight(situation.maze, situation.eye, centre_of(view.blips.back().cell))) {
        crowded_until_ = situation.now + crowd_kept;
    }
    if (heard_) {
        return;
    }
    if (!view.blips.empty() && view.blips.back().at > last_blip_at_) {
        last_blip_at_ = view.blips.back().at;
        heard_ = {Noise::Kind::Gunfire, view.blips.back().cell};
    } else if (!view.footsteps.empty()) {
        const Footsteps steps = std::ranges::max(view.footsteps, {}, &Footsteps::loudness);
        // The middle of the ring that its loudness stands for.
        const Fixed distance =
            Fixed::ratio(tuning::footsteps_carry * (2 * (Footsteps::loudest - steps.loudness) + 1),
                         2 * Footsteps::loudest);
        const Point way =
            direction(Angle::units(steps.bearing * Angle::turn / Footsteps::bearings));
        heard_ = {Noise::Kind::Footsteps, cell_at(centre_of(situation.here()) + way * distance)};
    } else {
        return;
    }
    sinks_in_at_ = reaction_from_now(situation);
}

void Memory::choose_target(const Situation& situation) {
    const Point eye = situation.eye;
    // The nearest, counting one who looks away as further and the present target as nearer.
    std::optional<Target> best;
    std::int64_t best_cost = 0;
    const auto consider = [&](const Target& target) {
        const bool kept = target_ && within(target_->position, target.position, 0.5_fx);
        const std::int64_t cost =
            length_squared(target.position - eye) * (target.threatening ? 1 : 2) * (kept ? 1 : 3);
        if (!best || cost < best_cost) {
            best = target;
            best_cost = cost;
        }
    };
    threats_ = 0;
    for (const auto& [avatar, velocity, seen_at, reacts_at] : opponents_) {
        if (seen_at != situation.now || situation.now < reacts_at) {
            continue;
        }
        const bool threatening = facing(avatar, eye);
        if (threatening && (threats_++ == 0 || length_squared(avatar.position - eye) <
                                                   length_squared(nearest_threat_ - eye))) {
            nearest_threat_ = avatar.position;
        }
        if (!avatar.in_grace) {
            consider({avatar.position, velocity, threatening});
        }
    }
    for (const Wall& wall : walls_) {
        if (wall.seen_at == situation.now && wall.doubted_from &&
            wall.doubted_from <= situation.now) {
            consider({.position = centre_of(wall.cell), .threatening = true});
        }
    }
    if (entity_ && entity_->seen_at == situation.now && entity_->reacts_at <= situation.now &&
        (!best || entity_->target.threatening)) {
        consider(entity_->target);
    }
    target_ = best;
}

} // namespace mazewars::bots
