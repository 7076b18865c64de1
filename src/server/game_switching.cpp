// Changing team, and changing between playing and watching.
//
// In a match, whoever switches keeps their own score, leaves their team what they won for it, and
// appears where a newcomer would. A switch that could be used to gain anything is refused.

#include "server/game.hpp"

#include <algorithm>

namespace mazewars::server {

using protocol::Member;

Status Game::choose_team(PlayerId id, Team team) {
    if (teams_locked_) {
        return fail("The teams are locked.");
    }
    const Member member = *room_.member(id);
    const bool at_once = match_ && !member.spectator && team != Team::None && team != member.team &&
                         index_of(team) <= team_count();
    if (at_once) {
        if (Status changed = change_team(member, team); !changed) {
            return changed;
        }
    }
    team_wishes_.at(index_of(id)) = team;
    unsettled_ = true;
    return {};
}

Status Game::set_spectating(PlayerId id, bool spectating) {
    Member member = *room_.member(id);
    if (member.spectator == spectating) {
        return {};
    }
    if (Status place = check_place(spectating, member.in_charge()); !place) {
        return place;
    }
    unsettled_ = true;
    if (match_) {
        return spectating ? begin_watching(member) : begin_playing(member);
    }
    if (!spectating) {
        fit_bots(seats_taken().people + 1);
    }
    member.spectator = spectating;
    change_member(member);
    return {};
}

bool Game::make_spectator(PlayerId id) {
    unsettled_ = true;
    return check_place(true, false).ok() && begin_watching(*room_.member(id), true).ok();
}

Status Game::change_team(Member member, Team team) {
    if (has_stand_ins()) {
        return fail("An army cannot change sides. You can choose a team when this match is over.");
    }
    if (Status free = match_->check_switch(member.id); !free) {
        return free;
    }
    if (size_of(team, room_) >= size_of(member.team, room_) && !move_bot(team, member.team)) {
        return fail("That would make the teams uneven, and {} has no bot that is free to swap.",
                    name_of(team));
    }
    member.team = team;
    reseat(member);
    notify(fmt::format("{} moved to {}", member.name, name_of(team)));
    return {};
}

Status Game::begin_watching(Member member, bool forced) {
    const protocol::Standing before{member, room_.scores.of(member.id)};
    // A stand-in takes over the body as it is, so there is nothing to escape from.
    const bool stood_in_for = has_stand_ins();
    if (!stood_in_for) {
        if (room_.player_count() == 1) {
            return fail("There would be nobody left to watch.");
        }
        if (Status free = forced ? Status{} : match_->check_switch(member.id); !free) {
            return free;
        }
    }
    entries_.withdraw(before);
    const Team left = std::exchange(member.team, Team::None);
    member.spectator = true;
    member.solo = stood_in_for ? new_solo_side() : member.solo;
    entries_.carry_over(before.member.solo, member.solo);
    reseat(member);
    if (stood_in_for) {
        seat_stand_in(before);
    } else if (left != Team::None) {
        fit_bots(seats_taken().people);
        const Team largest = teams_by_size(room_, team_count(), left).back();
        if (!teams_locked_ && size_of(largest, room_) > size_of(left, room_) + 1) {
            move_bot(largest, left);
        }
    }
    notify(fmt::format("{} is watching", member.name));
    return {};
}

Status Game::begin_playing(Member member) {
    if (has_stand_ins()) {
        return fail("You have seen through the fog, so you can play when this match is over.");
    }
    if (spec_of(room_.match_rules.mode).spoiled_by_watching) {
        return fail("You have seen what is hidden, so you can play when this match is over.");
    }
    if (!room_.settings.allow_spectators && count_heads(room_).people > 0) {
        return fail("You have seen where everyone is, and the others may not watch. You can play "
                    "when this match is over.");
    }
    if (Status free = match_->check_switch(member.id); !free) {
        return free;
    }
    member.spectator = false;
    const Team neediest = team_in_match(member);
    fit_bots(seats_taken().people + 1, neediest);
    member.team =
        neediest != Team::None ? teams_by_size(room_, team_count(), neediest).front() : Team::None;
    reseat(member);
    notify(fmt::format("{} is playing", member.name));
    return {};
}

bool Game::move_bot(Team from, Team to) {
    const auto found = std::ranges::find_if(room_.members, [&](const Member& member) {
        return member.bot && member.team == from && match_->check_unencumbered(member.id).ok();
    });
    if (found == room_.members.end()) {
        return false;
    }
    Member bot = *found;
    bot.team = to;
    reseat(bot);
    return true;
}

void Game::reseat(const Member& member) {
    // What the mode announces as they leave, such as a dropped flag, is of their old side.
    match_->reseat(member, room_.settings.bot_skill);
    change_member(member);
}

} // namespace mazewars::server
