// Many matches among bots, to weigh skills, roles and abilities against each other.
#pragma once

#include "mazewars/bench/bot_match.hpp"

#include <span>
#include <vector>

namespace mazewars::bench {

/// What a mode's tournament weighs besides skill.
enum class TournamentKind : std::uint8_t {
    /// The roles and their abilities.
    Roles,
    /// The bases, in a mode that needs teams.
    Teams,
    /// The bases, and staying at home, in a siege.
    Armies,
    /// How the rounds end, in a mode that deals the roles afresh for each.
    Rounds,
};

[[nodiscard]] TournamentKind tournament_kind(ModeId mode);

/// What a match sets against what. The side named first is the one whose wins are counted.
enum class Contest : std::uint8_t {
    HardAgainstNormal,
    NormalAgainstEasy,
    SpheresAgainstCubes,
    ShrinkAgainstNone,
    MimicAgainstNone,
    /// Two sides that are alike in everything. The first has the first base.
    FirstBaseAgainstSecond,
    /// The second side only defends.
    AbroadAgainstHome,
    /// Nobody is set against anybody. Only what happens in it is of interest.
    AmongEquals,
    /// Eight players, or four in a siege, on the settings that a server starts with. Only its
    /// length is of interest.
    Defaults,
};

struct Bout {
    Contest contest = Contest::Defaults;
    /// Of both sides, in a contest that is not between skills.
    Skill skill = Skill::Normal;
    int players = 0;
    bool first_side_won = false;
    Tick length{};
    /// Summed over the players.
    Tick stuck{};
    bool drawn = false;
    /// It ended by the mode's goal, and not by the clock.
    bool decided = false;
    EntityTravel entities;
    /// How many Awards of each cause were made, in a match without teams.
    std::array<int, max_causes> awards{};
};

/// Plays `rounds` rounds on as many threads as there are cores, with the same result for any
/// number. Two sides are always equal in number and temperament. A round has each contest on each
/// kind of generated maze and on those of the `shipped` mazes that suit it, which are playable.
[[nodiscard]] std::vector<Bout> play_tournament(ModeId mode, std::span<const Maze> shipped,
                                                int rounds, std::uint64_t seed);

} // namespace mazewars::bench
