// Scores as data. The mode decides what each event is worth and the server announces it; everyone
// else only adds up what they are told.
#pragma once

#include "mazewars/rules/clock.hpp"
#include "mazewars/rules/player.hpp"

#include <array>
#include <optional>
#include <span>
#include <tuple>
#include <variant>
#include <vector>

namespace mazewars {

/// How many kinds of Award a mode may have.
inline constexpr int max_causes = 8;

/// What is added to a player's score, and to their team's.
struct Points {
    static constexpr int most = 10'000;

    int player = 0;
    int team = 0;

    friend bool operator==(const Points&, const Points&) = default;
};

struct Hit {
    Tick at{};
    PlayerId shooter{};
    Team shooter_team = Team::None;
    PlayerId victim{};
    Team victim_team = Team::None;
    bool ambush = false;
    Points for_shooter;
    Points for_victim;
    /// As in `Shot`.
    bool shell = false;

    friend bool operator==(const Hit&, const Hit&) = default;
};

/// Something that happened by a mode's own rules, with the points that it brings, if any.
struct Award {
    Tick at{};
    /// The mode's number for what happened, below `max_causes`.
    std::uint8_t cause = 0;
    /// Who did it; empty if it happened by itself.
    std::optional<PlayerId> player;
    Team team = Team::None;
    /// The side that it was done to: a team's, or one player's own.
    Side against = Side::None;
    Points points;

    friend bool operator==(const Award&, const Award&) = default;
};

/// Counted and recorded, but not sent to clients, since it would tell who is firing out of sight.
struct ShotFired {
    PlayerId shooter{};
    Team team = Team::None;
};

using ScoreEvent = std::variant<Hit, Award, ShotFired>;

/// A player's or a team's record in one match.
struct Tally {
    /// A score stays within this either way, however long the match.
    static constexpr int most = 500'000'000;

    int hits = 0;
    int times_hit = 0;
    int shots = 0;
    /// When the score last changed.
    Tick reached_at{};
    int score = 0;
    /// By cause.
    std::array<int, max_causes> awards{};

    friend bool operator==(const Tally&, const Tally&) = default;
};

/// The order of a leaderboard: the higher score, then fewer times hit, then who got there first.
[[nodiscard]] constexpr bool leads(const Tally& a, const Tally& b) {
    return std::tuple(-a.score, a.times_hit, a.reached_at) <
           std::tuple(-b.score, b.times_hit, b.reached_at);
}

struct Contender {
    Side side = Side::None;
    Tally tally;
};

/// The sides that win. With none, it is a draw.
using Winners = std::vector<Side>;

/// The one that `leads` all the others. One that is alone must at least have scored.
[[nodiscard]] Winners clear_leader(std::span<const Contender> contenders);

/// The same by score alone, with no tie-breaks.
[[nodiscard]] Winners highest_scorer(std::vector<Contender> contenders);

enum class EndedBy : std::uint8_t {
    /// The mode's own, such as a winning score.
    Goal,
    Time,
    Admin,
    /// Everyone left.
    Desertion,
    Shutdown,
    /// Only in a replay, whose recording stops before the match did.
    Cut,
    /// Only in a replay of format 1.
    Unrecorded,
};

/// As in JSON.
[[nodiscard]] std::string_view name_of(EndedBy cause);

/// A team has a tally of its own, so that it keeps what its departed players scored.
class Scores {
public:
    [[nodiscard]] Tally& of(PlayerId id) { return players_.at(index_of(id)); }
    [[nodiscard]] const Tally& of(PlayerId id) const { return players_.at(index_of(id)); }
    [[nodiscard]] Tally& of(Team team) { return teams_.at(index_of(team)); }
    [[nodiscard]] const Tally& of(Team team) const { return teams_.at(index_of(team)); }

    void record(const Hit& hit);
    void record(const Award& award);
    void record(const ShotFired& shot);

    friend bool operator==(const Scores&, const Scores&) = default;

private:
    std::array<Tally, max_members> players_{};
    std::array<Tally, max_teams + 1> teams_{};
};

} // namespace mazewars
