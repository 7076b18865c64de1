#include "hud_scenery_sounds.hpp"

#include <algorithm>

namespace mazewars::modes::siege {

void BattleSounds::release(const hud::HudFrame& frame, bool silent, std::vector<audio::Cue>& cues) {
    using audio::Sound;
    // What comes into sight later than this happened too long ago to be heard now.
    constexpr client::MatchTime fresh_for = 400ms;
    const client::InterpolatedView& shown = frame.interpolated;
    std::vector<ShotEvent> events;
    const auto hear_once = [&](ShotEvent event, Sound sound, Point source) {
        events.push_back(event);
        if (!std::ranges::binary_search(heard_, event)) {
            add(sound, source);
        }
    };
    for (const Shot& shot : shown.view.shots) {
        const client::MatchTime age = shown.now - shot.fired_at;
        if (shot.shell && age >= 0s && age < fresh_for) {
            hear_once({shot.owner, shot.fired_at, false}, Sound::Cannon, shot.origin);
        }
    }
    for (const client::Impact& impact : shown.impacts) {
        if ((impact.shell || impact.struck) && impact.age < fresh_for) {
            const Sound sound = impact.struck   ? Sound::ArmourStruck
                                : impact.victim ? Sound::Impact
                                                : Sound::ShellOnWall;
            hear_once({impact.owner, impact.fired_at, true}, sound,
                      client::to_point(impact.position));
        }
    }
    std::ranges::sort(events);
    heard_ = std::move(events);

    if (!silent) {
        const audio::AudioListener listener = hud::listener_in(frame);
        for (const auto& [sound, source] : sources_) {
            limiter_.offer(audio::placed(sound, source, listener, frame.maze()));
        }
        limiter_.release(frame.now, cues);
    }
    sources_.clear();
}

} // namespace mazewars::modes::siege
