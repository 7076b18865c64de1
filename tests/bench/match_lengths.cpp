// How long a deathmatch lasts with `--win-score auto`.
#include "mazewars/bench/bot_match.hpp"
#include "mazewars/maze/generator.hpp"
#include "support/catch.hpp"

#include <fmt/format.h>

namespace mazewars::bench {
namespace {

/// Of bots of normal skill, in the maze that a server would generate for them.
double minutes_with_auto_score(int players, int teams) {
    const std::uint64_t seed = 1000 + 10 * static_cast<std::uint64_t>(players) + teams;
    const Maze maze = generate_maze(Difficulty::Normal, players, seed);
    std::vector<BotSetup> entrants(players);
    for (int place = 0; place < players; ++place) {
        entrants[place] = {.role = role_in_turn(place / std::max(teams, 1)),
                           .character = place,
                           .team = static_cast<Team>(teams > 0 ? 1 + place % teams : 0)};
    }
    const MatchRules rules =
        fitted_to({.options = automatic_options(), .teams = teams}, players, maze);
    BotMatch match(maze, entrants, rules, seed);
    match.play_to_the_end();
    const double minutes = in_seconds(match.world().now) / 60;
    fmt::print("{:3} players, {} teams: first to {:4} in {:.1f} minutes\n", players, teams,
               rules.options.at("win_score"), minutes);
    return minutes;
}

void check_match_lengths(std::initializer_list<int> sizes) {
    for (const int players : sizes) {
        for (const int teams : {0, 2, 4}) {
            if (teams < players) {
                CAPTURE(players, teams);
                const double minutes = minutes_with_auto_score(players, teams);
                CHECK((minutes >= 3 && minutes <= 8));
            }
        }
    }
}

TEST_CASE("an automatic winning score makes a small match last 3 to 8 minutes") {
    check_match_lengths({2, 3, 6});
}

TEST_CASE("an automatic winning score makes a room's match last 3 to 8 minutes", "[.lengths]") {
    check_match_lengths({4, 5, 8, 12, 20, 30});
}

TEST_CASE("an automatic winning score makes a crowd's match last 3 to 8 minutes", "[.lengths]") {
    check_match_lengths({64, 128});
}

} // namespace
} // namespace mazewars::bench
