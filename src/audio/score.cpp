// The game's two pieces, in the notation of notation.hpp. Both are in A minor, as the sounds are.
#include "audio/score.hpp"

namespace mazewars::audio {
namespace score {
namespace {

using enum Instrument;
using enum Mood;

// clang-format off

// The match's piece.

constexpr Phrase theme{
    "Am | A4:3 E5:3 D5:2 E5:4 .:2 A4:2",
    "Am | C5:3 D5:3 E5:2 G5:4 E5:4",
    "F  | F5:3 E5:3 C5:2 A4:6 C5:2",
    "G  | D5:3 B4:3 G4:2 B4:4 D5:4",
    "Am | A4:3 E5:3 D5:2 E5:4 .:2 A4:2",
    "Am | C5:3 D5:3 E5:2 A5:4 G5:4",
    "F  | F5:3 E5:3 C5:2 A5:4 F5:4",
    "E  | E5:6 D5:2 B4:4 G#4:4"};

constexpr Phrase theme_answered{
    "Am | A4:3 E5:3 D5:2 E5:4 .:2 A4:2",
    "Am | C5:3 D5:3 E5:2 G5:4 E5:4",
    "F  | F5:3 E5:3 C5:2 A4:6 C5:2",
    "G  | D5:3 B4:3 G4:2 B4:4 D5:4",
    "Am | A4:3 E5:3 D5:2 E5:4 .:2 A4:2",
    "F  | C5:3 F5:3 G5:2 A5:4 C6:4",
    "E  | B5:3 G#5:3 E5:2 D5:4 B4:4",
    "Am | A4:12 .:4"};

constexpr Phrase theme_in_major{
    "C  | C5:3 G5:3 F5:2 G5:4 .:2 C5:2",
    "G  | B4:3 D5:3 G5:2 B5:4 G5:4",
    "Am | A5:3 G5:3 E5:2 C5:6 E5:2",
    "F  | F5:3 C5:3 A4:2 C5:4 D5:4",
    "C  | C5:3 G5:3 F5:2 G5:4 .:2 C5:2",
    "G  | D5:3 G5:3 A5:2 B5:4 D6:4",
    "F  | C6:3 A5:3 F5:2 A5:4 F5:4",
    "E  | E5:12 .:4"};

constexpr Phrase chorus{
    "F  | A5:6 G5:2 F5:4 C5:4",
    "G  | G5:6 F5:2 D5:4 B4:4",
    "Em | B4:2 E5:2 G5:2 B5:6 G5:4",
    "Am | A5:6 E5:2 C5:8",
    "Dm | F5:6 E5:2 D5:4 A4:4",
    "G  | B4:2 D5:2 G5:2 B5:6 A5:4",
    "C  | G5:6 E5:2 C5:4 E5:4",
    "E  | B4:4 E5:4 G#5:4 B5:4"};

constexpr Phrase stalking{
    "Am | .:2 E5:2 E5:1 .:1 G5:2 A5:3 G5:3 E5:2",
    "Am | C5:2 .:2 A4:6 .:6",
    "D  | .:2 D5:2 D5:1 .:1 E5:2 F#5:3 E5:3 D5:2",
    "D  | A5:2 .:2 F#5:6 .:6",
    "Am | .:2 E5:2 E5:1 .:1 G5:2 A5:3 G5:3 E5:2",
    "Am | C6:2 .:2 A5:4 .:4 G5:2 A5:2",
    "G  | B5:3 G5:3 D5:2 G5:3 D5:3 B4:2",
    "E  | E5:8 .:4 B4:2 G#4:2"};

constexpr Phrase chase{
    "Am | A5:2 E5:2 C5:2 E5:2 A5:2 B5:2 C6:4",
    "G  | B5:2 G5:2 D5:2 G5:2 B5:4 G5:4",
    "F  | A5:2 F5:2 C5:2 F5:2 A5:2 G5:2 F5:4",
    "E  | E5:4 F5:2 E5:2 B4:8",
    "Am | A4:2 C5:2 E5:2 C5:2 A4:2 B4:2 C5:4",
    "G  | B4:2 D5:2 G5:2 D5:2 B4:4 D5:4",
    "F  | C5:2 F5:2 A5:2 F5:2 C6:4 A5:4",
    "E  | G#5:4 B5:4 E5:4 .:4"};

constexpr Phrase bridge{
    "Dm | D5:4 F5:4 A5:6 G5:2",
    "Am | E5:12 C5:4",
    "Bb | D5:4 F5:4 Bb5:6 A5:2",
    "F  | A5:8 F5:4 C5:4",
    "Dm | D5:4 F5:4 A5:4 D6:4",
    "Am | C6:6 B5:2 A5:4 E5:4",
    "Bb | F5:6 D5:2 Bb4:4 D5:4",
    "E  | E5:8 G#5:4 .:4"};

constexpr Phrase lull{
    "F  | C5:8 A4:8",
    "F  | F5:12 E5:4",
    "Am | E5:16",
    "Am | .:4 A4:4 C5:4 E5:4",
    "Dm | F5:8 D5:8",
    "Dm | A5:12 F5:4",
    "E  | E5:16",
    "E  | .:4 E5:4 B4:4 G#4:4"};

constexpr auto driving = std::to_array<Part>({
    {Kick,  "x.......x.......x.......x.o.....", Opening, Contest},
    {Snare, "....o.......o...", Opening, Opening},
    {Snare, "....x.......x...", Contest},
    {Hat,   "o.x.o.x.o.x.o.x."},
    {Bass,  "1-.1-.1-1-.1-.8-", Opening, Closing},
    {Pad,   "C---------------"},
    {Pluck, "1.5.8.5.3.5.8.5.", Contest, Contest},
    {Pluck, "1585358515853585", Closing}});

constexpr auto soaring = std::to_array<Part>({
    {Kick,  "x...x...x...x...", Opening, Contest},
    {Snare, "....x.......x...", Contest},
    {Hat,   "..x...x...x...xo"},
    {Bass,  "1-8.1-8.1-8.1-5-", Opening, Closing},
    {Pad,   "C---------------"},
    {Pluck, "8..5..3.8..5..3.", Contest, Contest},
    {Pluck, "8531853185318535", Closing}});

constexpr auto sneaking = std::to_array<Part>({
    {Kick,  "x.....x...x.....x.....x...x..o..", Opening, Contest},
    {Snare, "............o...", Opening, Opening},
    {Snare, "....x.......x..o", Contest},
    {Hat,   "x.oox.o.x.oox.o."},
    {Bass,  "1--...1-..1-5-8-1--...1-..8-5-3-", Opening, Closing},
    {Pad,   "C-----C---------"},
    {Pluck, "..8..5..8..5.3..", Contest, Contest},
    {Pluck, "1.851.851.85.358", Closing}});

constexpr auto half_time = std::to_array<Part>({
    {Kick,  "x.........o.....", Opening, Contest},
    {Snare, "........x.......", Opening, Closing},
    {Snare, "....x.......x...", MatchPoint},
    {Hat,   "x...o.o.x...o.o."},
    {Bass,  "1-------..1-5---", Opening, Closing},
    {Pad,   "C---------------"},
    {Pluck, "1.3.5.8.5.3.5.8.", Contest, Contest},
    {Pluck, "1358135813581358", Closing}});

constexpr auto match_layers = std::to_array<Part>({
    {Kick,    "x...x...x...x...", Closing},
    {Hat,     ".o.o.o.o.o.o.o.o", Closing},
    {OpenHat, "..x...x...x...x.", MatchPoint},
    {Tom,     "...o..o....o..o....o..o...o.o.xx", MatchPoint},
    {Bass,    "1181118111811858", MatchPoint},
    {Brass,   "C-.C-.C-....C-..", MatchPoint}});

constexpr auto match_fill = std::to_array<Part>({
    {Tom,   "..........o.o.x."},
    {Snare, ".........o.o.oox", Closing}});

constexpr auto match_form = std::to_array<Passage>({
    {theme, driving},             {theme_answered, driving},
    {stalking, sneaking},         {chorus, soaring},
    {lull, half_time},            {chase, driving},
    {bridge, half_time},          {theme_in_major, soaring},
    {theme, sneaking},            {theme_answered, soaring},
    {chase, sneaking},            {chorus, driving},
    {stalking, half_time},        {stalking, driving},
    {bridge, soaring},            {lull, sneaking},
    {theme_in_major, half_time},  {chase, soaring},
    {theme_answered, half_time},  {chorus, soaring}});

// The menus' piece, which also quotes the match's.

constexpr Phrase title{
    "Am | E5:6 A5:2 G5:4 E5:4",
    "F  | F5:4 E5:2 C5:2 A4:8",
    "C  | G4:2 C5:2 E5:2 G5:6 E5:4",
    "G  | D5:12 .:4",
    "Am | E5:6 A5:2 B5:4 C6:4",
    "F  | A5:4 G5:2 F5:2 C5:8",
    "Dm | D5:2 F5:2 A5:2 F5:6 D5:4",
    "E  | E5:12 .:4"};

constexpr Phrase title_answered{
    "Am | E5:6 A5:2 G5:4 E5:4",
    "F  | F5:4 E5:2 C5:2 A4:8",
    "C  | G4:2 C5:2 E5:2 G5:6 E5:4",
    "G  | D5:12 .:4",
    "Am | E5:6 A5:2 B5:4 C6:4",
    "F  | A5:4 C6:2 A5:2 F5:8",
    "G  | G5:4 D5:2 B4:2 D5:4 B4:4",
    "Am | A4:12 .:4"};

constexpr Phrase wandering{
    "Dm | .:2 A4:2 D5:2 E5:2 F5:6 A5:2",
    "G  | G5:6 D5:2 B4:8",
    "C  | .:2 G4:2 C5:2 D5:2 E5:6 G5:2",
    "F  | F5:6 C5:2 A4:8",
    "Dm | .:2 A4:2 D5:2 E5:2 F5:4 A5:4",
    "Em | B5:6 G5:2 E5:8",
    "F  | C6:6 A5:2 F5:4 A5:4",
    "G  | G5:8 D5:4 B4:4"};

constexpr Phrase daylight{
    "C  | G5:3 E5:3 C5:2 E5:8",
    "Em | G5:3 E5:3 B4:2 E5:8",
    "F  | A5:3 F5:3 C5:2 F5:4 A5:4",
    "C  | G5:12 .:4",
    "Am | C6:3 A5:3 E5:2 A5:8",
    "Em | B5:3 G5:3 E5:2 G5:8",
    "F  | A5:4 G5:2 F5:2 C5:4 D5:4",
    "E  | B4:8 G#4:4 .:4"};

constexpr auto strolling = std::to_array<Part>({
    {Kick,  "x......ox......."},
    {Snare, "....o.......o..."},
    {Hat,   "o.x.o.x.o.x.o.x."},
    {Bass,  "1-----.11---5---"},
    {Pluck, "1.5.8.5.3.5.8.5."}});

constexpr auto swaying = std::to_array<Part>({
    {Kick,  "x.....o...x....."},
    {Snare, "....o.......o.......o.......o..o"},
    {Hat,   "x.oox.o.x.oox.o."},
    {Bass,  "1----.1-..8-5---1----.1-..5-3---"},
    {Pluck, "..C...C..C....C."}});

constexpr auto drifting = std::to_array<Part>({
    {Kick,  "x.........o....."},
    {Hat,   "....x.......x.o."},
    {Bass,  "1---------5-----"},
    {Pluck, "1..5..8..5..3.5."}});

constexpr auto menu_layers = std::to_array<Part>({{Pad, "C---------------"}});
constexpr auto menu_fill   = std::to_array<Part>({{Tom, "............o.o."}});

constexpr auto menu_form = std::to_array<Passage>({
    {title, strolling},           {title_answered, strolling},
    {wandering, swaying},         {daylight, strolling},
    {lull, drifting},             {theme, swaying},
    {title, drifting},            {title_answered, swaying},
    {daylight, drifting},         {wandering, strolling},
    {bridge, drifting},           {theme_in_major, strolling},
    {wandering, drifting},        {daylight, swaying},
    {title_answered, drifting},   {chorus, strolling}});

// clang-format on

constexpr std::array match_leads{Saw, Reed, Flute};
constexpr std::array menu_leads{Chime, Flute, Reed};

constexpr Piece match_piece{125, match_form, match_leads, match_layers, match_fill};
constexpr Piece menu_piece{100, menu_form, menu_leads, menu_layers, menu_fill};

} // namespace
} // namespace score

const Piece* piece_for(Mood mood) {
    if (mood == Mood::Silent) {
        return nullptr;
    }
    return mood == Mood::Menu ? &score::menu_piece : &score::match_piece;
}

} // namespace mazewars::audio
