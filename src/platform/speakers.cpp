#include "mazewars/platform/speakers.hpp"

#include "mazewars/audio/music.hpp"
#include "mazewars/audio/synthesis.hpp"
#include "mazewars/base/log.hpp"
#include "mazewars/base/threads.hpp"
#include "platform/sdl.hpp"

#include <SDL.h>
#include <SDL_mixer.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <future>
#include <optional>
#include <utility>

namespace mazewars::platform {
namespace {

constexpr int voice_count = 32;
/// SDL3 clips a mix at ±1 as it adds each voice, before the limiter can turn it down. So all is
/// mixed this many times too quietly: a power of two, which costs a float no precision.
constexpr float headroom = 2 * voice_count;

/// About 11 ms. With no thread of its own the mixer waits its turn, so a buffer must outlast a
/// frame.
int frames_per_buffer() {
    return has_threads() ? 512 : 2048;
}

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

void amplify(std::span<float> samples, float gain) {
    for (float& sample : samples) {
        sample *= gain;
    }
}

} // namespace

class Speakers::Device {
public:
    Device() {
        SDL_AddEventWatch(watch_plugs, this);
        if (start() && open()) {
            return;
        }
        log::info("Playing without sound: {}", SDL_GetError());
    }

    ~Device() {
        stop();
        SDL_DelEventWatch(watch_plugs, this);
    }

    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    void set_levels(audio::Levels levels) {
        effects_gain_ = audio::effects_gain(levels) / headroom;
        music_gain_ = audio::music_gain(levels);
    }

    void set_mood(audio::Mood mood) { mood_ = mood; }

    void play(audio::Cue cue) {
        const float ducking = audio::ducking_for(cue);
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
        // Freeing a chunk halts it, so the mixer no longer reads the samples that are replaced.
        voice.chunk.reset();
        voice.gain = cue.gain;
        voice.samples =
            audio::perform(bank_.get().at(static_cast<std::size_t>(cue.sound)), cue, random_);
        voice.chunk.reset(
            Mix_QuickLoad_RAW(reinterpret_cast<Uint8*>(voice.samples.data()),
                              static_cast<Uint32>(voice.samples.size() * sizeof(float))));
        ducking_ = std::min(ducking_.load(), ducking);
        Mix_PlayChannel(channel, voice.chunk.get(), 0);
    }

    void follow_plugs(Instant now) {
        const bool plugged_in = plugged_in_.exchange(false);
        if (unplugged_.exchange(false) && open_) {
            log::info("The sound device is gone");
            close();
            reopen_at_ = now + reopening_interval;
            reopen();
        } else if (reopen_at_ && now >= *reopen_at_) {
            reopen_at_ = now + reopening_interval;
            reopen();
            // Devices that are listed but do not open belong to a sound server that has gone, and
            // only a fresh start finds its successor. With none listed, SDL will tell of the next;
            // and it crashes if it is started on a PulseAudio server that has none.
            if (!open_ && (!started_ || SDL_GetNumAudioDevices(0) != 0)) {
                stop();
                start();
                reopen();
            }
        } else if (plugged_in && !open_) {
            reopen();
        }
    }

private:
    struct Voice {
        audio::Samples samples;
        Owned<Mix_Chunk, Mix_FreeChunk> chunk;
        float gain = 0;
    };

    bool start() {
        started_ = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
        return started_;
    }

    bool open() {
        // No changes are allowed, so SDL converts for a device that wants another format.
        open_ = Mix_OpenAudioDevice(audio::sample_rate, AUDIO_F32SYS, 2, frames_per_buffer(),
                                    nullptr, 0) == 0;
        if (!open_) {
            return false;
        }
        // While a sound server restarts, another driver could take the card from under it.
        SDL_SetHint(SDL_HINT_AUDIODRIVER, SDL_GetCurrentAudioDriver());
        reopen_at_.reset();
        if (!bank_.valid()) {
            bank_ = in_background(synthesise_all);
        }
        Mix_AllocateChannels(voice_count);
        Mix_HookMusic(play_music, this);
        Mix_SetPostMix(limit, this);
        return true;
    }

    void reopen() {
        if (started_ && open()) {
            log::info("A sound device is in use again");
        }
    }

    void close() {
        for (Voice& voice : voices_) {
            voice.chunk.reset();
        }
        if (std::exchange(open_, false)) {
            Mix_HookMusic(nullptr, nullptr);
            Mix_SetPostMix(nullptr, nullptr);
            Mix_CloseAudio();
        }
    }

    void stop() {
        close();
        Mix_Quit();
        if (std::exchange(started_, false)) {
            SDL_QuitSubSystem(SDL_INIT_AUDIO);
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
        auto& device = *static_cast<Device*>(self);
        if (event->type == SDL_AUDIODEVICEADDED && event->adevice.iscapture == 0) {
            device.plugged_in_ = true;
        } else if (event->type == SDL_AUDIODEVICEREMOVED && event->adevice.which != 0) {
            // A device that was not open goes by the number 0.
            device.unplugged_ = true;
        }
        return 0;
    }

    static void play_music(void* self, Uint8* stream, int bytes) {
        auto& device = *static_cast<Device*>(self);
        const std::span<float> samples = samples_of(stream, bytes);
        device.music_.set_mood(device.mood_);
        device.music_.duck(device.ducking_.exchange(1));
        device.music_.play(samples, device.music_gain_);
        amplify(samples, 1 / headroom);
    }

    static void limit(void* self, Uint8* stream, int bytes) {
        const std::span<float> samples = samples_of(stream, bytes);
        amplify(samples, headroom);
        static_cast<Device*>(self)->limiter_.apply(samples);
    }

    bool started_ = false;
    bool open_ = false;
    /// Set from the loss of a device until another is open.
    std::optional<Instant> reopen_at_;
    std::shared_future<SoundBank> bank_;
    std::array<Voice, voice_count> voices_;
    Random random_{fresh_seed()};
    float effects_gain_ = 0;

    std::atomic<bool> plugged_in_ = false;
    std::atomic<bool> unplugged_ = false;
    std::atomic<float> music_gain_ = 0;
    std::atomic<audio::Mood> mood_ = audio::Mood::Silent;
    /// The lowest that has been asked for since the last buffer.
    std::atomic<float> ducking_ = 1;
    /// The audio thread's own.
    audio::Music music_;
    audio::Limiter limiter_;
};

Speakers::Speakers(audio::Levels levels) : device_(std::make_unique<Device>()) {
    set_levels(levels);
}

Speakers::~Speakers() = default;

void Speakers::follow_plugs(Instant now) {
    device_->follow_plugs(now);
}

void Speakers::play(const audio::Cue& cue) {
    device_->play(cue);
}

void Speakers::set_mood(audio::Mood mood) {
    device_->set_mood(mood);
}

void Speakers::set_levels(audio::Levels levels) {
    device_->set_levels(levels);
}

} // namespace mazewars::platform
