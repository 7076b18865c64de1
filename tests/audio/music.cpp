#include "mazewars/audio/music.hpp"

#include "audio/score.hpp"
#include "audio/sequencer.hpp"
#include "audio/synthesiser.hpp"
#include "mazewars/audio/ear.hpp"
#include "support/catch.hpp"
#include "support/sketch.hpp"

#include <fmt/format.h>

#include <set>

namespace mazewars::audio {
namespace {

/// Those of `profile::Volumes`.
constexpr Levels default_levels{.master = 0.8F, .effects = 1, .music = 0.5F};
constexpr std::array match_moods{Mood::Opening, Mood::Contest, Mood::Closing, Mood::MatchPoint};

Mood each_audible_mood() {
    return GENERATE(Mood::Menu, Mood::Opening, Mood::Contest, Mood::Closing, Mood::MatchPoint);
}

Samples next_of(Music& music, float seconds, float gain = music_gain(default_levels)) {
    Samples stereo(2 * samples_in(seconds));
    music.play(stereo, gain);
    return stereo;
}

/// RMS over both ears, where a full-scale square wave is 0.
double dbfs_of(const Samples& stereo) {
    double power = 0;
    for (const float *sample = stereo.data(), *end = sample + stereo.size(); sample < end;
         ++sample) {
        power += *sample * *sample;
    }
    return 10 * std::log10(power / static_cast<double>(stereo.size()));
}

enum class Keep : std::uint8_t { Above, Below };

/// Through a second-order Butterworth filter.
Samples filtered(Samples stereo, Keep keep, float hertz) {
    const float pull = std::tan(full_turn / 2 * hertz / rate);
    const float damping = std::numbers::sqrt2_v<float> + pull;
    for (std::size_t side = 0; side < 2; ++side) {
        float band = 0;
        float low = 0;
        float* samples = stereo.data();
        for (std::size_t at = side, size = stereo.size(); at < size; at += 2) {
            const float above = (samples[at] - damping * band - low) / (1 + pull * damping);
            const float within = band + pull * above;
            const float below = low + pull * within;
            band = within + pull * above;
            low = below + pull * within;
            samples[at] = keep == Keep::Above ? above : below;
        }
    }
    return stereo;
}

/// In the octave where the scuff of a footstep is strongest.
double footstep_band_dbfs(Samples stereo) {
    for (int pass = 0; pass < 2; ++pass) {
        stereo = filtered(filtered(std::move(stereo), Keep::Above, 1000), Keep::Below, 2000);
    }
    return dbfs_of(stereo);
}

/// Checks every five seconds, and gives the ranges in words.
std::string check_levels(Mood mood, int seconds) {
    Music music;
    music.set_mood(mood);
    std::set<double> whole;
    std::set<double> treble;
    for (int at = 0; at < seconds; at += 5) {
        const Samples stereo = next_of(music, 5);
        whole.insert(dbfs_of(stereo));
        treble.insert(dbfs_of(filtered(stereo, Keep::Above, 400)));
    }
    CAPTURE(mood);
    CHECK(*whole.begin() > -32);
    CHECK(*whole.rbegin() < -22);
    CHECK(*treble.begin() > -40);
    return fmt::format("mood {}: {:.1f} to {:.1f} dBFS; over 400 Hz, {:.1f} to {:.1f}",
                       static_cast<int>(mood), *whole.begin(), *whole.rbegin(), *treble.begin(),
                       *treble.rbegin());
}

/// The footstep that an Ear makes of someone who is out of sight.
Cue unseen_step(Footsteps steps) {
    const Maze maze = test::sketch({"####", "#..#", "####"});
    Ear ear;
    for (View view{.now = 10s, .footsteps = {steps}}; view.now < 11s; ++view.now) {
        const std::vector<Cue> cues = ear.hear({maze, view, {.id = PlayerId{}}, {}});
        if (!cues.empty()) {
            return cues.front();
        }
    }
    FAIL("no footstep was heard");
    return {};
}

/// How many dB the first 50 ms of `step` are above the music, in their band.
double clearance_of(const Cue& step, Mood mood, int strides) {
    Music music;
    music.set_mood(mood);
    Samples masking;
    for (int stride = 0; stride < strides; ++stride) {
        std::ignore = next_of(music, 0.317F);
        music.duck(ducking_for(step));
        std::ranges::copy(next_of(music, 0.05F), std::back_inserter(masking));
    }
    Random random(1);
    Cue played = step;
    played.gain *= effects_gain(default_levels);
    Samples heard = perform(synthesise(step.sound), played, random);
    heard.resize(2 * samples_in(0.05F));
    return footstep_band_dbfs(heard) - footstep_band_dbfs(masking);
}

using Steps = std::vector<std::vector<Note>>;

Steps notes_of(Sequencer& sequencer, Mood mood, int count) {
    Steps steps(count);
    for (std::vector<Note>& step : steps) {
        const std::span<const Note> notes = sequencer.advance(mood).notes;
        step.assign(notes.begin(), notes.end());
        // It marks a change, and so depends on what came before.
        std::erase(step, Note{Instrument::Crash});
    }
    return steps;
}

/// Steps `from` to `to` of music that has always been in `mood`.
Steps steady_notes(Mood mood, int from, int to) {
    Sequencer sequencer;
    notes_of(sequencer, mood, from);
    return notes_of(sequencer, mood, to - from);
}

/// A click is a corner in the wave, and this is the sharpest.
float sharpest_bend_in(const Samples& stereo) {
    float sharpest = 0;
    for (std::size_t at = 4; at < stereo.size(); ++at) {
        sharpest = std::max(sharpest, std::abs(stereo[at] - 2 * stereo[at - 2] + stereo[at - 4]));
    }
    return sharpest;
}

void render_into(Samples& stereo, Synthesiser& synthesiser, int blocks) {
    for (int block = 0; block < blocks; ++block) {
        const Synthesiser::Buses buses = synthesiser.render();
        std::ranges::transform(buses.steady, buses.ducked, std::back_inserter(stereo), std::plus{});
    }
}

} // namespace

TEST_CASE("at the default volumes the music is at -32 to -22 dBFS, and above -40 over 400 Hz") {
    // Long enough to reach every groove and every lead of the match's piece.
    check_levels(each_audible_mood(), 75);
}

TEST_CASE("the music keeps its levels for a quarter of an hour", "[.levels]") {
    const Mood mood = each_audible_mood();
    fmt::print("{}\n", check_levels(mood, 925));
}

TEST_CASE("an unseen walker's footsteps are clear over the music, even the faintest from behind") {
    const Mood mood = GENERATE(Mood::Opening, Mood::MatchPoint);
    const auto loudness = static_cast<std::uint8_t>(GENERATE(1, Footsteps::loudest));
    CAPTURE(mood, loudness);
    CHECK(clearance_of(unseen_step({0, loudness}), mood, 40) > 6);
    CHECK(clearance_of(unseen_step({Footsteps::bearings / 2, loudness}), mood, 40) > 3);
}

TEST_CASE("the music makes way only for others' footsteps, and comes back after them") {
    CHECK(ducking_for({Sound::Footstep}) == 1);
    CHECK(ducking_for({Sound::Shot}) == 1);
    Music ducked;
    Music plain;
    ducked.set_mood(Mood::Contest);
    plain.set_mood(Mood::Contest);
    ducked.duck(0.3F);
    CHECK(footstep_band_dbfs(next_of(ducked, 0.4F)) < footstep_band_dbfs(next_of(plain, 0.4F)) - 6);
    CHECK(dbfs_of(next_of(ducked, 1)) < dbfs_of(next_of(plain, 1)));
    CHECK(dbfs_of(next_of(ducked, 1)) == Approx(dbfs_of(next_of(plain, 1))).margin(0.01));
}

TEST_CASE("each mood of a match has more notes than the last, and the same tune") {
    std::size_t before = 0;
    for (const Mood mood : match_moods) {
        const Steps steps = steady_notes(mood, 0, steps_per_phrase);
        std::size_t count = 0;
        for (const std::vector<Note>& step : steps) {
            count += step.size();
        }
        CHECK(count > before + 32);
        CHECK(steps.front().front() == Note{Instrument::Saw, 69, 3});
        before = count;
    }
}

TEST_CASE("layers join at the next bar and leave at the end of the phrase") {
    Sequencer sequencer;
    notes_of(sequencer, Mood::Opening, 5);
    CHECK(notes_of(sequencer, Mood::MatchPoint, 11) == steady_notes(Mood::Opening, 5, 16));
    CHECK(notes_of(sequencer, Mood::MatchPoint, 4) == steady_notes(Mood::MatchPoint, 16, 20));
    CHECK(notes_of(sequencer, Mood::Contest, 108) == steady_notes(Mood::MatchPoint, 20, 128));
    CHECK(notes_of(sequencer, Mood::Contest, 16) == steady_notes(Mood::Contest, 128, 144));
}

TEST_CASE("another piece begins on the next beat, and the first later goes on near where it was") {
    constexpr int pair = 2 * steps_per_phrase;
    Sequencer sequencer;
    notes_of(sequencer, Mood::Menu, pair + 1);
    CHECK(notes_of(sequencer, Mood::Opening, 3) == steady_notes(Mood::Menu, pair + 1, pair + 4));
    CHECK(notes_of(sequencer, Mood::Opening, 8) == steady_notes(Mood::Opening, 0, 8));
    CHECK(notes_of(sequencer, Mood::Silent, 3) == Steps(3));
    CHECK(notes_of(sequencer, Mood::Menu, 8) == steady_notes(Mood::Menu, pair, pair + 8));
}

TEST_CASE("no pair of phrases is played the same way twice in ten minutes") {
    const Mood mood = each_audible_mood();
    const int phrases = 10 * piece_for(mood)->beats_per_minute * steps_per_beat / steps_per_phrase;
    Sequencer sequencer;
    std::vector<Steps> heard(phrases / 2 + 1);
    for (Steps& pair : heard) {
        pair = notes_of(sequencer, mood, 2 * steps_per_phrase);
        CHECK(std::ranges::count(heard, pair) == 1);
    }
}

TEST_CASE("each long note of a tune that falls on the first beat belongs to its chord") {
    for (const Passage& passage : piece_for(GENERATE(Mood::Menu, Mood::Opening))->form) {
        for (int bar = 0; bar < bars_per_phrase; ++bar) {
            const auto [root, third, fifth] = passage.phrase.chords.at(bar);
            const auto [pitch, steps] = passage.phrase.tune.at(bar * steps_per_bar);
            CAPTURE(bar, pitch);
            CHECK((steps < steps_per_beat ||
                   std::set{root % 12, third % 12, fifth % 12}.contains(pitch % 12)));
        }
    }
}

TEST_CASE("a bar that is misspelt or of the wrong length is refused") {
    const auto with = [](std::string_view bar) {
        const std::string_view rest = "C | .:16";
        return Phrase{bar, rest, rest, rest, rest, rest, rest, rest};
    };
    CHECK(with("F#m | .:4 Bb4:12").tune.at(4).pitch == 70);
    CHECK(with("F#m | .:16").chords.front().third == 9);
    CHECK_THROWS(with("Am | A4:15"));
    CHECK_THROWS(with("Am | H4:16"));
    CHECK_THROWS(Pattern("x..."));
}

TEST_CASE("each pitched instrument is in tune, and a note that is cut short ends with no click") {
    const auto instrument = static_cast<Instrument>(GENERATE(range(drum_count, instrument_count)));
    CAPTURE(instrument);
    Synthesiser synthesiser;
    synthesiser.start({instrument, 45, 16}, 1);
    Samples held(4);
    render_into(held, synthesiser, 500);
    const Samples fundamental = filtered(filtered(held, Keep::Below, 60), Keep::Below, 60);
    std::vector<float> crossings;
    for (std::size_t frame = sample_rate / 4; 2 * frame < fundamental.size(); ++frame) {
        if (fundamental[2 * frame - 2] < 0 && fundamental[2 * frame] >= 0) {
            crossings.push_back(static_cast<float>(frame) / rate);
        }
    }
    REQUIRE(crossings.size() > 1);
    const float hertz =
        static_cast<float>(crossings.size() - 1) / (crossings.back() - crossings.front());
    CHECK(12 * std::log2(hertz / 110) == Approx(0).margin(0.02 + patch_of(instrument).detune));

    synthesiser.release_all();
    Samples whole = held;
    render_into(whole, synthesiser, 200);
    CHECK(whole.back() == 0);
    CHECK(sharpest_bend_in(whole) == sharpest_bend_in(held));
    CHECK(sharpest_bend_in(whole) < 0.01F);
}

TEST_CASE("the music is the same whatever the size of the device's buffer") {
    Music at_once;
    Music in_pieces;
    at_once.set_mood(Mood::MatchPoint);
    in_pieces.set_mood(Mood::MatchPoint);
    const Samples whole = next_of(at_once, 1, 1);
    Samples pieces(whole.size());
    for (std::size_t at = 0; at < pieces.size(); at += 250) {
        in_pieces.play(std::span(pieces).subspan(at, 250), 1);
    }
    CHECK((pieces == whole));
}

TEST_CASE("the music dies away when it is turned off, or is to be silent") {
    Music music;
    music.set_mood(Mood::MatchPoint);
    CHECK(dbfs_of(next_of(music, 1)) > -32);
    const bool off = GENERATE(false, true);
    music.set_mood(off ? Mood::MatchPoint : Mood::Silent);
    const float gain = off ? 0 : music_gain(default_levels);
    CHECK(dbfs_of(next_of(music, 2, gain)) > -60);
    CHECK(dbfs_of(next_of(music, 1, gain)) < -60);
}

} // namespace mazewars::audio
