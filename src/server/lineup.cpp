#include "server/lineup.hpp"

#include "mazewars/base/random.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/bots/bot.hpp"
#include "mazewars/protocol/words.hpp"

#include <algorithm>

namespace mazewars::server {

using protocol::Member;
using protocol::Room;

Headcount count_heads(const Room& room) {
    Headcount heads;
    for (const Member& member : room.members) {
        if (member.spectator) {
            ++heads.spectators;
        } else if (member.bot) {
            ++heads.bots;
        } else {
            ++heads.people;
            heads.ready += member.ready ? 1 : 0;
        }
    }
    return heads;
}

int bots_wanted(const MatchSettings& settings, int people) {
    const int places = std::max(settings.max_players - people, 0);
    return std::min(std::max(settings.bots, settings.fill_to - people), places);
}

PlayerId free_id(const Room& room) {
    PlayerId id{};
    while (room.member(id) != nullptr) {
        id = static_cast<PlayerId>(index_of(id) + 1);
    }
    return id;
}

Member recruit_bot(const Room& room, std::uint64_t seed) {
    std::vector<std::string_view> names(bots::names().begin(), bots::names().end());
    Random(seed).shuffle(names);
    const auto unused = std::ranges::find_if(names, [&](std::string_view name) {
        return std::ranges::none_of(room.members, [&](const Member& member) {
            return member.bot ? member.name == name : protocol::look_alike(member.name, name);
        });
    });
    const auto bots_as = [&](Role role) {
        return std::ranges::count_if(
            room.members, [&](const Member& member) { return member.bot && member.role == role; });
    };
    // Spectators could take every name that is left; a namesake is then better than no bot.
    return {.name = std::string(unused != names.end() ? *unused : names.front()),
            .role = std::ranges::min(roles, {}, bots_as),
            .bot = true};
}

PlayerId spare_bot(const Room& room, Team joining, std::span<const Side> stand_ins) {
    const auto sparable = [&](const Member& member) {
        const auto team_size = size_of(member.team, room) + (member.team == joining ? 1 : 0);
        return std::tuple(member.bot && std::ranges::count(stand_ins, member.solo) == 0, team_size,
                          member.id);
    };
    return std::ranges::max_element(room.members, {}, sparable)->id;
}

Member stand_in_bot(const Member& person) {
    constexpr std::string_view suffix = "'s bot";
    return {
        .name = fmt::format(
            "{}{}", truncated(person.name, protocol::max_name_characters - suffix.size()), suffix),
        .role = person.role,
        .team = person.team,
        .bot = true,
        .solo = person.solo};
}

int size_of(Team team, const Room& room) {
    return static_cast<int>(std::ranges::count(room.members, team, &Member::team));
}

std::vector<Team> teams_by_size(const Room& room, int teams, Team preferred) {
    std::vector<Team> sorted(teams);
    std::ranges::generate(sorted, [number = 0]() mutable { return static_cast<Team>(++number); });
    std::ranges::stable_sort(
        sorted, {}, [&](Team team) { return std::pair(size_of(team, room), team != preferred); });
    return sorted;
}

Team team_for(const Member& newcomer, std::span<const Member> members, int teams) {
    if (teams == 0 || newcomer.spectator) {
        return Team::None;
    }
    std::array<std::tuple<int, int, int>, max_teams + 1> counts{};
    for (const Member& member : members) {
        auto& [people, all, same_role] = counts.at(index_of(member.team));
        people += member.bot || newcomer.bot ? 0 : 1;
        ++all;
        same_role += member.role == newcomer.role ? 1 : 0;
    }
    const auto sizes = std::span(counts).subspan(1, teams);
    return static_cast<Team>(1 + std::ranges::min_element(sizes) - sizes.begin());
}

std::vector<Member> dealt_into_teams(std::vector<Member> members, std::span<const Team> wishes,
                                     int teams) {
    for (Member& member : members) {
        const Team wish = wishes[index_of(member.id)];
        member.team = !member.spectator && index_of(wish) <= teams ? wish : Team::None;
    }
    std::vector<Member*> undecided;
    for (Member& member : members) {
        if (member.team == Team::None) {
            undecided.push_back(&member);
        }
    }
    // Dealing one role after the other gives every team its share of each.
    std::ranges::stable_sort(
        undecided, {}, [](const Member* member) { return std::pair(member->bot, member->role); });
    for (Member* member : undecided) {
        member->team = team_for(*member, members, teams);
    }
    return members;
}

} // namespace mazewars::server
