#pragma once

#include "mazewars/audio/cue.hpp"
#include "mazewars/rules/clock.hpp"

#include <array>
#include <vector>

namespace mazewars::audio {

/// Keeps a battle from becoming a wall of noise. Of each sound it plays only the loudest that is
/// offered in a frame, and then rests; one that is twice as loud as the last cuts the rest short.
class VoiceLimiter {
public:
    void offer(const Cue& cue);
    /// Once a frame, after its offers.
    void release(Instant now, std::vector<Cue>& cues);

    /// How long the sound rests. One that a player should not miss rests least.
    [[nodiscard]] static Duration rest_of(Sound sound);

private:
    struct Voice {
        Cue offered{.gain = 0};
        Instant rests_until;
        float last_gain = 0;
    };

    std::array<Voice, sound_count> voices_;
};

} // namespace mazewars::audio
