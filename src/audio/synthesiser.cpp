#include "audio/synthesiser.hpp"

#include <algorithm>

namespace mazewars::audio {
namespace {

constexpr float vibrato_hertz = 5.5F;
/// Short notes have hardly any.
constexpr float vibrato_grows_for = 0.5F;
/// A note ends this long before its time is up, so that the next is heard to begin.
constexpr float note_gap = 0.02F;
constexpr float detuned_pan = 0.6F;

float raised(float hertz, float semitones) {
    return hertz * std::exp2(semitones / 12);
}

} // namespace

Synthesiser::Synthesiser() {
    for (std::size_t index = 0; index < instrument_count; ++index) {
        if (const auto instrument = static_cast<Instrument>(index); is_drum(instrument)) {
            Samples& drum = drums_.at(index) = synthesise(recipe_for_drum(instrument), index);
            drum.resize((drum.size() / block_frames + 1) * block_frames);
        } else {
            wavetables_.at(index) = wavetable_for(patch_of(instrument));
        }
    }
    voices_.reserve(max_voices);
}

Synthesiser::Wavetable Synthesiser::wavetable_for(const SynthPatch& patch) {
    Wavetable table(table_size + 1);
    for (int harmonic = 1; harmonic <= patch.harmonics; ++harmonic) {
        const auto n = static_cast<float>(harmonic);
        const float strength = (harmonic % 2 == 0 ? patch.even : 1) / n;
        const float dull = strength / (n * n);
        for (std::size_t at = 0; at < table.size(); ++at) {
            const float wave = std::sin(full_turn * n * static_cast<float>(at) / table_size);
            table[at].dull += dull * wave;
            table[at].bright += (strength - dull) * wave;
        }
    }
    return table;
}

void Synthesiser::start(const Note& played, float step_seconds) {
    const SynthPatch& patch = patch_of(played.instrument);
    const auto add = [&](float semitones, float pan) {
        if (voices_.size() < max_voices) {
            voices_.push_back(
                {.instrument = played.instrument,
                 .ears = panned(pan),
                 .gain = played.velocity,
                 .hertz = raised(note(played.pitch), semitones),
                 .held_for = static_cast<float>(played.steps) * step_seconds - note_gap});
        }
    };
    if (patch.detune > 0) {
        add(-patch.detune, -detuned_pan);
        add(patch.detune, detuned_pan);
    } else {
        add(0, patch.pan);
    }
}

void Synthesiser::release_all() {
    for (Voice& voice : voices_) {
        voice.held_for =
            std::min(voice.held_for, static_cast<float>(voice.blocks_played) * block_seconds);
    }
}

Synthesiser::Mono Synthesiser::play_drum(Voice& voice) const {
    const Samples& drum = drums_.at(static_cast<std::size_t>(voice.instrument));
    Mono mono;
    std::copy_n(&drum.at(voice.blocks_played * block_frames), block_frames, mono.begin());
    voice.finished = ++voice.blocks_played * block_frames == drum.size();
    return mono;
}

Synthesiser::Mono Synthesiser::play_tone(Voice& voice) const {
    const SynthPatch& patch = patch_of(voice.instrument);
    const float age = static_cast<float>(++voice.blocks_played) * block_seconds;
    const float fresh = std::exp(-age / patch.decay);
    const float left = std::clamp(1 - (age - voice.held_for) / patch.release, 0.F, 1.F);
    const float target = patch.gain * std::min(1.F, age / patch.attack) *
                         std::lerp(patch.sustain, 1.F, fresh) * left * left;
    const float brightness = std::lerp(patch.brightness, 1.F, fresh);
    const float bend = patch.vibrato * std::min(1.F, age / vibrato_grows_for) *
                       std::sin(full_turn * vibrato_hertz * age);
    // A whole cycle is 2^32, so the phase wraps by itself.
    const auto advance = static_cast<std::uint32_t>(raised(voice.hertz, bend) / rate * 0x1p32F);

    constexpr int fraction_bits = 32 - table_bits;
    constexpr std::uint32_t one_point = 1U << fraction_bits;
    const WavePoint* table = wavetables_.at(static_cast<std::size_t>(voice.instrument)).data();
    const float slope = (target - voice.level) / block_frames;
    float level = voice.level;
    std::uint32_t phase = voice.phase;
    Mono mono;
    for (float& sample : mono) {
        const WavePoint* point = table + (phase >> fraction_bits);
        const float from = point[0].dull + brightness * point[0].bright;
        const float to = point[1].dull + brightness * point[1].bright;
        sample = level * (from + (to - from) * static_cast<float>(phase % one_point) / one_point);
        level += slope;
        phase += advance;
    }
    voice.level = target;
    voice.phase = phase;
    voice.finished = left == 0;
    return mono;
}

Synthesiser::Buses Synthesiser::render() {
    Buses buses;
    for (Voice& voice : voices_) {
        const Mono mono = is_drum(voice.instrument) ? play_drum(voice) : play_tone(voice);
        const SynthPatch& patch = patch_of(voice.instrument);
        StereoBlock& bus = patch.ducked ? buses.ducked : buses.steady;
        const float left = voice.gain * voice.ears.left;
        const float right = voice.gain * voice.ears.right;
        const float send = voice.gain * patch.send;
        for (std::size_t at = 0; at < block_frames; ++at) {
            bus[2 * at] += left * mono[at];
            bus[2 * at + 1] += right * mono[at];
            buses.send[at] += send * mono[at];
        }
    }
    std::erase_if(voices_, [](const Voice& voice) { return voice.finished; });
    return buses;
}

} // namespace mazewars::audio
