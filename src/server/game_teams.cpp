// Keeping the teams even, and what an admin can do to them.

#include "server/game.hpp"

#include <algorithm>

namespace mazewars::server {

using protocol::Member;

int Game::team_count() const {
    return (match_ ? room_.match_rules : room_.settings.rules).team_count();
}

std::optional<std::pair<Team, Team>> Game::imbalance() const {
    // An army cannot change sides, and whoever leaves one has a stand-in.
    if (teams_locked_ || team_count() == 0 || has_stand_ins()) {
        return std::nullopt;
    }
    const std::vector<Team> teams = teams_by_size(room_, team_count());
    const bool uneven = size_of(teams.back(), room_) > size_of(teams.front(), room_) + 1;
    return uneven ? std::optional(std::pair(teams.back(), teams.front())) : std::nullopt;
}

void Game::put_in_team(Member member, Team team) {
    team_wishes_.at(index_of(member.id)) = team;
    unsettled_ = true;
    if (std::exchange(member.team, team) != team) {
        match_ ? reseat(member) : change_member(member);
    }
}

void Game::move_one(Team from, Team to) {
    std::vector<Member> free;
    std::ranges::copy_if(room_.members, std::back_inserter(free), [&](const Member& member) {
        return member.team == from && (!match_ || match_->check_unencumbered(member.id).ok());
    });
    if (free.empty()) {
        return;
    }
    // A bot if there is one; else whoever has least at stake, and then the latest to come.
    const Member moved = std::ranges::max(free, {}, [&](const Member& member) {
        return std::tuple(member.bot, match_ ? -room_.scores.of(member.id).score : 0, member.solo);
    });
    put_in_team(moved, to);
    team_wishes_.at(index_of(moved.id)) = Team::None;
    notify(fmt::format("{} was moved to {}, to even the teams", moved.name, name_of(to)));
}

void Game::keep_teams_even() {
    const auto teams = imbalance();
    if (!teams) {
        uneven_for_ = {};
    } else if (uneven_for_++ == Tick(0)) {
        notify(fmt::format("The teams are uneven. In {} s someone moves from {} to {}",
                           balance_warning / 1s, name_of(teams->first), name_of(teams->second)));
    } else if (uneven_for_ > balance_warning) {
        move_one(teams->first, teams->second);
    }
}

Status Game::move_to_team(PlayerId id, Team team) {
    const Member member = *room_.member(id);
    if (member.spectator || team == Team::None || index_of(team) > team_count()) {
        return fail("{}",
                    member.spectator ? "A spectator has no team." : "This game has no such team.");
    }
    if (has_stand_ins()) {
        return fail("An army cannot change sides until this match is over.");
    }
    notify(fmt::format("{} was moved to {}", member.name, name_of(team)));
    put_in_team(member, team);
    return {};
}

Status Game::shuffle_teams() {
    if (team_count() == 0 || has_stand_ins()) {
        return fail("{}", team_count() == 0
                              ? "This game has no teams."
                              : "An army cannot change sides until this match is over.");
    }
    std::vector<Member> players = room_.members;
    std::erase_if(players, [](const Member& member) { return member.spectator; });
    Random(play_seed_ + revision_).shuffle(players);
    // People are spread evenly, and bots even out the totals.
    std::ranges::stable_partition(players, std::logical_not{}, &Member::bot);
    for (int place = 0; place < std::ssize(players); ++place) {
        put_in_team(players[place], static_cast<Team>(1 + place % team_count()));
    }
    notify("The teams were shuffled");
    return {};
}

void Game::lock_teams(bool locked) {
    teams_locked_ = locked;
    for (const Member& member : room_.members) {
        if (locked && !member.bot && member.team != Team::None) {
            team_wishes_.at(index_of(member.id)) = member.team;
        }
    }
    notify(locked ? "The teams are locked" : "The teams are unlocked");
}

} // namespace mazewars::server
