#pragma once

#include "audio/instruments.hpp"
#include "audio/pitch.hpp"

#include <array>

namespace mazewars::audio {

/// 2 ms. Envelopes are worked out once a block, and interpolated within it.
inline constexpr std::size_t block_frames = 96;
inline constexpr float block_seconds = block_frames / rate;

using StereoBlock = std::array<float, 2 * block_frames>;

/// Turns notes into samples. Pitched instruments are read from wavetables, which hold no harmonic
/// that could alias; drums are made once, as the game's sounds are.
class Synthesiser {
public:
    struct Buses {
        StereoBlock steady{};
        StereoBlock ducked{};
        /// For the echo, in mono.
        std::array<float, block_frames> send{};
    };

    Synthesiser();

    void start(const Note& played, float step_seconds);
    /// Lets go of every note, which then fades as it would at its end.
    void release_all();
    [[nodiscard]] Buses render();

private:
    static constexpr int table_bits = 10;
    static constexpr std::size_t table_size = 1 << table_bits;
    /// About twice what the score needs.
    static constexpr std::size_t max_voices = 80;

    using Mono = std::array<float, block_frames>;
    /// One cycle, with its first point again at the end.
    struct WavePoint {
        float dull = 0;
        /// What full brightness adds.
        float bright = 0;
    };
    using Wavetable = std::vector<WavePoint>;

    struct Voice {
        Instrument instrument{};
        EarGains ears;
        float gain = 0;
        float hertz = 0;
        /// In seconds.
        float held_for = 0;
        std::size_t blocks_played = 0;
        std::uint32_t phase = 0;
        float level = 0;
        bool finished = false;
    };

    [[nodiscard]] static Wavetable wavetable_for(const SynthPatch& patch);
    [[nodiscard]] Mono play_drum(Voice& voice) const;
    [[nodiscard]] Mono play_tone(Voice& voice) const;

    std::array<Samples, drum_count> drums_;
    std::array<Wavetable, instrument_count> wavetables_;
    std::vector<Voice> voices_;
};

} // namespace mazewars::audio
