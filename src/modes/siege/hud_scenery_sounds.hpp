#pragma once

#include "mazewars/audio/voice_limiter.hpp"
#include "mazewars/hud/hud_frame.hpp"

#include <tuple>

namespace mazewars::modes::siege {

/// The noise of a battle, from where the frame is seen.
class BattleSounds {
public:
    /// For the frame that `release` is next called with.
    void add(audio::Sound sound, Point source) { sources_.emplace_back(sound, source); }

    /// Adds the frame's guns and the ends of its shots, and cues as much as the ear can take.
    void release(const hud::HudFrame& frame, bool silent, std::vector<audio::Cue>& cues);

private:
    /// A shot's owner and moment, and whether it is of its end.
    using ShotEvent = std::tuple<PlayerId, Subtick, bool>;

    std::vector<std::pair<audio::Sound, Point>> sources_;
    /// Those of the last frame, in order.
    std::vector<ShotEvent> heard_;
    audio::VoiceLimiter limiter_;
};

} // namespace mazewars::modes::siege
