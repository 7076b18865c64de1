#include "mazewars/audio/ear.hpp"

#include "audio/pickup_sounds.hpp"
#include "mazewars/maze/paths.hpp"
#include "mazewars/maze/sight.hpp"

#include <algorithm>
#include <cmath>

namespace mazewars::audio {
namespace {

constexpr Fixed stride = 1.1_fx;
/// How often a walker takes a stride.
constexpr Tick pace{11};
constexpr Fixed near_miss = 0.9_fx;
/// Time that moves further than this in one frame has jumped.
constexpr Tick longest_frame = 1s;
/// A client's clock may be set back a little.
constexpr Tick longest_setback{3};
/// A shot that comes into sight later than this was fired too long ago to be heard now.
constexpr Tick gunshot_fresh_for{12};
constexpr float too_faint = 0.02F;

/// In cells. A shot is still plain at the edge of earshot, where it leaves a blip.
float reach_of(Sound sound) {
    const float earshot = tuning::earshot.to_float();
    switch (sound) {
    case Sound::FactoryExplosion: return 5 * earshot;
    case Sound::Shot:
    case Sound::AmbushShot:
    case Sound::ShieldBroken:
    case Sound::Cannon:
    case Sound::TankExplosion: return 2 * earshot;
    case Sound::Impact:
    case Sound::Shatter:
    case Sound::Ricochet:
    case Sound::ArmourStruck: return 1.2F * earshot;
    default: return 0.7F * earshot;
    }
}

/// The closer the view, the louder. Walls dull nothing, and being off the screen does.
Cue from_overhead(Sound sound, Point offset, float span) {
    const float distance = std::hypot(offset.x.to_float(), offset.y.to_float());
    const float beyond = std::min(std::max(distance - span, 0.F) / (reach_of(sound) / 2), 1.F);
    const float off_centre = std::min(distance / span, 1.F);
    return {sound, std::clamp(12 / span, 0.35F, 0.9F) * (1 - 0.4F * off_centre) * (1 - beyond),
            std::clamp(offset.x.to_float() / span, -1.F, 1.F), std::min(3 * beyond, 1.F)};
}

/// What comes from behind is a little duller, which is all that tells it from what is ahead.
Cue from_bearing(Cue cue, Angle bearing, const AudioListener& listener) {
    const Point way = direction(bearing - listener.heading);
    cue.pan = way.y.to_float();
    cue.muffle = std::min(1.F, cue.muffle + 0.3F * std::max(0.F, -way.x.to_float()));
    return cue;
}

bool in_the_maze(const AudioListener& listener) {
    return listener.id && listener.span == 0;
}

bool passed(auto moment, const View& before, const View& now) {
    return before.now < moment && moment <= now.now;
}

const Shot* same_shot_in(const View& view, const Shot& shot) {
    const auto found = std::find_if(view.shots.begin(), view.shots.end(), [&](const Shot& other) {
        return other.owner == shot.owner && other.fired_at == shot.fired_at && !other.shell;
    });
    return found == view.shots.end() ? nullptr : &*found;
}

std::optional<Sound> sound_of_change(BodyForm from, BodyForm to) {
    if (from == to || to == BodyForm::Disguised) {
        return std::nullopt;
    }
    if (to == BodyForm::Plain) {
        return from == BodyForm::Shrunk ? Sound::Grow : Sound::Reveal;
    }
    return to == BodyForm::Shrunk ? Sound::Shrink : Sound::Disguise;
}

/// Adds a move to `walked`, and says whether a foot came down.
bool takes_a_step(Fixed& walked, Point from, Point to, BodyForm form) {
    walked += form == BodyForm::Plain ? length(to - from) : Fixed{};
    if (walked < stride) {
        return false;
    }
    walked.raw %= stride.raw;
    return true;
}

void hear_clock(const View& before, const View& now, std::vector<Cue>& cues) {
    for (Tick beat = -tuning::countdown; beat <= Tick{}; beat += 1s) {
        if (passed(beat, before, now)) {
            cues.push_back({beat == Tick{} ? Sound::Go : Sound::Countdown});
        }
    }
}

void hear_flight(const Shot& shot, const View& before, const Moment& moment,
                 std::vector<Cue>& cues) {
    const Maze& maze = moment.maze;
    const View& view = moment.view;
    const AudioListener& listener = moment.listener;
    const Shot* earlier = same_shot_in(before, shot);
    if (shot.struck_at) {
        // A strike may be told before its time is drawn, or after.
        const bool heard =
            earlier != nullptr && earlier->struck_at && *earlier->struck_at <= before.now;
        if (!heard && *shot.struck_at <= view.now &&
            view.now - *shot.struck_at < gunshot_fresh_for) {
            cues.push_back(
                placed(Sound::Impact, position_at(shot, *shot.struck_at), listener, maze));
        }
        return;
    }
    if (view.now == before.now) {
        return;
    }
    const Subtick end = wall_time(shot, maze);
    const Point way = direction(shot.heading);
    if (passed(end, before, view)) {
        // A little short of the wall, or the wall would muffle it.
        cues.push_back(placed(shot.bounces > 0 ? Sound::Ricochet : Sound::ShotOnWall,
                              position_at(shot, end) - way * 0.1_fx, listener, maze));
    }
    const auto still_to_come = [&](Tick tick) {
        const Subtick at = std::max(shot.fired_at, std::min<Subtick>(tick, end));
        return dot(listener.position - position_at(shot, at), way) > Fixed{};
    };
    const Point closest = shot.origin + way * dot(listener.position - shot.origin, way);
    if (shot.owner != listener.id && in_the_maze(listener) && still_to_come(before.now) &&
        !still_to_come(view.now) && within(closest, listener.position, near_miss)) {
        cues.push_back(placed(Sound::ShotPassing, closest, listener, maze));
    }
}

void hear_unseen_steps(const View& before, const Moment& moment, std::vector<Cue>& cues) {
    for (const Footsteps steps : moment.view.footsteps) {
        // Each bearing keeps its own time, so that two walkers do not march in step.
        const Tick offset = tuning::countdown + Tick(4 * steps.bearing);
        if ((moment.view.now + offset) / pace != (before.now + offset) / pace) {
            const float loudness = static_cast<float>(steps.loudness) / Footsteps::loudest;
            cues.push_back(from_bearing(
                {Sound::OtherFootstep, 0.2F + 0.6F * loudness, 0, 0.45F},
                Angle::units(steps.bearing * Angle::turn / Footsteps::bearings), moment.listener));
        }
    }
}

void hear_self(const View& earlier, const View& view, Fixed& walked, std::vector<Cue>& cues) {
    if (!earlier.self || !view.self || earlier.self->life != view.self->life) {
        return;
    }
    const Body& before = earlier.self->body;
    const Body& body = view.self->body;
    if (const auto sound = sound_of_change(before.form, body.form)) {
        cues.push_back({*sound});
    }
    if (takes_a_step(walked, before.position, body.position, body.form)) {
        cues.push_back({Sound::Footstep});
    }
    if (before.spent > 0 && body.spent == 0 && body.form == BodyForm::Plain) {
        cues.push_back({Sound::AbilityReady});
    }
    if (view.self->safe_until > Tick{} && passed(view.self->safe_until, earlier, view)) {
        cues.push_back({Sound::GraceOver});
    }
}

void keep_the_loudest(std::vector<Cue>& cues) {
    std::erase_if(cues, [](const Cue& cue) { return cue.gain < too_faint; });
    std::stable_sort(cues.begin(), cues.end(),
                     [](const Cue& a, const Cue& b) { return a.gain > b.gain; });
    cues.resize(std::min(cues.size(), Ear::max_cues_per_frame));
}

} // namespace

Cue placed(Sound sound, Point source, const AudioListener& listener, const Maze& maze) {
    if (listener.span > 0) {
        return from_overhead(sound, source - listener.position, listener.span);
    }
    if (!listener.id) {
        return {sound, 0.3F, 2 * source.x.to_float() / static_cast<float>(maze.width()) - 1};
    }
    const Point offset = source - listener.position;
    const float distance = length(offset).to_float();
    if (distance >= reach_of(sound)) {
        return {sound, 0};
    }
    // One wall does most of the dulling.
    const auto walls = static_cast<float>(walls_between(maze, listener.position, source));
    const float walled = 1 - std::pow(0.45F, walls);
    const float near = (1 - distance / reach_of(sound)) / (1 + 0.07F * distance);
    Cue cue =
        from_bearing({sound, near * (1 - 0.35F * walled), 0, walled}, bearing(offset), listener);
    // What is on top of the listener has no side.
    cue.pan *= std::min(1.F, 2 * distance);
    return cue;
}

std::vector<Cue> Ear::hear(const Moment& moment) {
    const View& view = moment.view;
    std::vector<Cue> cues;
    if (!before_ && view.now + tuning::countdown < longest_frame / 2) {
        cues.push_back({Sound::Countdown});
    }
    const bool follows_on = before_ && view.now - before_->now <= longest_frame &&
                            before_->now - view.now <= longest_setback;
    if (!follows_on) {
        before_ = view;
        unmatched_.clear();
        return cues;
    }
    hear_clock(*before_, view, cues);
    for (const Hit& hit : moment.hits) {
        if ((hit.shooter == moment.listener.id && !hit.shell) || hit.victim == moment.listener.id) {
            cues.push_back({hit.victim == moment.listener.id ? Sound::Hurt : Sound::Scored});
        }
    }
    hear_self(*before_, view, own_stride_, cues);
    hear_gunfire(moment, cues);
    hear_pickups(*before_, moment, cues);
    if (in_the_maze(moment.listener)) {
        hear_players(moment, cues);
        hear_unseen_steps(*before_, moment, cues);
    }
    keep_the_loudest(cues);

    const Tick heard_until = std::max(before_->now, view.now);
    before_ = view;
    before_->now = heard_until;
    return cues;
}

bool Ear::is_news(Gunshot gunshot) {
    const auto match =
        std::find_if(unmatched_.begin(), unmatched_.end(), [&](const Gunshot& other) {
            return other.seen != gunshot.seen && grid_distance(other.cell, gunshot.cell) <= 1 &&
                   std::chrono::abs(other.at - gunshot.at) < gunshot_fresh_for;
        });
    if (match != unmatched_.end()) {
        unmatched_.erase(match);
        return false;
    }
    unmatched_.push_back(gunshot);
    return true;
}

void Ear::hear_gunfire(const Moment& moment, std::vector<Cue>& cues) {
    const Maze& maze = moment.maze;
    const View& view = moment.view;
    const AudioListener& listener = moment.listener;
    const Tick stale = view.now - gunshot_fresh_for;
    std::erase_if(unmatched_,
                  [&](const Gunshot& old) { return old.at < stale - gunshot_fresh_for; });
    for (const Shot& shot : view.shots) {
        if (shot.shell) {
            continue;
        }
        if (!shot.rebound && same_shot_in(*before_, shot) == nullptr && shot.fired_at > stale) {
            const Sound sound = shot.ambush ? Sound::AmbushShot : Sound::Shot;
            const bool own = shot.owner == listener.id;
            // A player gets no blips of their own shots, but one who follows them may.
            if ((own && view.self) ||
                is_news({std::chrono::floor<Tick>(shot.fired_at), cell_at(shot.origin), true})) {
                cues.push_back(own ? Cue{sound} : placed(sound, shot.origin, listener, maze));
            }
        }
        hear_flight(shot, *before_, moment, cues);
    }
    for (const Blip blip : view.blips) {
        const bool known =
            std::find(before_->blips.begin(), before_->blips.end(), blip) != before_->blips.end();
        if (!known && blip.at > stale && is_news({blip.at, blip.cell, false})) {
            cues.push_back(placed(Sound::Shot, centre_of(blip.cell), listener, maze));
        }
    }
}

void Ear::hear_players(const Moment& moment, std::vector<Cue>& cues) {
    const AudioListener& listener = moment.listener;
    for (const Avatar& avatar : moment.view.avatars) {
        const auto before =
            std::find_if(before_->avatars.begin(), before_->avatars.end(),
                         [&](const Avatar& other) { return other.id == avatar.id; });
        const bool followed = avatar.id == listener.id;
        std::optional<Sound> change;
        if (before == before_->avatars.end()) {
            const auto& walls = before_->false_walls;
            const bool was_a_wall = std::any_of(walls.begin(), walls.end(), [&](FalseWall wall) {
                return wall.cell == cell_at(avatar.position);
            });
            change = was_a_wall ? sound_of_change(BodyForm::Disguised, avatar.form) : std::nullopt;
        } else if (before->life == avatar.life) {
            change = sound_of_change(before->form, avatar.form);
            if (takes_a_step(strides_.at(index_of(avatar.id)), before->position, avatar.position,
                             avatar.form)) {
                cues.push_back(followed ? Cue{Sound::Footstep}
                                        : placed(Sound::OtherFootstep, avatar.position, listener,
                                                 moment.maze));
            }
        }
        // An ability gives away nobody who could not be seen anyway.
        if (change && in_sight(moment.maze, listener.position, avatar.position)) {
            cues.push_back(followed ? Cue{*change}
                                    : placed(*change, avatar.position, listener, moment.maze));
        }
    }
}

} // namespace mazewars::audio
