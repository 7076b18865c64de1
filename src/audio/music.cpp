#include "mazewars/audio/music.hpp"

#include "audio/pitch.hpp"

#include <algorithm>

namespace mazewars::audio {
namespace {

constexpr float beat_seconds = 0.42F;
constexpr int beats_per_chord = 16;
/// Low enough that footsteps behind a wall are heard over it.
constexpr float music_level = 0.6F;
constexpr float inaudible = 1e-4F;

/// The bass first. A minor, F, C, G; then A minor, F, D minor, E minor.
constexpr std::array<std::array<int, 4>, 8> chords{{{45, 57, 60, 64},
                                                    {41, 57, 60, 64},
                                                    {48, 55, 60, 64},
                                                    {43, 55, 59, 62},
                                                    {45, 52, 59, 60},
                                                    {41, 53, 57, 60},
                                                    {38, 53, 57, 64},
                                                    {40, 55, 59, 62}}};

/// Pentatonic, so that any of them suits any chord.
constexpr std::array melody_notes{64, 67, 69, 72, 74, 76, 79, 81};

float shrinking_over(float seconds) {
    return std::exp(-1 / (seconds * rate));
}

} // namespace

Music::Music(std::uint64_t seed) : random_(seed), echo_(2 * samples_in(1.5F * beat_seconds)) {}

void Music::strike(float hertz, float gain, float swell, float ring, float pan) {
    Partial& faintest =
        *std::min_element(partials_.begin(), partials_.end(),
                          [](const Partial& a, const Partial& b) { return a.body < b.body; });
    const EarGains ears = panned(pan);
    gain *= music_level;
    faintest = {.phase = 1,
                .turn = std::polar(1.F, full_turn * hertz / rate),
                .body = gain,
                .body_factor = shrinking_over(ring),
                .onset = gain,
                .onset_factor = shrinking_over(swell),
                .left = ears.left,
                .right = ears.right};
}

void Music::begin_beat() {
    for (Partial& partial : partials_) {
        // Rounding would change the phase's length over time, and tiny floats are slow.
        partial.phase /= std::max(std::abs(partial.phase), inaudible);
        partial.body = partial.body < inaudible ? 0 : partial.body;
    }
    const std::array<int, 4>& chord = chords.at(beat_ / beats_per_chord);
    if (beat_ % beats_per_chord == 0) {
        for (const int number : std::span(chord).subspan(1)) {
            // Two voices slightly out of tune with each other drift slowly between the ears.
            strike(note(number) * 0.9985F, 0.13F, 1.3F, 2.8F, -0.6F);
            strike(note(number) * 1.0015F, 0.13F, 1.3F, 2.8F, 0.6F);
        }
    }
    if (beat_ % 8 == 0) {
        strike(note(chord[0]), 0.13F, 0.08F, 1.3F, 0);
        strike(note(chord[0] + 12), 0.04F, 0.08F, 0.8F, 0);
    }
    if (random_.chance(beat_ % 2 == 0 ? 4 : 1, 10)) {
        melody_step_ = std::clamp(melody_step_ + random_.between(-2, 2), 0,
                                  static_cast<int>(melody_notes.size()) - 1);
        const float hertz = note(melody_notes.at(melody_step_));
        const float pan = 0.4F * spread(random_);
        strike(hertz, 0.055F, 0.008F, 0.5F, pan);
        strike(3 * hertz, 0.008F, 0.008F, 0.15F, pan);
    }
    beat_ = (beat_ + 1) % (beats_per_chord * static_cast<int>(chords.size()));
    until_beat_ = static_cast<int>(samples_in(beat_seconds));
}

void Music::play(std::span<float> stereo, float gain) {
    if (gain == 0 && gain_ < inaudible) {
        std::fill(stereo.begin(), stereo.end(), 0.F);
        return;
    }
    for (std::size_t at = 0; at + 1 < stereo.size(); at += 2, --until_beat_) {
        if (until_beat_ == 0) {
            begin_beat();
        }
        // Each ear hears the other's echo.
        float left = 0.3F * echo_[echo_at_ + 1];
        float right = 0.3F * echo_[echo_at_];
        for (Partial& partial : partials_) {
            if (partial.body == 0) {
                continue;
            }
            const float sample = partial.phase.imag() * (partial.body - partial.onset);
            left += sample * partial.left;
            right += sample * partial.right;
            partial.phase *= partial.turn;
            partial.body *= partial.body_factor;
            partial.onset = partial.onset < 1e-9F ? 0 : partial.onset * partial.onset_factor;
        }
        echo_[echo_at_] = left;
        echo_[echo_at_ + 1] = right;
        echo_at_ = echo_at_ + 2 < echo_.size() ? echo_at_ + 2 : 0;
        gain_ += (gain - gain_) / (0.05F * rate);
        stereo[at] = left * gain_;
        stereo[at + 1] = right * gain_;
    }
}

} // namespace mazewars::audio
