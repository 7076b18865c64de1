#include "audio/instruments.hpp"

#include <array>

namespace mazewars::audio {
namespace {

// clang-format off
/// In the order of `Instrument`.
constexpr std::array<SynthPatch, instrument_count> patches{{
    /* Kick */    {.ducked = false},
    /* Snare */   {.send = 0.1F, .ducked = false},
    /* Hat */     {.pan = 0.25F, .ducked = false},
    /* OpenHat */ {.pan = -0.25F, .ducked = false},
    /* Tom */     {.pan = -0.15F, .send = 0.1F},
    /* Crash */   {.pan = 0.1F},
    /* Bass */    {.ducked = false, .gain = 0.36F, .lowest = 38,
                   .harmonics = 8, .brightness = 0.35F,
                   .attack = 0.006F, .decay = 0.12F, .sustain = 0.65F, .release = 0.04F},
    /* Pad */     {.gain = 0.08F, .lowest = 57,
                   .harmonics = 14, .brightness = 0.6F,
                   .attack = 0.12F, .decay = 1, .sustain = 0.8F, .release = 0.3F, .detune = 0.07F},
    /* Pluck */   {.pan = -0.35F, .send = 0.4F, .gain = 0.22F, .lowest = 52,
                   .harmonics = 18, .even = 0.4F, .brightness = 0.1F,
                   .attack = 0.004F, .decay = 0.09F, .sustain = 0.1F, .release = 0.12F},
    /* Brass */   {.send = 0.15F, .gain = 0.08F, .lowest = 52,
                   .harmonics = 28, .brightness = 0.7F,
                   .attack = 0.012F, .decay = 0.12F, .sustain = 0.5F, .detune = 0.11F},
    /* Saw */     {.send = 0.3F, .gain = 0.18F,
                   .harmonics = 12, .brightness = 0.65F,
                   .attack = 0.008F, .sustain = 0.7F, .release = 0.08F,
                   .detune = 0.05F, .vibrato = 0.1F},
    /* Reed */    {.send = 0.3F, .gain = 0.27F,
                   .harmonics = 11, .even = 0.08F, .brightness = 0.65F,
                   .attack = 0.008F, .sustain = 0.7F, .release = 0.08F, .vibrato = 0.14F},
    /* Flute */   {.send = 0.35F, .gain = 0.24F,
                   .harmonics = 5, .even = 0.7F, .brightness = 0.4F,
                   .attack = 0.025F, .sustain = 0.8F, .release = 0.1F, .vibrato = 0.16F},
    /* Chime */   {.pan = 0.15F, .send = 0.4F, .gain = 0.35F,
                   .harmonics = 6, .even = 1.1F, .brightness = 0.1F,
                   .attack = 0.004F, .decay = 0.35F, .sustain = 0.35F, .release = 0.25F},
}};
// clang-format on

} // namespace

const SynthPatch& patch_of(Instrument instrument) {
    return patches.at(static_cast<std::size_t>(instrument));
}

Recipe recipe_for_drum(Instrument drum) {
    using enum Wave;
    switch (drum) {
    case Instrument::Kick: // The click is all that a small speaker plays of it.
        return {0.66F,
                0,
                {{Sine, 85, 42, 0.28F}, {Sine, 260, 70, 0.06F, 0.7F}, {Hiss, 4500, 3000, 0.02F}}};
    case Instrument::Snare:
        return {0.7F,
                0.15F,
                {{Sine, 230, 170, 0.12F, 0.6F},
                 {Hiss, 4800, 4000, 0.2F, 1.8F},
                 {Hiss, 8000, 6000, 0.16F, 1.6F}}};
    case Instrument::Hat: return {0.5F, 0, {{Hiss, 10'000, 9000, 0.07F}}};
    case Instrument::OpenHat: return {0.3F, 0, {{Hiss, 9000, 8500, 0.26F}}};
    case Instrument::Tom:
        return {0.42F, 0.1F, {{Sine, 220, 130, 0.24F}, {Hiss, 3000, 2000, 0.03F, 0.6F}}};
    case Instrument::Crash: return {0.36F, 0, {{Hiss, 7500, 5500, 1.4F}}};
    default: return {};
    }
}

} // namespace mazewars::audio
