// The replicated state that is not in a snapshot: who is here, the settings, the level and the
// scores. It changes only by RoomEvents. The server, each client and a replay apply the same events
// in the same order, so they cannot disagree.
#pragma once

#include "mazewars/protocol/evening.hpp"
#include "mazewars/rules/scoring.hpp"
#include "mazewars/rules/settings.hpp"

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace mazewars::protocol {

struct Member {
    static constexpr int max_ping_ms = 1023;

    PlayerId id{};
    std::string name;
    /// The role chosen, which in a match takes effect at the next respawn.
    Role role = Role::Sphere;
    Team team = Team::None;
    bool bot = false;
    bool host = false;
    bool spectator = false;
    bool ready = false;
    /// The host has silenced them for everyone.
    bool muted = false;
    int ping_ms = 0;
    /// Their own side, which they get back if they reconnect.
    Side solo = solo_side(id);
    /// In a team, the team's colour is shown instead of this one.
    Badge badge = badge_by_id(id);
    /// The server knows their key as an admin's. A replay does not keep this.
    bool admin = false;

    /// Whether the server takes AdminCommands from them.
    [[nodiscard]] bool in_charge() const { return host || admin; }
    [[nodiscard]] Side side() const { return team != Team::None ? side_of(team) : solo; }

    friend bool operator==(const Member&, const Member&) = default;
};

/// `Playing` includes the countdown. `Finished` shows the result before the lobby opens again.
enum class Phase : std::uint8_t { Lobby, Playing, Finished };

struct Standing {
    Member member;
    Tally tally;

    friend bool operator==(const Standing&, const Standing&) = default;
};

struct TeamStanding {
    Team team = Team::None;
    Tally tally;

    friend bool operator==(const TeamStanding&, const TeamStanding&) = default;
};

/// A person who played in a match, by their `Member::solo`.
struct Entrant {
    static constexpr std::size_t max_fingerprint_bytes = 31;

    Side solo{};
    std::string fingerprint;

    friend bool operator==(const Entrant&, const Entrant&) = default;
};

/// How a match ended. Both lists have the winners first, and are otherwise in the order of `leads`.
struct Outcome {
    static constexpr std::size_t max_entrants = std::size_t{2} * max_players;

    std::string map;
    Tick length{};
    std::vector<Standing> players;
    /// Empty in a match without teams.
    std::vector<TeamStanding> teams;
    ModeId mode{};
    Winners winners;
    EndedBy ended_by = EndedBy::Goal;
    /// The people who played but were gone, or watching, at the end: at most `max_players`.
    std::vector<Standing> leavers;
    std::vector<Entrant> entrants;

    [[nodiscard]] bool won(Side side) const { return std::ranges::count(winners, side) > 0; }

    friend bool operator==(const Outcome&, const Outcome&) = default;
};

struct ChatLine {
    /// Nobody may take this name, which is for what an admin says through the server.
    static constexpr std::string_view official = "Server";

    /// Empty for a notice from the server itself.
    std::string name;
    std::string text;
    /// The speaker's, as are `team` and `colour`.
    PlayerId id{};
    Team team = Team::None;
    bool team_only = false;
    Hue colour = badge_by_id(id).colour;

    friend bool operator==(const ChatLine&, const ChatLine&) = default;
};

struct SettingsChanged {
    MatchSettings settings;
    bool has_password = false;
};
/// Never comes in the course of a match.
struct LevelChanged {
    Level level;
    bool generated = false;
};
struct MemberJoined {
    Member member;
    Tally tally;
};
struct MemberChanged {
    Member member;
};
struct MemberLeft {
    PlayerId id{};
};
struct PingsMeasured {
    struct Ping {
        PlayerId id{};
        int ms = 0;
    };
    std::vector<Ping> pings;
};
/// Clears every tally. `teams` has theirs so far, for someone who joins late.
struct MatchBegan {
    /// Counts matches, and wraps.
    std::uint8_t number = 0;
    MatchRules rules;
    std::vector<TeamStanding> teams;
};
struct MatchEnded {
    Outcome outcome;
};
struct LobbyOpened {};
struct WinsChanged {
    WinTable table;
};
/// Opens, changes or closes the vote. A match that begins closes it too.
struct NextGamesOffered {
    NextGameBallot ballot;
};
/// Takes the place of the voter's earlier vote.
struct NextGameVoted {
    NextGameBallot::Vote vote;
};

using RoomEvent =
    std::variant<Hit, PingsMeasured, ChatLine, MemberJoined, MemberChanged, MemberLeft,
                 SettingsChanged, LevelChanged, MatchBegan, MatchEnded, LobbyOpened, Award,
                 ShotFired, WinsChanged, NextGamesOffered, NextGameVoted>;

struct Room {
    static constexpr std::size_t chat_kept = 200;

    MatchSettings settings;
    bool has_password = false;
    Level level;
    bool generated = false;
    /// By id.
    std::vector<Member> members;
    Phase phase = Phase::Lobby;
    /// Of the present match, or else the last.
    std::uint8_t match_number = 0;
    MatchRules match_rules;
    /// Only the server counts shots while a match runs; everyone has them in the outcome.
    Scores scores;
    /// Of the last match, until the next begins.
    std::optional<Outcome> outcome;
    WinTable wins;
    NextGameBallot ballot;
    /// The newest last.
    std::deque<ChatLine> chat;

    /// Null if there is none.
    [[nodiscard]] const Member* member(PlayerId id) const;
    /// Members who are not spectators.
    [[nodiscard]] int player_count() const;
};

void apply(Room& room, const RoomEvent& event);

/// False for what is recorded, but which no client is sent.
[[nodiscard]] bool is_public(const RoomEvent& event);

/// The events that make an empty Room into `room`, but for its chat.
[[nodiscard]] std::vector<RoomEvent> catch_up_events(const Room& room);

/// The live leaderboard, after `length` of play. It has no winners, and no counts of shots.
[[nodiscard]] Outcome standings(const Room& room, Tick length = {});

/// The same as a match's result.
[[nodiscard]] Outcome outcome_of(const Room& room, Tick length, Winners winners, EndedBy cause);

/// Every team, or else every player, in their order there.
[[nodiscard]] std::vector<Contender> contenders_in(const Outcome& outcome);

/// "Ada" or "Blue team".
[[nodiscard]] std::string name_of_side(const Outcome& outcome, Side side);

/// The name of each winner, with "and" between them. Empty in a draw.
[[nodiscard]] std::string winner_of(const Outcome& outcome);

/// "lobby", "playing" or "finished".
[[nodiscard]] std::string_view name_of(Phase phase);

} // namespace mazewars::protocol
