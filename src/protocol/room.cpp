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

void take_in(Room& room, const Hit& hit) {
    room.scores.record(hit);
}

void take_in(Room& room, const PingsMeasured& measured) {
    for (const auto& [id, ms] : measured.pings) {
        if (Member* member = find_member(room, id)) {
            member->ping_ms = ms;
        }
    }
}

void take_in(Room& room, const ChatLine& line) {
    if (room.chat.size() == Room::chat_kept) {
        room.chat.pop_front();
    }
    room.chat.push_back(line);
}

void take_in(Room& room, const MemberLeft& left) {
    std::erase_if(room.members, [&](const Member& member) { return member.id == left.id; });
}

void take_in(Room& room, const MemberJoined& joined) {
    const PlayerId id = joined.member.id;
    take_in(room, MemberLeft{id});
    room.members.insert(std::ranges::lower_bound(room.members, id, {}, &Member::id), joined.member);
    room.scores.of(id) = joined.tally;
}

void take_in(Room& room, const MemberChanged& changed) {
    if (Member* member = find_member(room, changed.member.id)) {
        *member = changed.member;
    }
}

void take_in(Room& room, const SettingsChanged& changed) {
    room.settings = changed.settings;
    room.has_password = changed.has_password;
}

void take_in(Room& room, const LevelChanged& changed) {
    room.level = changed.level;
    room.generated = changed.generated;
}

void take_in(Room& room, const MatchBegan& began) {
    room.phase = Phase::Playing;
    room.match_number = began.number;
    room.match_rules = began.rules;
    room.outcome.reset();
    room.scores = {};
    for (const auto& [team, tally] : began.teams) {
        room.scores.of(team) = tally;
    }
    for (Member& member : room.members) {
        member.ready = false;
    }
}

void take_in(Room& room, const MatchEnded& ended) {
    room.phase = Phase::Finished;
    room.outcome = ended.outcome;
}

void take_in(Room& room, LobbyOpened /*opened*/) {
    room.phase = Phase::Lobby;
    room.scores = {};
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
    std::visit([&](const auto& item) { take_in(room, item); }, event);
}

std::vector<RoomEvent> catch_up_events(const Room& room) {
    std::vector<RoomEvent> story{SettingsChanged{room.settings, room.has_password},
                                 LevelChanged{room.level, room.generated}};
    if (room.phase != Phase::Lobby) {
        story.emplace_back(MatchBegan{room.match_number, room.match_rules, standings(room).teams});
    }
    for (const Member& member : room.members) {
        story.emplace_back(MemberJoined{member, room.scores.of(member.id)});
    }
    if (room.phase == Phase::Finished && room.outcome) {
        story.emplace_back(MatchEnded{*room.outcome});
    }
    return story;
}

Outcome standings(const Room& room, Tick length) {
    Outcome outcome{.map = room.level.name, .length = length};
    for (const Member& member : room.members) {
        if (!member.spectator) {
            outcome.players.push_back({member, room.scores.of(member.id)});
        }
    }
    for (int number = 1; number <= room.match_rules.teams; ++number) {
        const auto team = static_cast<Team>(number);
        outcome.teams.push_back({team, room.scores.of(team)});
    }
    std::ranges::stable_sort(outcome.players, leads, &Standing::tally);
    std::ranges::stable_sort(outcome.teams, leads, &TeamStanding::tally);
    return outcome;
}

std::string winner_of(const Outcome& outcome) {
    if (outcome.players.empty()) {
        return {};
    }
    return outcome.teams.empty() ? outcome.players.front().member.name
                                 : fmt::format("{} team", name_of(outcome.teams.front().team));
}

std::string_view name_of(Phase phase) {
    return std::array{"lobby", "playing", "finished"}.at(static_cast<std::size_t>(phase));
}

} // namespace mazewars::protocol
