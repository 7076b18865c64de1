#pragma once

#include "audio/notation.hpp"

#include <vector>

namespace mazewars::audio {

/// Reads the score a step at a time, and decides when a change of mood takes effect.
class Sequencer {
public:
    struct Step {
        /// Those that begin now. Valid until the next step.
        std::span<const Note> notes;
        /// 0 while there is silence, which may end at any moment.
        int beats_per_minute = 0;
        /// The piece that was playing has ended, and its notes should too.
        bool cut = false;
    };

    Sequencer();

    [[nodiscard]] Step advance(Mood wanted);

private:
    void add_tune(Instrument lead, Phrase::Tone tone, Chord chord);
    void add_parts(std::span<const Part> parts, Chord chord);

    Mood mood_ = Mood::Silent;
    /// Steps since the piece's beginning.
    std::int64_t position_ = 0;
    /// Where the menus' piece and the match's will go on from, so that short visits hear all of it.
    std::array<std::int64_t, 2> bookmarks_{};
    std::vector<Note> notes_;
};

} // namespace mazewars::audio
