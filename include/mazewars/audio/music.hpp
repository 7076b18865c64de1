#pragma once

#include "mazewars/audio/synthesis.hpp"

#include <array>
#include <complex>

namespace mazewars::audio {

/// Slow chords and a few wandering bells, made up as they play: it needs no loading and never
/// repeats. It keeps below the pitches of shots and footsteps, or far quieter than they are.
class Music {
public:
    explicit Music(std::uint64_t seed);

    /// Overwrites `stereo` with what comes next. It glides to `gain`, and allocates nothing, as
    /// suits the audio thread.
    void play(std::span<float> stereo, float gain);

private:
    /// A sine wave that swells and dies away.
    struct Partial {
        std::complex<float> phase;
        std::complex<float> turn;
        /// Its loudness is the difference between these, each shrinking by its factor.
        float body = 0;
        float body_factor = 0;
        float onset = 0;
        float onset_factor = 0;
        float left = 0;
        float right = 0;
    };

    void strike(float hertz, float gain, float swell, float ring, float pan);
    void begin_beat();

    Random random_;
    std::array<Partial, 40> partials_{};
    Samples echo_;
    std::size_t echo_at_ = 0;
    int beat_ = 0;
    int until_beat_ = 0;
    int melody_step_ = 3;
    float gain_ = 0;
};

} // namespace mazewars::audio
