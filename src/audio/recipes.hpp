// What each sound is made of.
#pragma once

#include "mazewars/audio/synthesis.hpp"

#include <vector>

namespace mazewars::audio {

enum class Wave : std::uint8_t {
    Sine,
    /// Rich in harmonics, which fade before the note does.
    Buzz,
    /// A struck metal bar.
    Bell,
    /// A band of noise around the pitch.
    Hiss,
};

/// A wave that glides from one pitch to another as it dies away. Times are in seconds.
struct Layer {
    Wave wave = Wave::Sine;
    float from_hertz = 0;
    float to_hertz = 0;
    float length = 0;
    float gain = 1;
    float start = 0;
    float attack = 0.002F;
};

struct Recipe {
    /// The mix is scaled so that its loudest sample is this.
    float peak = 0;
    /// How much the corridors answer, from 0 to 1.
    float echo = 0;
    std::vector<Layer> layers;
};

[[nodiscard]] Recipe recipe_for(Sound sound);

/// In mono. Its noise follows from `seed`.
[[nodiscard]] Samples synthesise(const Recipe& recipe, std::uint64_t seed);

/// Whether it comes so often that the very same pitch each time would sound mechanical.
[[nodiscard]] bool varies(Sound sound);

} // namespace mazewars::audio
