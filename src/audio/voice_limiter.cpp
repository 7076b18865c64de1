#include "mazewars/audio/voice_limiter.hpp"

#include <utility>

namespace mazewars::audio {

Duration VoiceLimiter::rest_of(Sound sound) {
    switch (sound) {
    case Sound::FactoryExplosion: return 100ms;
    case Sound::Cannon: return 150ms;
    case Sound::TankExplosion:
    case Sound::ArmourStruck: return 250ms;
    // As long as the sound, so that one follows on from another.
    case Sound::Tracks: return 490ms;
    default: return 350ms;
    }
}

void VoiceLimiter::offer(const Cue& cue) {
    Cue& loudest = voices_.at(static_cast<std::size_t>(cue.sound)).offered;
    if (cue.gain > loudest.gain) {
        loudest = cue;
    }
}

void VoiceLimiter::release(Instant now, std::vector<Cue>& cues) {
    constexpr float faintest = 0.04F;
    for (Voice& voice : voices_) {
        const Cue cue = std::exchange(voice.offered, {.gain = 0});
        if (cue.gain >= faintest && (now >= voice.rests_until || cue.gain > 2 * voice.last_gain)) {
            voice.rests_until = now + rest_of(cue.sound);
            voice.last_gain = cue.gain;
            cues.push_back(cue);
        }
    }
}

} // namespace mazewars::audio
