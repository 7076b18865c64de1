#include "mazewars/hud/shatters.hpp"

#include "mazewars/hud/appearance.hpp"

#include <algorithm>

namespace mazewars::hud {
namespace {

constexpr std::size_t crowds_kept = 12;
constexpr std::size_t most_shatters = 16;

/// The way that the shooter's shot was flying past `place`, if the View has it.
glm::vec2 push_of(const Hit& hit, Point place, const View& view) {
    for (const Shot& shot : view.shots) {
        const Point way = direction(shot.heading);
        if (shot.owner == hit.shooter && abs(dot(place - shot.origin, right_of(way))) < 0.5_fx) {
            return client::to_vec(way);
        }
    }
    return {};
}

} // namespace

std::optional<Avatar> Shatters::last_seen(const Hit& hit, const HudFrame& frame) const {
    const auto crowd = std::find_if(crowds_.rbegin(), crowds_.rend(),
                                    [&](const Crowd& one) { return one.at < hit.at; });
    if (crowd != crowds_.rend()) {
        const auto avatar = std::ranges::find(crowd->avatars, hit.victim, &Avatar::id);
        if (avatar != crowd->avatars.end()) {
            return *avatar;
        }
    }
    // An opponent in disguise was never an avatar: only a wall at which the shot ended.
    for (const client::Impact& impact : frame.interpolated.impacts) {
        for (const FalseWall& wall : frame.interpolated.view.false_walls) {
            if (impact.owner == hit.shooter && !impact.on_wall &&
                within(client::to_point(impact.position), centre_of(wall.cell), 0.75_fx)) {
                return Avatar{.role = Role::Cube, .position = centre_of(wall.cell)};
            }
        }
    }
    return std::nullopt;
}

void Shatters::follow(const HudFrame& frame, std::span<const Hit> hits,
                      std::vector<audio::Cue>& cues) {
    const View& view = frame.interpolated.view;
    if (crowds_.empty() || crowds_.back().at != view.now) {
        crowds_.push_back({.at = view.now});
    }
    crowds_.back().avatars = view.avatars;
    if (crowds_.size() > crowds_kept) {
        crowds_.pop_front();
    }
    for (const Hit& hit : hits) {
        const std::optional<Avatar> avatar = last_seen(hit, frame);
        if (!avatar || !frame.subject || hit.victim == frame.subject->id) {
            continue;
        }
        victims_.push_back({hit,
                            frame.interpolated.now,
                            {{.shape = card_of(avatar->role).shape,
                              .position = client::to_vec(avatar->position),
                              .heading = avatar->heading.to_radians(),
                              .radius = radius_of(avatar->form).to_float(),
                              .colour = member_colour(hit.victim, hit.victim_team, *frame.room)},
                             push_of(hit, avatar->position, view)}});
        cues.push_back(audio::placed(audio::Sound::Shatter, avatar->position, listener_in(frame),
                                     frame.maze()));
    }
    while (victims_.size() > most_shatters ||
           (!victims_.empty() &&
            seconds_of(frame.interpolated.now - victims_.front().since) > render::Shatter::lasts)) {
        victims_.pop_front();
    }
}

void Shatters::stage(const HudFrame& frame, render::Scene& scene) const {
    for (const Victim& victim : victims_) {
        scene.shatters.push_back(victim.shatter);
        scene.shatters.back().age = seconds_of(frame.interpolated.now - victim.since);
    }
}

bool Shatters::replaces(PlayerId id, const HudFrame& frame) const {
    return frame.room->match_rules.respawn &&
           std::ranges::any_of(victims_, [&](const Victim& victim) {
               return victim.hit.victim == id && frame.interpolated.now < victim.hit.at;
           });
}

} // namespace mazewars::hud
