#include "mazewars/platform/speakers.hpp"

#include "mazewars/audio/music.hpp"
#include "mazewars/audio/synthesis.hpp"
#include "mazewars/base/log.hpp"

#include <SDL.h>
#include <SDL_mixer.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <future>
#include <utility>

namespace mazewars::platform {
namespace {

constexpr int voice_count = 32;
/// About 11 ms.
constexpr int frames_per_buffer = 512;

using SoundBank = std::array<audio::Samples, audio::sound_count>;

SoundBank synthesise_all() {
    SoundBank bank;
    for (std::size_t sound = 0; sound < bank.size(); ++sound) {
        bank[sound] = audio::synthesise(static_cast<audio::Sound>(sound));
    }
    return bank;
}

std::span<float> samples_of(Uint8* stream, int bytes) {
    return {reinterpret_cast<float*>(stream), static_cast<std::size_t>(bytes) / sizeof(float)};
}

} // namespace

class Speakers::Device {
public:
    Device() : started_(SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        if (!started_) {
            log::info("playing without sound: {}", SDL_GetError());
            return;
        }
        SDL_AddEventWatch(watch_plugs, this);
        open();
    }

    ~Device() {
        if (started_) {
            close();
            SDL_DelEventWatch(watch_plugs, this);
            SDL_QuitSubSystem(SDL_INIT_AUDIO);
        }
    }

    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    void set_levels(audio::Levels levels) {
        follow_plugs();
        effects_gain_ = audio::effects_gain(levels);
        music_gain_ = audio::music_gain(levels);
    }

    void play(audio::Cue cue) {
        follow_plugs();
        cue.gain *= effects_gain_;
        if (!open_ || cue.gain <= 0 ||
            bank_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
            return;
        }
        const int channel = faintest_channel();
        Voice& voice = voices_.at(channel);
        if (Mix_Playing(channel) != 0 && voice.gain > cue.gain) {
            return;
        }
        // Once halted, the mixer no longer reads the samples that are about to be replaced.
        Mix_HaltChannel(channel);
        voice.gain = cue.gain;
        voice.samples =
            audio::perform(bank_.get().at(static_cast<std::size_t>(cue.sound)), cue, random_);
        voice.chunk = {.abuf = reinterpret_cast<Uint8*>(voice.samples.data()),
                       .alen = static_cast<Uint32>(voice.samples.size() * sizeof(float)),
                       .volume = MIX_MAX_VOLUME};
        Mix_PlayChannel(channel, &voice.chunk, 0);
    }

private:
    struct Voice {
        audio::Samples samples;
        Mix_Chunk chunk{};
        float gain = 0;
    };

    void open() {
        // No changes are allowed, so SDL converts for a device that wants another format.
        open_ = Mix_OpenAudioDevice(audio::sample_rate, AUDIO_F32SYS, 2, frames_per_buffer, nullptr,
                                    0) == 0;
        if (!open_) {
            log::info("playing without sound: {}", SDL_GetError());
            return;
        }
        if (!bank_.valid()) {
            bank_ = std::async(std::launch::async, synthesise_all);
        }
        Mix_AllocateChannels(voice_count);
        Mix_HookMusic(play_music, this);
        Mix_SetPostMix(limit, this);
    }

    void close() {
        if (std::exchange(open_, false)) {
            Mix_HookMusic(nullptr, nullptr);
            Mix_SetPostMix(nullptr, nullptr);
            Mix_CloseAudio();
        }
    }

    void follow_plugs() {
        if (unplugged_.exchange(false) && open_) {
            log::info("playing without sound: the device is gone");
            close();
        }
        if (plugged_in_.exchange(false) && !open_) {
            open();
        }
    }

    /// A free one if there is any.
    [[nodiscard]] int faintest_channel() const {
        int faintest = 0;
        for (int channel = 0; channel < voice_count; ++channel) {
            if (Mix_Playing(channel) == 0) {
                return channel;
            }
            faintest = voices_.at(channel).gain < voices_.at(faintest).gain ? channel : faintest;
        }
        return faintest;
    }

    // SDL calls these three on threads of its own.

    static int watch_plugs(void* self, SDL_Event* event) {
        const bool added = event->type == SDL_AUDIODEVICEADDED;
        if ((added || event->type == SDL_AUDIODEVICEREMOVED) && event->adevice.iscapture == 0) {
            auto& device = *static_cast<Device*>(self);
            (added ? device.plugged_in_ : device.unplugged_) = true;
        }
        return 0;
    }

    static void play_music(void* self, Uint8* stream, int bytes) {
        auto& device = *static_cast<Device*>(self);
        device.music_.play(samples_of(stream, bytes), device.music_gain_);
    }

    static void limit(void* self, Uint8* stream, int bytes) {
        static_cast<Device*>(self)->limiter_.apply(samples_of(stream, bytes));
    }

    bool started_;
    bool open_ = false;
    std::shared_future<SoundBank> bank_;
    std::array<Voice, voice_count> voices_;
    Random random_{fresh_seed()};
    float effects_gain_ = 0;

    std::atomic<bool> plugged_in_ = false;
    std::atomic<bool> unplugged_ = false;
    std::atomic<float> music_gain_ = 0;
    /// The audio thread's own.
    audio::Music music_{fresh_seed()};
    audio::Limiter limiter_;
};

Speakers::Speakers(audio::Levels levels) : device_(std::make_unique<Device>()) {
    set_levels(levels);
}

Speakers::~Speakers() = default;

void Speakers::play(const audio::Cue& cue) {
    device_->play(cue);
}

void Speakers::set_levels(audio::Levels levels) {
    device_->set_levels(levels);
}

} // namespace mazewars::platform
