// Every sound of the game, computed. Samples run from -1 to 1; stereo ones are interleaved.
#pragma once

#include "mazewars/audio/cue.hpp"
#include "mazewars/base/random.hpp"

#include <span>
#include <vector>

namespace mazewars::audio {

inline constexpr int sample_rate = 48'000;

using Samples = std::vector<float>;

/// In mono, at the loudness that it has beside the others. It starts and ends in silence.
[[nodiscard]] Samples synthesise(Sound sound);

/// The stereo to play for `cue`, whose sound is `mono`. Sounds that come often differ a little in
/// pitch each time, by `random`.
[[nodiscard]] Samples perform(std::span<const float> mono, const Cue& cue, Random& random);

/// What to multiply samples by, so that a slider's steps sound even.
[[nodiscard]] constexpr float effects_gain(Levels levels) {
    return levels.master * levels.master * levels.effects * levels.effects;
}
[[nodiscard]] constexpr float music_gain(Levels levels) {
    return levels.master * levels.master * levels.music * levels.music;
}

/// Turns the whole mix down for as long as many sounds at once would clip.
class Limiter {
public:
    static constexpr float ceiling = 0.95F;

    void apply(std::span<float> stereo);

private:
    float peak_ = 0;
};

} // namespace mazewars::audio
