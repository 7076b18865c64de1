// What a host decides, and the list of options through which it is read and written.
#pragma once

#include "mazewars/maze/maze.hpp"
#include "mazewars/rules/clock.hpp"
#include "mazewars/rules/mode_spec.hpp"
#include "mazewars/rules/player.hpp"

#include <algorithm>
#include <map>
#include <vector>

namespace mazewars {

/// By `OptionSpec::key`. An option that is absent has its default.
using OptionValues = std::map<std::string, int, std::less<>>;

/// What is fixed for the length of a match.
struct MatchRules {
    static constexpr std::chrono::seconds max_time_limit = 24h;
    /// Ends a match that has no time limit, while snapshots and replays can still number its ticks.
    static constexpr Tick longest_match = std::chrono::weeks(3);
    static constexpr std::chrono::milliseconds longest_rewind = 1s;

    ModeId mode{};
    /// Of every mode, so that a change of mode and back loses nothing.
    OptionValues options;
    /// Zero for none.
    std::chrono::seconds time_limit = 10min;
    bool respawn = true;
    /// As chosen: 0, or from 2 to `max_teams`. Go by `team_count`.
    int teams = 0;
    bool pickups = false;
    /// The furthest that lag compensation rewinds a shot.
    std::chrono::milliseconds max_rewind = 400ms;

    [[nodiscard]] int team_count() const {
        return spec_of(mode).deals_roles ? 0 : std::max(teams, spec_of(mode).least_teams);
    }
    /// Of one of a mode's options.
    [[nodiscard]] int value_of(const OptionSpec& option) const;

    friend bool operator==(const MatchRules&, const MatchRules&) = default;
};

/// `rules` with the mode's goal as far off as it can be, for measuring.
[[nodiscard]] MatchRules with_farthest_goal(MatchRules rules);

/// `rules` with each of the mode's options that is "auto" given its value for this match.
[[nodiscard]] MatchRules fitted_to(MatchRules rules, int players, const Maze& maze);

/// "auto" for each option that can be.
[[nodiscard]] OptionValues automatic_options();

struct MatchSettings {
    std::string name = "Maze Wars";
    /// A change in a match applies to the next one.
    MatchRules rules;
    /// Bots count, but give up their places to people.
    int max_players = 30;
    int bots = 0;
    /// More bots join until there are this many players in all.
    int fill_to = 0;
    Skill bot_skill = Skill::Normal;
    /// Of a generated maze.
    Difficulty difficulty = Difficulty::Normal;
    bool allow_spectators = false;
    /// Whether searches of the local network find the server.
    bool listed = true;
    bool record = false;
    /// Between matches, the players choose the next mode and level among three.
    bool next_game_vote = false;
    /// With no host: once enough people are ready, the longest wait for the rest.
    std::chrono::seconds lobby_wait = 30s;
    /// Whoever does nothing for this long is taken out of play. 0 for no limit.
    std::chrono::seconds idle_limit = 3min;
    /// Whether players hear spectators during a match.
    bool spectator_chat = false;
    /// Whether players may call votes.
    bool votes = true;

    [[nodiscard]] int get(const OptionSpec& option) const;
    /// `option` allows `value`.
    void set(const OptionSpec& option, int value);

    friend bool operator==(const MatchSettings&, const MatchSettings&) = default;
};

/// The engine's options, in the groups that the menus show.
namespace options {
extern const OptionSpec mode;
extern const OptionSpec difficulty;
extern const OptionSpec next_game_vote;
extern const OptionSpec max_rewind;
extern const std::array<OptionSpec, 5> of_match;
extern const std::array<OptionSpec, 3> of_bots;
extern const std::array<OptionSpec, 3> of_access;
extern const OptionSpec lobby_wait;
extern const std::array<OptionSpec, 3> of_conduct;
} // namespace options

/// The engine's and every mode's.
[[nodiscard]] const std::vector<const OptionSpec*>& all_options();

} // namespace mazewars
