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

TEST_CASE("the loudest fight reaches the limiter unclipped, and leaves it at full volume") {
    const test::ScratchFolder scratch;
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", to_utf8(scratch / "sound.raw").c_str(), 1);
    static std::atomic<float> loudest_mix = 0;
    static std::atomic<int> buffers_heard = 0;
    {
        Speakers speakers({.music = 0});
        // It runs after the voices are mixed, and before the limiter.
        const auto measure = [](int, void* stream, int bytes, void*) {
            const float peak = peak_of(stream, bytes);
            loudest_mix = std::max(loudest_mix.load(), peak);
            buffers_heard += peak > 0 ? 1 : 0;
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

} // namespace
} // namespace mazewars::platform
