#include "mazewars/protocol/room.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace mazewars::protocol {
namespace {

Member* find_member(Room& room, PlayerId id) {
    const auto found = std::ranges::find(room.members, id, &Member::id);
    return found == room.members.end() ? nullptr : &*found;
}

/// Until the result, a count of shots would tell who is firing out of sight.
Tally in_public(Tally tally) {
    tally.shots = 0;
    return tally;
}

void apply_event(Room& room, const Hit& hit) {
    room.scores.record(hit);
}

void apply_event(Room& room, const Award& award) {
    room.scores.record(award);
}

void apply_event(Room& room, const ShotFired& shot) {
    room.scores.record(shot);
}

void apply_event(Room& room, const PingsMeasured& measured) {
    for (const auto& [id, ms] : measured.pings) {
        if (Member* member = find_member(room, id)) {
            member->ping_ms = ms;
        }
    }
}

void apply_event(Room& room, const ChatLine& line) {
    if (room.chat.size() == Room::chat_kept) {
        room.chat.pop_front();
    }
    room.chat.push_back(line);
}

void apply_event(Room& room, const MemberLeft& left) {
    std::erase_if(room.members, [&](const Member& member) { return member.id == left.id; });
    std::erase_if(room.ballot.votes, [&](const auto& vote) { return vote.voter == left.id; });
}

void apply_event(Room& room, const MemberJoined& joined) {
    const PlayerId id = joined.member.id;
    apply_event(room, MemberLeft{id});
    room.members.insert(std::ranges::lower_bound(room.members, id, {}, &Member::id), joined.member);
    room.scores.of(id) = joined.tally;
}

void apply_event(Room& room, const MemberChanged& changed) {
    if (Member* member = find_member(room, changed.member.id)) {
        *member = changed.member;
    }
}

void apply_event(Room& room, const SettingsChanged& changed) {
    room.settings = changed.settings;
    room.has_password = changed.has_password;
}

void apply_event(Room& room, const LevelChanged& changed) {
    room.level = changed.level;
    room.generated = changed.generated;
}

void apply_event(Room& room, const MatchBegan& began) {
    room.phase = Phase::Playing;
    room.match_number = began.number;
    room.match_rules = began.rules;
    room.outcome.reset();
    room.ballot = {};
    room.scores = {};
    for (const auto& [team, tally] : began.teams) {
        room.scores.of(team) = tally;
    }
    for (Member& member : room.members) {
        member.ready = false;
    }
}

void apply_event(Room& room, const MatchEnded& ended) {
    room.phase = Phase::Finished;
    room.outcome = ended.outcome;
}

void apply_event(Room& room, LobbyOpened /*opened*/) {
    room.phase = Phase::Lobby;
    room.scores = {};
}

void apply_event(Room& room, const WinsChanged& changed) {
    room.wins = changed.table;
}

void apply_event(Room& room, const NextGamesOffered& offered) {
    room.ballot = offered.ballot;
}

void apply_event(Room& room, const NextGameVoted& voted) {
    auto& votes = room.ballot.votes;
    std::erase_if(votes, [&](const auto& vote) { return vote.voter == voted.vote.voter; });
    votes.push_back(voted.vote);
}

} // namespace

const Member* Room::member(PlayerId id) const {
    const auto found = std::ranges::find(members, id, &Member::id);
    return found == members.end() ? nullptr : &*found;
}

int Room::player_count() const {
    return static_cast<int>(std::ranges::count(members, false, &Member::spectator));
}

void apply(Room& room, const RoomEvent& event) {
    std::visit([&](const auto& item) { apply_event(room, item); }, event);
}

bool is_public(const RoomEvent& event) {
    return !std::holds_alternative<ShotFired>(event);
}

std::vector<RoomEvent> catch_up_events(const Room& room) {
    std::vector<RoomEvent> events{SettingsChanged{room.settings, room.has_password},
                                  LevelChanged{room.level, room.generated}};
    if (room.phase != Phase::Lobby) {
        events.emplace_back(MatchBegan{room.match_number, room.match_rules, standings(room).teams});
    }
    for (const Member& member : room.members) {
        events.emplace_back(MemberJoined{member, in_public(room.scores.of(member.id))});
    }
    if (room.phase != Phase::Playing && room.outcome) {
        events.emplace_back(MatchEnded{*room.outcome});
        if (room.phase == Phase::Lobby) {
            events.emplace_back(LobbyOpened{});
        }
    }
    if (room.wins != WinTable{}) {
        events.emplace_back(WinsChanged{room.wins});
    }
    if (room.ballot.open()) {
        events.emplace_back(NextGamesOffered{room.ballot});
    }
    return events;
}

Outcome standings(const Room& room, Tick length) {
    Outcome outcome{.map = room.level.name, .length = length, .mode = room.match_rules.mode};
    for (const Member& member : room.members) {
        if (!member.spectator) {
            outcome.players.push_back({member, in_public(room.scores.of(member.id))});
        }
    }
    for (int number = 1; number <= room.match_rules.team_count(); ++number) {
        const auto team = static_cast<Team>(number);
        outcome.teams.push_back({team, in_public(room.scores.of(team))});
    }
    std::ranges::stable_sort(outcome.players, leads, &Standing::tally);
    std::ranges::stable_sort(outcome.teams, leads, &TeamStanding::tally);
    return outcome;
}

Outcome outcome_of(const Room& room, Tick length, Winners winners, EndedBy cause) {
    Outcome outcome = standings(room, length);
    for (auto& [member, tally] : outcome.players) {
        tally = room.scores.of(member.id);
    }
    for (auto& [team, tally] : outcome.teams) {
        tally = room.scores.of(team);
    }
    outcome.winners = std::move(winners);
    outcome.ended_by = cause;
    std::ranges::stable_partition(
        outcome.teams, [&](const TeamStanding& row) { return outcome.won(side_of(row.team)); });
    // In a match of teams, the list of players says only who played best.
    std::ranges::stable_partition(
        outcome.players, [&](const Standing& row) { return outcome.won(row.member.solo); });
    return outcome;
}

std::vector<Contender> contenders_in(const Outcome& outcome) {
    std::vector<Contender> all;
    all.reserve(outcome.teams.size() + outcome.players.size());
    for (const auto& [team, tally] : outcome.teams) {
        all.push_back({side_of(team), tally});
    }
    for (const auto& [member, tally] : outcome.players) {
        if (outcome.teams.empty()) {
            all.push_back({member.solo, tally});
        }
    }
    return all;
}

std::string name_of_side(const Outcome& outcome, Side side) {
    if (const Team team = team_of(side); team != Team::None) {
        return fmt::format("{} team", name_of(team));
    }
    const auto found = std::ranges::find(outcome.players, side,
                                         [](const Standing& row) { return row.member.solo; });
    return found != outcome.players.end() ? found->member.name : "someone";
}

std::string winner_of(const Outcome& outcome) {
    std::string names;
    for (const Side side : outcome.winners) {
        names += (names.empty() ? "" : " and ") + name_of_side(outcome, side);
    }
    return names;
}

std::string_view name_of(Phase phase) {
    return std::array{"lobby", "playing", "finished"}.at(static_cast<std::size_t>(phase));
}

} // namespace mazewars::protocol
