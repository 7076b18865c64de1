// How music is written down in score.cpp. The text is read at compile time, so a note that is
// misspelt or a bar of the wrong length does not build. Time is in steps, which are sixteenth
// notes.
#pragma once

#include "audio/instruments.hpp"
#include "mazewars/audio/mood.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <stdexcept>
#include <string_view>

namespace mazewars::audio {

inline constexpr int steps_per_beat = 4;
inline constexpr int steps_per_bar = 16;
inline constexpr int bars_per_phrase = 8;
inline constexpr int steps_per_phrase = steps_per_bar * bars_per_phrase;

namespace notation {

constexpr void require(bool correct, const char* rule) {
    if (!correct) {
        throw std::invalid_argument(rule);
    }
}

/// Removes `letter` from the front of `text`, if it is there.
constexpr bool take(std::string_view& text, char letter) {
    const bool found = text.starts_with(letter);
    text.remove_prefix(found ? 1 : 0);
    return found;
}

constexpr int take_number(std::string_view& text) {
    int number = 0;
    for (; !text.empty() && text.front() >= '0' && text.front() <= '9'; text.remove_prefix(1)) {
        number = 10 * number + (text.front() - '0');
    }
    return number;
}

/// "C", "F#" or "Bb", as semitones above C.
constexpr int take_pitch_class(std::string_view& text) {
    const std::size_t natural = std::string_view("C_D_EF_G_A_B").find(text.front());
    require(natural != std::string_view::npos, "a note is a letter from A to G");
    text.remove_prefix(1);
    const int accidental = take(text, '#') ? 1 : take(text, 'b') ? -1 : 0;
    return static_cast<int>(natural) + accidental;
}

} // namespace notation

/// A triad, as semitones above C.
struct Chord {
    int root = 0;
    int third = 0;
    int fifth = 0;
};

/// Eight bars of a tune, with a chord to each.
struct Phrase {
    struct Tone {
        /// By MIDI number.
        int pitch = 0;
        /// 0 where no note begins.
        int steps = 0;
    };

    std::array<Chord, bars_per_phrase> chords{};
    std::array<Tone, steps_per_phrase> tune{};

    /// A bar is a chord, a bar line, and notes with their lengths: "Am | A4:6 .:2 G#5:8". A dot is
    /// a rest.
    constexpr Phrase(std::initializer_list<std::string_view> bars) {
        using namespace notation;
        require(bars.size() == bars_per_phrase, "a phrase has eight bars");
        int step = 0;
        for (std::string_view text : bars) {
            const int bar = step / steps_per_bar;
            const int root = take_pitch_class(text);
            chords.at(bar) = {root, root + (take(text, 'm') ? 3 : 4), root + 7};
            text.remove_prefix(text.find('|') + 1);
            while (take(text, ' ')) {
                const bool rest = take(text, '.');
                const int pitch_class = rest ? 0 : take_pitch_class(text);
                const int octave = take_number(text);
                require(take(text, ':'), "a note has a length");
                const int steps = take_number(text);
                tune.at(step) = {12 * (octave + 1) + pitch_class, rest ? 0 : steps};
                step += steps;
            }
            require(text.empty() && step == (bar + 1) * steps_per_bar, "a bar has sixteen steps");
        }
    }
};

/// One or two bars of accompaniment, a letter to each step, repeated under whatever chord there is.
///
///     1 3 5 8   the chord's root, third, fifth or octave      -   the note goes on
///     C         the whole chord                               .   a rest
///     x o       a drum, struck hard or softly
struct Pattern {
    std::string_view steps;

    constexpr Pattern(const char* text) : steps(text) {
        notation::require(steps.size() == steps_per_bar || steps.size() == 2 * steps_per_bar,
                          "a pattern has one bar or two");
        notation::require(steps.find_first_not_of("1358Cxo-.") == std::string_view::npos,
                          "a pattern has only the letters above");
    }
};

/// What one instrument plays, in the moods from `from` to `to`.
struct Part {
    Instrument instrument{};
    Pattern pattern;
    Mood from = Mood::Menu;
    Mood to = Mood::MatchPoint;
};

/// A phrase, and the accompaniment that it has this time.
struct Passage {
    const Phrase& phrase;
    std::span<const Part> groove;
};

struct Piece {
    int beats_per_minute = 0;
    /// Played in order, over and over.
    std::span<const Passage> form;
    /// They take turns at the tune, two passages each, so a repeat of the form sounds different.
    std::span<const Instrument> leads;
    /// Played on top of every groove.
    std::span<const Part> layers;
    /// Played in the last bar of each phrase.
    std::span<const Part> fill;
};

} // namespace mazewars::audio
