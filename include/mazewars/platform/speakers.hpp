#pragma once

#include "mazewars/audio/cue.hpp"
#include "mazewars/audio/mood.hpp"
#include "mazewars/base/time.hpp"

#include <memory>

namespace mazewars::platform {

/// The default sound device, through SDL2_mixer. If it goes, the next default takes over; while
/// there is none, the game goes on in silence.
/// Use it from the main thread, keep at most one, and destroy it before `SDL_Quit`.
class Speakers {
public:
    /// How often it tries again while a device that was lost has no successor.
    static constexpr Duration reopening_interval = 3s;

    /// Starts SDL's audio. The sounds are made on another thread, so this is quick.
    explicit Speakers(audio::Levels levels);
    ~Speakers();
    Speakers(const Speakers&) = delete;
    Speakers& operator=(const Speakers&) = delete;

    /// Call it once a frame.
    void follow_plugs(Instant now);
    void play(const audio::Cue& cue);
    /// These two are cheap enough to call on every frame. There is no music until it has a mood.
    void set_mood(audio::Mood mood);
    void set_levels(audio::Levels levels);

private:
    class Device;
    std::unique_ptr<Device> device_;
};

} // namespace mazewars::platform
