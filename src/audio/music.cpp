// At the default volumes the music should stay between -32 and -22 dBFS RMS, and above -40 over 400
// Hz, where small speakers play. `test_audio "[levels]"` measures that over the quarter of an hour
// after which a piece repeats. Only other players' footsteps duck it.
#include "mazewars/audio/music.hpp"

#include "audio/sequencer.hpp"
#include "audio/synthesiser.hpp"

#include <algorithm>

namespace mazewars::audio {
namespace {

constexpr float inaudible = 1e-4F;
constexpr float glide_seconds = 0.05F;

} // namespace

/// A delay whose repeats go from ear to ear, duller each time.
class PingPongDelay {
public:
    /// Adds the repeats to `out`. A new `delay`, in frames, is faded to within the block.
    void apply(std::span<const float, block_frames> send, std::size_t delay, StereoBlock& out) {
        for (std::size_t at = 0; at < block_frames; ++at, ++now_) {
            const float share = static_cast<float>(at) / block_frames;
            const EarGains old = line_[(now_ - delay_) % length];
            const EarGains next = line_[(now_ - delay) % length];
            const float left = old.left + share * (next.left - old.left);
            const float right = old.right + share * (next.right - old.right);
            // The offset keeps a dying echo from denormal numbers, which are slow.
            dulled_ += 0.3F * (send[at] + feedback * left + 1e-12F - dulled_);
            line_[now_ % length] = {feedback * right, dulled_};
            out[2 * at] += left;
            out[2 * at + 1] += right;
        }
        delay_ = delay;
    }

private:
    static constexpr std::size_t length = 1 << 15;
    static constexpr float feedback = 0.45F;

    std::vector<EarGains> line_{length};
    std::size_t now_ = 0;
    std::size_t delay_ = 0;
    float dulled_ = 0;
};

/// Makes room for footsteps: it lowers one bus, and cuts their band out of both. It acts at once,
/// holds, and lets go slowly, so that a run of footsteps is one dip.
class Ducker {
public:
    void duck(float gain) {
        if (gain < 1 && gain <= target_) {
            target_ = gain;
            held_ = samples_in(hold_seconds);
        }
    }

    [[nodiscard]] StereoBlock mix(const Synthesiser::Buses& buses) {
        if (held_ > 0) {
            held_ -= std::min(held_, block_frames);
        } else {
            target_ = std::min(1.F, target_ + block_seconds / release_seconds);
        }
        const float slope = (target_ - gain_) * (1 / attack_blocks / block_frames);
        StereoBlock out;
        for (std::size_t at = 0; at < out.size(); at += 2) {
            gain_ += slope;
            const float cut = std::min(1.F, (1 - gain_) * (1 / (1 - full_cut_below)));
            for (std::size_t side = 0; side < 2; ++side) {
                const float sample = buses.steady[at + side] + gain_ * buses.ducked[at + side];
                out[at + side] = sample - cut * bands_[side].next(sample);
            }
        }
        return out;
    }

private:
    /// A state-variable filter that passes 1.4 kHz whole, and about an octave around it.
    struct FootstepBand {
        static constexpr float pull = full_turn * 1400 / rate;
        static constexpr float damping = 1.1F;

        float next(float sample) {
            const float passed = damping * band;
            low += pull * band;
            band += pull * (sample - low - passed);
            return passed;
        }

        float low = 0;
        float band = 0;
    };

    static constexpr float attack_blocks = 1.5F;
    static constexpr float hold_seconds = 0.45F;
    static constexpr float release_seconds = 1;
    static constexpr float full_cut_below = 0.75F;

    float target_ = 1;
    float gain_ = 1;
    std::size_t held_ = 0;
    std::array<FootstepBand, 2> bands_;
};

class Music::Player {
public:
    Mood mood = Mood::Silent;
    Ducker ducker;

    void play(std::span<float> stereo, float gain) {
        if (gain == 0 && gain_ < inaudible) {
            std::ranges::fill(stereo, 0.F);
            return;
        }
        for (std::size_t at = 0; at + 1 < stereo.size(); at += 2, played_ += 2) {
            if (played_ == block_.size()) {
                render_block();
            }
            gain_ += (gain - gain_) * (1 / (glide_seconds * rate));
            stereo[at] = gain_ * block_[played_];
            stereo[at + 1] = gain_ * block_[played_ + 1];
        }
    }

private:
    void render_block() {
        if (blocks_to_step_ == 0) {
            begin_step();
        }
        --blocks_to_step_;
        Synthesiser::Buses buses = synthesiser_.render();
        echo_.apply(buses.send, echo_frames_, buses.ducked);
        block_ = ducker.mix(buses);
        played_ = 0;
    }

    void begin_step() {
        const Sequencer::Step step = sequencer_.advance(mood);
        if (step.cut) {
            synthesiser_.release_all();
        }
        if (step.beats_per_minute == 0) {
            blocks_to_step_ = 1;
            return;
        }
        const float seconds = 60.F / static_cast<float>(step.beats_per_minute * steps_per_beat);
        blocks_to_step_ = static_cast<std::size_t>(std::lround(seconds / block_seconds));
        // A dotted eighth, which falls between the notes.
        echo_frames_ = 3 * blocks_to_step_ * block_frames;
        for (const Note& played : step.notes) {
            synthesiser_.start(played, seconds);
        }
    }

    Sequencer sequencer_;
    Synthesiser synthesiser_;
    PingPongDelay echo_;
    std::size_t echo_frames_ = 1;
    std::size_t blocks_to_step_ = 0;
    StereoBlock block_{};
    /// How many of its samples have gone out.
    std::size_t played_ = block_.size();
    float gain_ = 0;
};

Music::Music() : player_(std::make_unique<Player>()) {}

Music::~Music() = default;

void Music::set_mood(Mood mood) {
    player_->mood = mood;
}

void Music::duck(float gain) {
    player_->ducker.duck(gain);
}

void Music::play(std::span<float> stereo, float gain) {
    player_->play(stereo, gain);
}

float ducking_for(const Cue& cue) {
    // A step fainter than this is of someone far off and in plain sight.
    constexpr float faintest = 0.2F;
    return cue.sound == Sound::OtherFootstep && cue.gain >= faintest ? 0.85F * cue.gain : 1;
}

} // namespace mazewars::audio
