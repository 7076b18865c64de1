#pragma once

#include "mazewars/audio/cue.hpp"

#include <memory>

namespace mazewars::platform {

/// The sound device, through SDL2_mixer. While there is none, the game goes on in silence.
/// Use it from the main thread, keep at most one, and destroy it before `SDL_Quit`.
class Speakers {
public:
    /// Starts SDL's audio and the music. The sounds are made on another thread, so this is quick.
    explicit Speakers(audio::Levels levels);
    ~Speakers();
    Speakers(const Speakers&) = delete;
    Speakers& operator=(const Speakers&) = delete;

    void play(const audio::Cue& cue);
    /// Cheap enough to call on every frame.
    void set_levels(audio::Levels levels);

private:
    class Device;
    std::unique_ptr<Device> device_;
};

} // namespace mazewars::platform
