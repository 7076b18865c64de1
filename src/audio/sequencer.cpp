#include "audio/sequencer.hpp"

#include "audio/score.hpp"

namespace mazewars::audio {
namespace {

/// The lowest pitch from `lowest` up that is `pitch` in some octave.
int voiced_from(int lowest, int pitch) {
    return lowest + ((pitch - lowest) % 12 + 12) % 12;
}

/// The note of the chord that is next below `pitch`, by at least a minor third.
int harmony_below(int pitch, Chord chord) {
    const int lowest = pitch - 14;
    return std::max({voiced_from(lowest, chord.root), voiced_from(lowest, chord.third),
                     voiced_from(lowest, chord.fifth)});
}

/// A change from `playing` to `wanted` waits for a multiple of this many steps.
int steps_to_change(Mood playing, Mood wanted) {
    if (piece_for(playing) != piece_for(wanted)) {
        return steps_per_beat;
    }
    return wanted > playing ? steps_per_bar : steps_per_phrase;
}

} // namespace

Sequencer::Sequencer() {
    notes_.reserve(32);
}

Sequencer::Step Sequencer::advance(Mood wanted) {
    notes_.clear();
    const Mood before = mood_;
    if (position_ % steps_to_change(mood_, wanted) == 0) {
        mood_ = wanted;
    }
    const Piece* piece = piece_for(mood_);
    const bool cut = piece != piece_for(before);
    if (cut && before != Mood::Silent) {
        // Phrases go in pairs, and the second is no place to begin.
        constexpr int pair = 2 * steps_per_phrase;
        bookmarks_.at(before == Mood::Menu ? 0 : 1) = (position_ + pair / 2) / pair * pair;
    }
    if (piece == nullptr) {
        return {.cut = cut};
    }
    if (cut) {
        position_ = bookmarks_.at(mood_ == Mood::Menu ? 0 : 1);
    }

    const auto passages = static_cast<std::size_t>(position_ / steps_per_phrase);
    const auto step = static_cast<std::size_t>(position_ % steps_per_phrase);
    const Passage& passage = piece->form[passages % piece->form.size()];
    const Chord chord = passage.phrase.chords.at(step / steps_per_bar);
    add_tune(piece->leads[passages / 2 % piece->leads.size()], passage.phrase.tune.at(step), chord);
    add_parts(passage.groove, chord);
    add_parts(piece->layers, chord);
    if (step >= steps_per_phrase - steps_per_bar) {
        add_parts(piece->fill, chord);
    }
    if (mood_ > Mood::Menu && (mood_ > before || (step == 0 && mood_ >= Mood::Closing))) {
        notes_.push_back({Instrument::Crash});
    }
    ++position_;
    return {notes_, piece->beats_per_minute, cut};
}

void Sequencer::add_tune(Instrument lead, Phrase::Tone tone, Chord chord) {
    if (tone.steps == 0) {
        return;
    }
    notes_.push_back({lead, tone.pitch, tone.steps});
    if (mood_ >= Mood::Closing) {
        notes_.push_back({lead, harmony_below(tone.pitch, chord), tone.steps, 0.55F});
    }
    if (mood_ == Mood::MatchPoint) {
        notes_.push_back({Instrument::Chime, tone.pitch + 12, 1, 0.35F});
    }
}

void Sequencer::add_parts(std::span<const Part> parts, Chord chord) {
    for (const Part& part : parts) {
        if (mood_ < part.from || mood_ > part.to) {
            continue;
        }
        std::string_view rest = part.pattern.steps;
        rest.remove_prefix(static_cast<std::size_t>(position_) % rest.size());
        const auto steps = static_cast<int>(std::min(rest.find_first_not_of('-', 1), rest.size()));
        const auto add = [&](int pitch, float velocity = 1) {
            notes_.push_back({part.instrument, pitch, steps, velocity});
        };
        const int lowest = patch_of(part.instrument).lowest;
        const int root = voiced_from(lowest, chord.root);
        switch (rest.front()) {
        case 'x': add(0); break;
        case 'o': add(0, 0.55F); break;
        case '1': add(root); break;
        case '3': add(root + chord.third - chord.root); break;
        case '5': add(root + chord.fifth - chord.root); break;
        case '8': add(root + 12); break;
        case 'C':
            for (const int pitch : {chord.root, chord.third, chord.fifth}) {
                add(voiced_from(lowest, pitch), 0.7F);
            }
            break;
        default: break;
        }
    }
}

} // namespace mazewars::audio
