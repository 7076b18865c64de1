// Scores, and who leads. Server and clients keep them with the same functions.
#pragma once

#include "mazewars/rules/player.hpp"
#include "mazewars/rules/tuning.hpp"

#include <array>
#include <tuple>

namespace mazewars {

struct MatchRules {
    static constexpr int max_win_score = 100'000;
    static constexpr std::chrono::seconds max_time_limit = 24h;
    /// Ends a match that has no time limit, while snapshots and replays can still number its ticks.
    static constexpr Tick longest_match = std::chrono::weeks(3);

    int win_score = 200;
    /// Zero for none.
    std::chrono::seconds time_limit = 10min;
    bool respawn = true;
    /// 0, or from 2 to `max_teams`.
    int teams = 0;

    friend bool operator==(const MatchRules&, const MatchRules&) = default;
};

/// A player's or a team's record in one match.
struct Tally {
    int hits = 0;
    int times_hit = 0;
    int shots = 0;
    /// When the score last changed.
    Tick reached_at{};

    [[nodiscard]] constexpr int score() const {
        return hits * tuning::hit_reward - times_hit * tuning::hit_penalty;
    }

    friend bool operator==(const Tally&, const Tally&) = default;
};

/// The higher score leads; ties go to fewer times hit, then to who got there first.
[[nodiscard]] constexpr bool leads(const Tally& a, const Tally& b) {
    return std::tuple(-a.score(), a.times_hit, a.reached_at) <
           std::tuple(-b.score(), b.times_hit, b.reached_at);
}

struct Hit {
    Tick at{};
    PlayerId shooter{};
    Team shooter_team = Team::None;
    PlayerId victim{};
    Team victim_team = Team::None;
    bool ambush = false;

    friend bool operator==(const Hit&, const Hit&) = default;
};

/// A team has a tally of its own, so that it keeps what its departed players scored.
class Scores {
public:
    [[nodiscard]] Tally& of(PlayerId id) { return players_.at(index_of(id)); }
    [[nodiscard]] const Tally& of(PlayerId id) const { return players_.at(index_of(id)); }
    [[nodiscard]] Tally& of(Team team) { return teams_.at(index_of(team)); }
    [[nodiscard]] const Tally& of(Team team) const { return teams_.at(index_of(team)); }

    void record(const Hit& hit) {
        for (Tally* tally : {&of(hit.shooter), &of(hit.shooter_team)}) {
            ++tally->hits;
            tally->reached_at = hit.at;
        }
        for (Tally* tally : {&of(hit.victim), &of(hit.victim_team)}) {
            ++tally->times_hit;
            tally->reached_at = hit.at;
        }
    }

    friend bool operator==(const Scores&, const Scores&) = default;

private:
    std::array<Tally, max_members> players_{};
    std::array<Tally, max_teams + 1> teams_{};
};

} // namespace mazewars
