#pragma once

#include "mazewars/audio/cue.hpp"
#include "mazewars/audio/mood.hpp"

#include <memory>
#include <span>

namespace mazewars::audio {

/// Performs the score, synthesising it as it goes. Only the constructor allocates, so the rest
/// suits the audio thread. The samples do not depend on how many are asked for at a time.
class Music {
public:
    Music();
    ~Music();

    /// Another piece begins on the next beat. Layers join at the next bar, and leave at the end of
    /// the phrase, so that a score which wavers does not make the music waver.
    void set_mood(Mood mood);

    /// Turns all but the bass and the beat down to `gain` at once, and cuts out the band of
    /// footsteps, for a little longer than a stride takes. 1 does nothing.
    void duck(float gain);

    /// Overwrites `stereo` with what comes next, gliding to `gain`.
    void play(std::span<float> stereo, float gain);

private:
    class Player;
    std::unique_ptr<Player> player_;
};

/// What to give `Music::duck` so that `cue` is heard clearly: the fainter a footstep, the lower.
[[nodiscard]] float ducking_for(const Cue& cue);

} // namespace mazewars::audio
