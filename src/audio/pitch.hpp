// The arithmetic that the sounds and the music share.
#pragma once

#include "mazewars/audio/synthesis.hpp"

#include <cmath>
#include <numbers>

namespace mazewars::audio {

inline constexpr float rate = sample_rate;
inline constexpr float full_turn = 2 * std::numbers::pi_v<float>;

/// By MIDI number: 69 is the A of 440 Hz.
[[nodiscard]] inline float note(int number) {
    return 440 * std::exp2(static_cast<float>(number - 69) / 12);
}

[[nodiscard]] inline std::size_t samples_in(float seconds) {
    return static_cast<std::size_t>(seconds * rate);
}

/// From -1 to 1.
[[nodiscard]] inline float spread(Random& random) {
    return static_cast<float>(random.between(-32'768, 32'768)) / 32'768;
}

struct EarGains {
    float left = 0;
    float right = 0;
};

/// Equally loud wherever it is.
[[nodiscard]] inline EarGains panned(float pan) {
    const float angle = (pan + 1) * full_turn / 8;
    return {std::cos(angle), std::sin(angle)};
}

} // namespace mazewars::audio
