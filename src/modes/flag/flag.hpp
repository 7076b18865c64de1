// Capture the flag: bring an enemy flag to your own base while your own flag stands there.
//
// This is what the rules, the bots and the HUD share: the numbers, and what the entities mean.
#pragma once

#include "mazewars/rules/mode_spec.hpp"
#include "mazewars/rules/scoring.hpp"
#include "mazewars/rules/view.hpp"

namespace mazewars::modes::flag {

inline constexpr OptionSpec captures{.key = "captures",
                                     .label = "Captures to win",
                                     .help = "How many captures win a match of flag.",
                                     .low = 1,
                                     .high = 99,
                                     .usual = 3,
                                     .goal = true};

/// How near a player comes to a flag, or a carrier to their base, to touch it.
inline constexpr Fixed touch_reach = 0.5_fx;
inline constexpr Tick returns_after = 20s;
inline constexpr Tick blip_interval = 3s;
/// Whoever puts a flag down cannot take it again for this long, or it would never leave them.
inline constexpr Tick put_down_for = 2s;

/// A team's score is its captures. The rest only ranks the players.
inline constexpr Points for_capture{.player = 50, .team = 1};
inline constexpr Points for_return{.player = 15};
inline constexpr Points for_stealing{.player = 5};
inline constexpr Points for_hit{.player = 5};
inline constexpr Points for_hitting_carrier{.player = 15};

/// An Award's cause. Its `against` is the team whose flag it is.
enum Cause : std::uint8_t { Captured, Returned, Stolen, PickedUp, Dropped };

/// An Order's verb.
enum Verb : std::uint8_t { Drop };

/// An Entity's kind. In each, `state` is the team whose base or flag it is.
enum Kind : std::uint8_t {
    BasePad,
    FlagAtHome,
    /// `counter` has the seconds until it returns.
    FlagDropped,
    /// On the back of `player`, whose side it has: so their opponents know of it only in sight.
    FlagCarried,
    /// Where `player` was at the last blip. `counter` counts the blips.
    CarrierBlip,
};

/// One team's flag, as far as a View tells.
struct FlagReport {
    enum class State : std::uint8_t { Home, Dropped, Carried };

    Team team = Team::None;
    Point base;
    State state = State::Home;
    /// For a carrier out of sight, the last blip.
    Point position;
    /// These two are a carried flag's, while `position` is exact.
    bool in_sight = false;
    Angle heading;
    std::optional<PlayerId> carrier;
    Point last_blip;
    std::uint8_t blips = 0;
    int seconds_left = 0;
};

/// One for each team that has a base. Entities that make no sense are passed over.
[[nodiscard]] std::vector<FlagReport> flags_in(const View& view);

} // namespace mazewars::modes::flag
