#include "mazewars/audio/voice_limiter.hpp"

#include "support/catch.hpp"

namespace mazewars::audio {

TEST_CASE("of a crowd of one sound only the loudest plays, and then the sound rests") {
    VoiceLimiter limiter;
    Instant now{1h};
    const auto played = [&](const std::vector<Cue>& offers) {
        for (const Cue& cue : offers) {
            limiter.offer(cue);
        }
        std::vector<Cue> cues;
        limiter.release(now, cues);
        return cues;
    };
    const Cue far{Sound::Cannon, 0.2F, -1};
    const Cue nearer{Sound::Cannon, 0.3F, 1};
    const Cue close{Sound::Cannon, 0.9F};
    const Cue other{Sound::TankExplosion, 0.1F};
    CHECK(played({far, nearer, far}) == std::vector{nearer});
    CHECK(played({nearer, other}) == std::vector{other});
    CHECK(played({close}) == std::vector{close});
    CHECK(played({close}).empty());

    now += VoiceLimiter::rest_of(Sound::Cannon);
    CHECK(played({}).empty());
    CHECK(played({{Sound::Cannon, 0.01F}}).empty());
    CHECK(played({far}) == std::vector{far});
}

} // namespace mazewars::audio
