#include "mazewars/audio/synthesis.hpp"

#include "audio/pitch.hpp"
#include "audio/recipes.hpp"

#include <algorithm>
#include <array>

namespace mazewars::audio {
namespace {

/// White noise through a band-pass filter (a state-variable one, stable while it is swept).
class BandOfNoise {
public:
    float next(float hertz, Random& random) {
        constexpr float damping = 0.7F;
        const float pull = std::tan(full_turn / 2 * hertz / rate);
        const float band = (band_ + pull * (spread(random) - low_)) / (1 + pull * (pull + damping));
        low_ += 2 * pull * band;
        band_ = 2 * band - band_;
        // A lower band is narrower, and so would be quieter.
        return band * std::sqrt(2000 / hertz);
    }

private:
    float band_ = 0;
    float low_ = 0;
};

/// `left` falls from 1 to 0 as the layer plays. Bending a sine's phase by another sine gives it
/// overtones that stay well below the pitch at which they would alias.
float tonal(Wave wave, float phase, float left) {
    switch (wave) {
    case Wave::Buzz: return std::sin(phase + (0.6F + 1.8F * left) * std::sin(phase));
    case Wave::Bell: return std::sin(phase + 1.1F * left * left * std::sin(3.5F * phase));
    default: return std::sin(phase);
    }
}

void add_layer(Samples& mix, const Layer& layer, Random& random) {
    const std::size_t first = samples_in(layer.start);
    const std::size_t count = samples_in(layer.length);
    mix.resize(std::max(mix.size(), first + count));
    const float glide = std::pow(layer.to_hertz / layer.from_hertz, 1 / static_cast<float>(count));
    BandOfNoise noise;
    float hertz = layer.from_hertz;
    float phase = 0;
    for (std::size_t at = 0; at < count; ++at, hertz *= glide) {
        const float time = static_cast<float>(at) / rate;
        const float left = 1 - time / layer.length;
        const float loudness = std::min(1.F, time / layer.attack) * left * left * left;
        mix[first + at] +=
            layer.gain * loudness *
            (layer.wave == Wave::Hiss ? noise.next(hertz, random) : tonal(layer.wave, phase, left));
        phase += full_turn * hertz / rate;
        // Wrapping every second turn keeps the bell's overtone whole.
        phase -= phase > 2 * full_turn ? 2 * full_turn : 0;
    }
}

/// Sound bouncing between walls at a few distances, duller each time, and faded out at the end.
void add_echo(Samples& mix, float amount) {
    const std::size_t tail = samples_in(0.3F);
    mix.resize(mix.size() + tail);
    const Samples dry = mix;
    for (const float seconds : {0.0297F, 0.0371F, 0.0533F, 0.0679F}) {
        Samples bouncing(samples_in(seconds));
        float dulled = 0;
        for (std::size_t at = 0; at < mix.size(); ++at) {
            float& far = bouncing[at % bouncing.size()];
            dulled += 0.35F * (far - dulled);
            far = dry[at] + 0.55F * dulled;
            const float fade = static_cast<float>(mix.size() - 1 - at) / static_cast<float>(tail);
            mix[at] += amount / 2 * dulled * std::min(1.F, fade);
        }
    }
}

/// `mono` played `speed` times as fast.
Samples at_speed(std::span<const float> mono, float speed) {
    Samples out;
    out.reserve(static_cast<std::size_t>(static_cast<float>(mono.size()) / speed) + 1);
    for (double place = 0; place + 1 < static_cast<double>(mono.size()); place += speed) {
        const auto at = static_cast<std::size_t>(place);
        const auto part = static_cast<float>(place - static_cast<double>(at));
        out.push_back(mono[at] + part * (mono[at + 1] - mono[at]));
    }
    return out;
}

void muffle(Samples& mono, float amount) {
    constexpr float open_hertz = 12'000;
    constexpr float walled_hertz = 600;
    const float cutoff = open_hertz * std::pow(walled_hertz / open_hertz, amount);
    const float follow = 1 - std::exp(-full_turn * cutoff / rate);
    float once = 0;
    float twice = 0;
    for (float& sample : mono) {
        once += follow * (sample - once);
        twice += follow * (once - twice);
        sample = twice;
    }
}

} // namespace

Samples synthesise(Sound sound) {
    // A short burst of noise differs by a few dB from seed to seed. So that adding a sound changes
    // no other, all have the one seed with which footsteps were balanced against the music.
    constexpr std::uint64_t seed = 18;
    return synthesise(recipe_for(sound), seed);
}

Samples synthesise(const Recipe& recipe, std::uint64_t seed) {
    Random random(seed);
    Samples mix;
    for (const Layer& layer : recipe.layers) {
        add_layer(mix, layer, random);
    }
    if (recipe.echo > 0) {
        add_echo(mix, recipe.echo);
    }
    float loudest = 0;
    for (const float sample : mix) {
        loudest = std::max(loudest, std::abs(sample));
    }
    for (float& sample : mix) {
        sample *= recipe.peak / loudest;
    }
    return mix;
}

Samples perform(std::span<const float> mono, const Cue& cue, Random& random) {
    Samples voice = at_speed(mono, varies(cue.sound) ? 1 + 0.06F * spread(random) : 1);
    if (cue.muffle > 0) {
        muffle(voice, std::min(cue.muffle, 1.F));
    }
    // Sound reaches the far ear later as well as quieter, which in headphones is the surer sign.
    const float pan = std::clamp(cue.pan, -1.F, 1.F);
    const std::size_t lag = samples_in(0.0006F * std::abs(pan));
    const std::size_t left_lag = pan > 0 ? lag : 0;
    const std::size_t right_lag = lag - left_lag;
    const EarGains ears = panned(0.8F * pan);
    Samples stereo(2 * (voice.size() + lag));
    for (std::size_t at = 0; at < voice.size(); ++at) {
        stereo[2 * (at + left_lag)] = voice[at] * cue.gain * ears.left;
        stereo[2 * (at + right_lag) + 1] = voice[at] * cue.gain * ears.right;
    }
    return stereo;
}

void Limiter::apply(std::span<float> stereo) {
    constexpr float recovery = 1 - 1 / (0.25F * rate);
    for (std::size_t at = 0; at + 1 < stereo.size(); at += 2) {
        peak_ =
            std::max({ceiling, peak_ * recovery, std::abs(stereo[at]), std::abs(stereo[at + 1])});
        // Both sides alike, so that nothing seems to move.
        stereo[at] *= ceiling / peak_;
        stereo[at + 1] *= ceiling / peak_;
    }
}

} // namespace mazewars::audio
