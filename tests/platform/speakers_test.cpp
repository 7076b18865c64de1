#include "mazewars/audio/music.hpp"
#include "mazewars/audio/synthesis.hpp"
#include "mazewars/base/files.hpp"
#include "mazewars/platform/speakers.hpp"
#include "support/catch.hpp"
#include "support/eventually.hpp"
#include "support/scratch_folder.hpp"

#include <SDL.h>
#include <SDL_mixer.h>

#include <atomic>
#include <cstring>
#include <filesystem>
#include <numeric>

namespace mazewars::platform {
namespace {

bool sounding() {
    return Mix_QuerySpec(nullptr, nullptr, nullptr) != 0;
}

/// SDL numbers a device from 1 only while it is open.
void unplug(Uint32 device) {
    SDL_Event event{};
    event.adevice = {.type = SDL_AUDIODEVICEREMOVED, .which = device};
    REQUIRE(SDL_PushEvent(&event) == 1);
}

// The device is a file, which can be opened only while its folder exists.
TEST_CASE("sound outlasts the loss of a device") {
    const test::ScratchFolder scratch;

    const Path elsewhere = scratch / "elsewhere";

    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", to_utf8(scratch / "sound.raw").c_str(), 1);
    Speakers speakers({});
    Instant now{1h};
    REQUIRE(sounding());

    SECTION("that was not in use, without opening its own again") {
        SDL_setenv("SDL_DISKAUDIOFILE", to_utf8(elsewhere / "sound.raw").c_str(), 1);
        unplug(0);
    }
    SECTION("when another can take over") {
        unplug(2);
    }
    SECTION("that comes back unannounced") {
        SDL_setenv("SDL_DISKAUDIOFILE", to_utf8(elsewhere / "sound.raw").c_str(), 1);
        unplug(2);
        for (int frame = 0; frame < 3; ++frame) {
            speakers.follow_plugs(now += Speakers::reopening_interval);
            speakers.follow_plugs(now);
            speakers.play({});
            CHECK_FALSE(sounding());
        }
        std::filesystem::create_directory(elsewhere);
        now += Speakers::reopening_interval;
    }
    speakers.follow_plugs(now);
    CHECK(sounding());
}

float peak_of(const void* samples, std::size_t bytes) {
    std::vector<float> copy(bytes / sizeof(float) + 1);
    std::memcpy(copy.data(), samples, bytes - bytes % sizeof(float));
    return std::abs(std::ranges::max(copy, {}, [](float sample) { return std::abs(sample); }));
}

TEST_CASE("the loudest fight, over the fullest music, is not clipped before the limiter or after") {
    const test::ScratchFolder scratch;
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", to_utf8(scratch / "sound.raw").c_str(), 1);
    static std::atomic<float> loudest_mix = 0;
    static std::atomic<int> buffers_heard = 0;
    {
        Speakers speakers({});
        speakers.set_mood(audio::Mood::MatchPoint);
        // It runs after the voices are mixed, and before the limiter.
        const auto measure = [](int, void* stream, int bytes, void*) {
            const float peak = peak_of(stream, bytes);
            loudest_mix = std::max(loudest_mix.load(), peak);
            // The music alone is quieter than this.
            buffers_heard += loudest_mix > 0.04F ? 1 : 0;
        };
        REQUIRE(Mix_RegisterEffect(MIX_CHANNEL_POST, measure, nullptr, nullptr) != 0);
        const bool played = test::eventually([&] {
            for (int voice = 0; voice < 32; ++voice) {
                speakers.play({audio::Sound::Hurt});
            }
            return buffers_heard >= 20;
        });
        REQUIRE(played);
    }
    // Windows lets nobody read the file while the device has it open.
    const Bytes heard = *read_file(scratch / "sound.raw", 64 << 20);
    CHECK(peak_of(heard.data(), heard.size()) == Approx(audio::Limiter::ceiling));
    CHECK(loudest_mix < 1);
}

TEST_CASE("the music leaves the mixer as loud as it was made") {
    const test::ScratchFolder scratch;
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", to_utf8(scratch / "sound.raw").c_str(), 1);
    constexpr audio::Levels levels{.master = 0.8F, .music = 0.5F};
    static std::atomic<int> buffers_heard = 0;
    {
        Speakers speakers(levels);
        speakers.set_mood(audio::Mood::Menu);
        const auto count = [](int, void* stream, int bytes, void*) {
            buffers_heard += peak_of(stream, bytes) > 1e-6F ? 1 : 0;
        };
        REQUIRE(Mix_RegisterEffect(MIX_CHANNEL_POST, count, nullptr, nullptr) != 0);
        REQUIRE(test::eventually([] { return buffers_heard >= 100; }));
    }
    const Bytes file = *read_file(scratch / "sound.raw", 64 << 20);
    audio::Samples heard(file.size() / sizeof(float));
    std::memcpy(heard.data(), file.data(), heard.size() * sizeof(float));

    audio::Music music;
    music.set_mood(audio::Mood::Menu);
    audio::Samples made(2 * audio::sample_rate);
    music.play(made, audio::music_gain(levels));
    const auto energy = [](const audio::Samples& samples) {
        return std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0);
    };
    // The device may have begun before the music did.
    heard.erase(heard.begin(),
                std::ranges::find_if(heard, [](float sample) { return std::abs(sample) > 1e-6F; }));
    heard.resize(made.size());
    CHECK(energy(heard) == Approx(energy(made)).epsilon(0.15));
}

} // namespace
} // namespace mazewars::platform
