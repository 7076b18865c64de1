// What a maze is like to play, what keeps it from being played, and the cure.
#pragma once

#include "mazewars/base/result.hpp"
#include "mazewars/maze/maze.hpp"

#include <span>
#include <string>
#include <vector>

namespace mazewars {

inline constexpr int min_floor_cells = 2;

struct PlayerRange {
    int fewest = 0;
    int most = 0;

    friend constexpr bool operator==(PlayerRange, PlayerRange) = default;
};

/// "2 players" or "4–10 players".
[[nodiscard]] std::string describe(PlayerRange players);

struct Problem {
    enum class Kind : std::uint8_t { TooLittleFloor, OpenBorder, Unreachable };

    Kind kind = Kind::TooLittleFloor;
    /// The floor on the border, or the floor outside the largest region, in reading order.
    std::vector<Cell> cells;
    /// A clause that can follow a colon: "3 floor cells lie on the border, the first at ...".
    std::string words;
};

struct Analysis {
    int floor_cells = 0;
    /// Groups of floor cells that can be walked between.
    int regions = 0;
    int dead_ends = 0;
    /// Independent circuits: edges − floor cells + regions.
    int loops = 0;
    int spawns = 0;
    /// Those that are marked, not those that `place_bases` would add.
    int bases = 0;
    /// The band of dead ends that the maze is in or nearest to.
    Difficulty difficulty = Difficulty::Easy;
    PlayerRange players;
    /// At most one of each kind.
    std::vector<Problem> problems;

    [[nodiscard]] bool playable() const { return problems.empty(); }
};

/// Takes time in proportion to the maze's area.
[[nodiscard]] Analysis analyse(const Maze& maze);

/// Fails with the words of every problem.
Status check_playable(const Maze& maze);

/// The part of `maze` that holds the region where all of `marks` lie, with the wall round it: a
/// small contest maze is often drawn in the corner of an empty field. The whole maze, if there are
/// not two marks or they lie apart.
[[nodiscard]] Maze cropped_to(const Maze& maze, std::span<const Cell> marks);

/// A side that is largely floor gains a row of wall outside it if the size limit allows, so the
/// maze may grow.
[[nodiscard]] Maze with_closed_border(const Maze& maze);

/// Closes the border, fills the smallest sealed pockets and tunnels to the rest.
/// The result is playable unless it has too little floor; a playable maze comes back unchanged.
[[nodiscard]] Maze repaired(const Maze& broken);

} // namespace mazewars
