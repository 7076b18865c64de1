// Hunt: hide and seek among walls. The Cubes hide and the Spheres seek, and in each round others
// seek first.
//
// This is what the rules, the bots and the HUD share: the numbers, and what the entities mean.
#pragma once

#include "mazewars/rules/mode_spec.hpp"
#include "mazewars/rules/pickups.hpp"
#include "mazewars/rules/view.hpp"

namespace mazewars::modes::hunt {

inline constexpr Role seeker = Role::Sphere;
inline constexpr Role hider = Role::Cube;

/// One player in this many seeks first, so in this many rounds each has done so once.
inline constexpr int rounds_in_a_turn = 4;

[[nodiscard]] int automatic_rounds(const MatchSize& size);

inline constexpr OptionSpec rounds{
    .key = "rounds",
    .label = "Rounds",
    .help = "How many rounds a hunt has. With auto, everyone seeks first once.",
    .low = 1,
    .high = 99,
    .usual = 0,
    .zero = "Auto",
    .goal = true,
    .automatic = automatic_rounds};
inline constexpr OptionSpec hide_seconds{.key = "hide_seconds",
                                         .label = "Seconds to hide",
                                         .help = "How long the seekers of a hunt are held back.",
                                         .low = 5,
                                         .high = 60,
                                         .usual = 20,
                                         .step = 5};
inline constexpr OptionSpec seek_seconds{
    .key = "seek_seconds",
    .label = "Seconds to seek",
    .help = "How long the seekers of a hunt have to find everyone.",
    .low = 10,
    .high = 240,
    .usual = 100,
    .step = 10};

/// Between rounds, while those who were not found are shown.
inline constexpr Tick interval_lasts = 5s;
/// After a shot at a real wall.
inline constexpr Tick lock_lasts = 3s;

/// Every hider calls this long after the seekers are let go, and then at each interval.
inline constexpr Tick first_call_after = 10s;
inline constexpr Tick call_interval = 20s;
/// A seeker hears only this many, the nearest, or a crowd would sound from every side. A
/// hider hears as many seekers.
inline constexpr int calls_heard = 3;
/// How long a hider must wait to taunt, after any call of theirs.
inline constexpr Tick taunt_rests = 5s;
/// How far a seeker can be from a hider whom they have in sight.
inline constexpr Fixed sight_counts_within = 8_fx;

inline constexpr int for_a_second = 1;
/// These two are kept secret until the hider's round is over, since a score that rose faster would
/// tell a seeker that they were warm.
inline constexpr int for_a_second_in_sight = 3;
inline constexpr int for_a_taunt = 5;
inline constexpr int for_surviving = 30;
inline constexpr int for_a_find = 40;
/// By one who did not begin the round as a seeker. Otherwise it would pay to be found at once.
inline constexpr int for_a_recruits_find = 15;

/// A hider has no shots to bounce, and nothing can hit a seeker.
[[nodiscard]] constexpr bool suits(Power power, Role role) {
    return power != (role == hider ? Power::Bounce : Power::Shield);
}

/// An Award's cause.
enum Cause : std::uint8_t {
    /// One second of it.
    Hidden,
    /// What a hider earned in sight and by taunts.
    Daring,
    Survived,
    /// A seeker's, in place of a hit, when a hider leaves the match under their eyes.
    Forfeit,
    /// These two end a round, and are nobody's.
    HidersWon,
    SeekersWon,
};

/// An Order's verb.
enum Verb : std::uint8_t { Taunt };

enum class RoundPhase : std::uint8_t { Waiting, Hiding, Seeking, Interval };

/// An Entity's kind. Only those that say so are anywhere in particular.
enum Kind : std::uint8_t {
    /// `state` is the RoundPhase, and `counter` its seconds left.
    PhaseClock,
    /// `state` is the round, from 1, and `counter` the seconds to the next call, or 0 for none.
    RoundCount,
    /// `player` has not been found. In the interval, this is where they were.
    HiderMark,
    /// Private. `state` has the HiderFlags, and `counter` the points that are yet to be paid.
    HiderStatus,
    /// Private. `counter` has the ticks for which the gun is still locked.
    GunLock,
    /// Private. Where a seeker stood when they heard a call: `heading` is its bearing, `state` its
    /// ring, and `counter` counts the calls that they have heard.
    CallHeard,
    /// Private. The cell of a seeker whom a disguised hider has in earshot.
    SeekerHeard,
};

enum HiderFlags : std::uint8_t {
    InSight = 1,
    /// A seeker is near enough to hear a taunt.
    InEarshot = 2,
    MayTaunt = 4,
    /// This flips each time that they call.
    CallParity = 8,
};

/// A call as a seeker hears it: one eighth of a ring round the cell where they stood.
struct Call {
    static constexpr int bearings = 8;
    /// The outer radius of each ring, in cells. The last takes in any maze.
    static constexpr std::array<int, 4> rings{5, 10, 20, 2 * max_maze_side};
    /// A taunt carries through this many rings.
    static constexpr int taunt_rings = 2;

    Cell heard_at;
    Angle bearing;
    int ring = 0;

    [[nodiscard]] static Call between(Cell listener, Cell source);
    [[nodiscard]] bool covers(Cell cell) const { return between(heard_at, cell) == *this; }

    friend bool operator==(const Call&, const Call&) = default;
};

/// The hunt, as far as a View tells one player of it.
struct Report {
    struct Heard {
        Call call;
        std::uint8_t number = 0;
    };
    struct Hider {
        PlayerId id{};
        /// In the interval.
        Point place;
    };

    RoundPhase phase = RoundPhase::Waiting;
    int round = 0;
    int seconds_left = 0;
    int seconds_to_call = 0;
    std::vector<Hider> hiders;

    /// The rest is that player's own.
    std::uint8_t flags = 0;
    int unpaid = 0;
    Tick locked_for{};
    std::vector<Heard> calls;
    /// The nearest first.
    std::vector<Cell> seekers;

    [[nodiscard]] bool has(HiderFlags flag) const { return (flags & flag) != 0; }
    [[nodiscard]] bool hides(PlayerId id) const;
};

/// Entities that make no sense are passed over.
[[nodiscard]] Report report_of(const View& view, std::optional<PlayerId> player);

/// Whether `point` is within the right angle that someone at `eye` faces.
[[nodiscard]] bool faces(Point eye, Angle heading, Point point);

} // namespace mazewars::modes::hunt
