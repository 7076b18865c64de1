#include "mazewars/audio/synthesis.hpp"
#include "support/catch.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace mazewars::audio {
namespace {

float peak_of(const Samples& samples) {
    float peak = 0;
    for (const float sample : samples) {
        peak = std::isfinite(sample) ? std::max(peak, std::abs(sample)) : INFINITY;
    }
    return peak;
}

double power_in(const Samples& stereo, std::size_t side) {
    double power = 0;
    for (std::size_t at = side; at < stereo.size(); at += 2) {
        power += stereo[at] * stereo[at];
    }
    return power;
}

/// The share of the power that lies in quick changes, which is to say in high pitches.
double brightness_of(const Samples& stereo) {
    Samples changes;
    for (std::size_t at = 2; at < stereo.size(); ++at) {
        changes.push_back(stereo[at] - stereo[at - 2]);
    }
    return power_in(changes, 0) / power_in(stereo, 0);
}

Samples played(const Cue& cue) {
    Random random(1);
    return perform(synthesise(cue.sound), cue, random);
}

} // namespace

TEST_CASE("every sound is audible, short, within range and free of clicks at its ends") {
    for (std::size_t sound = 0; sound < sound_count; ++sound) {
        CAPTURE(sound);
        const Samples samples = synthesise(static_cast<Sound>(sound));
        REQUIRE(samples.size() > sample_rate / 50);
        CHECK(samples.size() < 4 * sample_rate);
        CHECK(peak_of(samples) > 0.05F);
        CHECK(peak_of(samples) < 0.9F);
        CHECK(std::abs(samples.front()) < 0.001F);
        CHECK(std::abs(samples.back()) < 0.001F);
    }
}

TEST_CASE("news of a flag is shorter and softer than a victory, and no two pieces sound alike") {
    const Samples victory = synthesise(Sound::Victory);
    std::vector<Samples> heard;
    for (const Sound sound : {Sound::FlagTaken, Sound::FlagStolen, Sound::FlagDropped,
                              Sound::FlagReturned, Sound::FlagCaptured, Sound::FlagLost}) {
        CAPTURE(sound);
        const Samples samples = synthesise(sound);
        CHECK(samples.size() < 2 * sample_rate);
        CHECK(peak_of(samples) < peak_of(victory));
        CHECK(peak_of(samples) > peak_of(synthesise(Sound::Chat)));
        CHECK(std::count(heard.begin(), heard.end(), samples) == 0);
        heard.push_back(samples);
    }
}

TEST_CASE("a flag's blip is softer than a footstep nearby, and over long before the next") {
    const Samples blip = synthesise(Sound::FlagBlip);
    CHECK(peak_of(blip) < peak_of(synthesise(Sound::OtherFootstep)) / 2);
    CHECK(blip.size() < sample_rate);
    CHECK(static_cast<std::size_t>(Sound::FlagBlip) < sound_count);
}

TEST_CASE("panning moves a sound to one side and keeps its loudness") {
    const Samples centre = played({Sound::Shot});
    const Samples right = played({.sound = Sound::Shot, .pan = 1});
    CHECK(power_in(centre, 0) == Approx(power_in(centre, 1)).epsilon(0.001));
    CHECK(power_in(right, 1) > 20 * power_in(right, 0));
    CHECK(power_in(right, 0) + power_in(right, 1) ==
          Approx(2 * power_in(centre, 0)).epsilon(0.001));
}

TEST_CASE("muffling takes the high pitches and leaves a sound to hear") {
    const Sound sound = GENERATE(Sound::Shot, Sound::OtherFootstep);
    const Samples open = played({sound});
    const Samples walled = played({.sound = sound, .muffle = 1});
    CHECK(brightness_of(walled) < brightness_of(open) / 10);
    CHECK(power_in(walled, 0) > power_in(open, 0) / 10);
}

TEST_CASE("the limiter leaves a quiet mix alone and keeps a loud one from clipping") {
    Limiter limiter;
    const Samples quiet = played({Sound::Shot});
    Samples limited = quiet;
    limiter.apply(limited);
    CHECK(limited == quiet);

    Samples loud = played({.sound = Sound::Shot, .gain = 30});
    limiter.apply(loud);
    CHECK(peak_of(loud) == Approx(Limiter::ceiling));
}

} // namespace mazewars::audio
