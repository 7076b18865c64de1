// What the music is played on.
#pragma once

#include "audio/recipes.hpp"

namespace mazewars::audio {

enum class Instrument : std::uint8_t {
    // Drums.
    Kick,
    Snare,
    Hat,
    OpenHat,
    Tom,
    Crash,
    // Accompaniment.
    Bass,
    Pad,
    Pluck,
    Brass,
    // For tunes.
    Saw,
    Reed,
    Flute,
    Chime,
};

inline constexpr std::size_t drum_count = static_cast<std::size_t>(Instrument::Bass);
inline constexpr std::size_t instrument_count = static_cast<std::size_t>(Instrument::Chime) + 1;

[[nodiscard]] constexpr bool is_drum(Instrument instrument) {
    return instrument < Instrument::Bass;
}

struct Note {
    Instrument instrument{};
    /// By MIDI number. A drum has neither this nor a length.
    int pitch = 0;
    int steps = 0;
    /// From 0 to 1.
    float velocity = 1;

    friend bool operator==(const Note&, const Note&) = default;
};

/// How an instrument sounds. Times are in seconds. A drum has only the first three.
struct SynthPatch {
    float pan = 0;
    /// How much of it goes to the echo.
    float send = 0;
    /// False for what is too low or too high to hide a footstep.
    bool ducked = true;

    float gain = 0;
    /// A chord is played in the octave that begins here.
    int lowest = 0;

    /// Harmonic n is 1/n as strong as the first, as in a sawtooth wave, and an even one `even`
    /// times that.
    int harmonics = 1;
    float even = 1;
    /// The share of the upper harmonics that is left once a note has decayed.
    float brightness = 1;

    float attack = 0.005F;
    float decay = 0.2F;
    float sustain = 1;
    float release = 0.05F;

    /// In semitones. With `detune`, a note is two voices, one to each side.
    float detune = 0;
    float vibrato = 0;
};

[[nodiscard]] const SynthPatch& patch_of(Instrument instrument);
[[nodiscard]] Recipe recipe_for_drum(Instrument drum);

} // namespace mazewars::audio
