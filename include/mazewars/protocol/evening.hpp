// What a Room carries from one match to the next: the table of wins, and the vote on the next game.
#pragma once

#include "mazewars/maze/maze.hpp"
#include "mazewars/rules/badge.hpp"
#include "mazewars/rules/mode_spec.hpp"

#include <string>
#include <vector>

namespace mazewars::protocol {

struct WinTable {
    /// The server sends only the best so many.
    static constexpr std::size_t max_rows = 64;
    /// A count stops here.
    static constexpr int max_count = 99'999;

    struct Row {
        std::string name;
        Badge badge;
        /// Absent for someone who has left.
        std::optional<PlayerId> id;
        int wins = 0;
        int played = 0;

        friend bool operator==(const Row&, const Row&) = default;
    };

    int matches = 0;
    /// The most wins first, and then the fewest matches played.
    std::vector<Row> rows;

    friend bool operator==(const WinTable&, const WinTable&) = default;
};

/// A mode and a level that could be played next.
struct NextGame {
    static constexpr int max_picture_side = 96;

    ModeId mode{};
    std::string level;
    /// The maze itself, or a smaller likeness of one whose sides are over `max_picture_side`.
    Maze picture;

    friend bool operator==(const NextGame&, const NextGame&) = default;
};

struct NextGameBallot {
    static constexpr int max_games = 3;

    struct Vote {
        PlayerId voter{};
        /// A place in `games`.
        int game = 0;

        friend bool operator==(const Vote&, const Vote&) = default;
    };

    /// Counts ballots, and wraps. A vote names it, so that none counts for a game not seen.
    std::uint8_t number = 0;
    /// The first is what is played if nobody votes. Empty while there is no vote.
    std::vector<NextGame> games;
    /// At most one for each member.
    std::vector<Vote> votes;

    [[nodiscard]] bool open() const { return !games.empty(); }
    [[nodiscard]] int votes_for(int game) const;
    [[nodiscard]] std::optional<int> choice_of(PlayerId voter) const;
    /// The games with the most votes: the first alone, if there are no votes.
    [[nodiscard]] std::vector<int> leaders() const;

    friend bool operator==(const NextGameBallot&, const NextGameBallot&) = default;
};

/// What `NextGame::picture` holds for this maze.
[[nodiscard]] Maze ballot_picture(const Maze& maze);

} // namespace mazewars::protocol
