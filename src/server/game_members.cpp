// Who is in the room: people as they come and go, their stand-ins, and the bots.

#include "mazewars/protocol/words.hpp"
#include "server/game.hpp"

#include <algorithm>

namespace mazewars::server {

using protocol::Member;

Status Game::check_place(bool spectator, bool host) const {
    const Headcount heads = count_heads(room_);
    if (!spectator && heads.people >= room_.settings.max_players) {
        return fail("The server is full: all {} places are taken. Try again when someone leaves.",
                    room_.settings.max_players);
    }
    if (spectator && !host && !room_.settings.allow_spectators) {
        return fail("This server does not allow spectators. Join as a player, or ask the host.");
    }
    // One seat is kept for the host.
    if (spectator && heads.spectators >= max_spectators - (hosted_ && !host ? 1 : 0)) {
        return fail("The server has all the spectators it can take. Try again later.");
    }
    return {};
}

PlayerId Game::admit(Member member, const net::PublicKey& key, BadgeWish wish,
                     std::optional<protocol::Standing> former) {
    solo_paused_ = false;
    if (former && std::ranges::count(stand_ins_, former->member.solo) > 0) {
        former = remove(stand_in_for(former->member.solo));
    }
    member.team = former && !member.spectator ? former->member.team : Team::None;
    member.solo = former ? former->member.solo : new_solo_side();
    for (const Member& other : std::vector(room_.members)) {
        if (other.bot && protocol::look_alike(other.name, member.name)) {
            remove(other.id);
        }
    }
    if (!member.spectator) {
        member.team = team_in_match(member);
        if (!stand_ins_.empty() && seats_taken().people >= room_.settings.max_players) {
            remove(stand_in_for(stand_ins_.front()));
        }
        fit_bots(seats_taken().people + 1, member.team);
    }
    if (member.host && std::exchange(start_at_once_, false)) {
        start_asked_ = true;
    }
    wish = former ? BadgeWish{former->member.badge.colour, former->member.badge.mark} : wish;
    member.badge = claim_badge(wish, member);
    member.id = join(member, former ? former->tally : Tally{});
    ledger_.enter(member, key);
    entries_.prune(room_);
    entries_.enter(member.solo, key);
    return member.id;
}

Side Game::new_solo_side() {
    while (true) {
        const Side side{++solo_sides_given_};
        if (side >= first_solo_side &&
            std::ranges::count(room_.members, side, &Member::solo) == 0) {
            return side;
        }
    }
}

Team Game::team_in_match(const Member& member) const {
    // Between matches everyone is dealt afresh.
    return match_ && member.team == Team::None ? team_for(member, room_.members, team_count())
                                               : member.team;
}

PlayerId Game::join(Member member, const Tally& tally) {
    const PlayerId id = free_id(room_);
    member.id = id;
    team_wishes_.at(index_of(id)) = Team::None;
    member.team = team_in_match(member);
    announce(protocol::MemberJoined{member, tally});
    if (match_) {
        match_->seat(member, room_.settings.bot_skill);
    }
    unsettled_ = true;
    return id;
}

protocol::Standing Game::remove(PlayerId id) {
    if (match_) {
        match_->unseat(id);
    }
    protocol::Standing standing{*room_.member(id), room_.scores.of(id)};
    announce(protocol::MemberLeft{id});
    ledger_.leave(id);
    std::erase(stand_ins_, standing.member.solo);
    unsettled_ = true;
    return standing;
}

protocol::Standing Game::depart(PlayerId id) {
    solo_paused_ = false;
    protocol::Standing standing = remove(id);
    admin_paused_ = admin_paused_ && has_audience();
    if (match_ && !standing.member.spectator) {
        entries_.withdraw(standing);
    }
    if (has_stand_ins()) {
        if (standing.member.spectator) {
            // Whatever they scored before they went to watch is their stand-in's.
            standing.tally = {};
        } else {
            seat_stand_in(standing);
        }
    }
    return standing;
}

bool Game::has_stand_ins() const {
    return match_ && spec_of(room_.match_rules.mode).stand_ins;
}

void Game::seat_stand_in(const protocol::Standing& person) {
    Member bot = stand_in_bot(person.member);
    bot.badge = claim_badge({person.member.badge.colour, person.member.badge.mark}, bot);
    join(std::move(bot), person.tally);
    stand_ins_.push_back(person.member.solo);
}

Headcount Game::seats_taken() const {
    Headcount heads = count_heads(room_);
    heads.people += static_cast<int>(stand_ins_.size());
    heads.bots -= static_cast<int>(stand_ins_.size());
    return heads;
}

PlayerId Game::stand_in_for(Side solo) const {
    return std::ranges::find(room_.members, solo, &Member::solo)->id;
}

void Game::change_member(const Member& member) {
    if (member != *room_.member(member.id)) {
        announce(protocol::MemberChanged{member});
    }
}

void Game::choose_role(PlayerId id, Role role) {
    Member member = *room_.member(id);
    member.role = role;
    change_member(member);
    if (match_) {
        match_->simulation().choose_role(id, role);
    }
}

void Game::set_ready(PlayerId id, bool ready) {
    Member member = *room_.member(id);
    member.ready = ready && !match_;
    change_member(member);
}

void Game::set_muted(PlayerId id, bool muted) {
    Member member = *room_.member(id);
    member.muted = muted;
    change_member(member);
}

void Game::set_admin(PlayerId id, bool admin) {
    Member member = *room_.member(id);
    member.admin = admin;
    change_member(member);
}

void Game::fit_bots(int people, Team joining) {
    const int wanted = bots_wanted(room_.settings, people);
    for (int bots = seats_taken().bots; bots > wanted; --bots) {
        remove(spare_bot(room_, joining, stand_ins_));
    }
    for (int bots = seats_taken().bots; bots < wanted; ++bots) {
        Member bot = recruit_bot(room_, seed_);
        bot.solo = new_solo_side();
        bot.badge = claim_badge({}, bot);
        bot.id = join(bot, {});
        ledger_.enter(bot, std::nullopt);
    }
}

void Game::dismiss_bot(PlayerId id) {
    remove(id);
    MatchSettings settings = room_.settings;
    settings.bots = std::min(settings.bots, seats_taken().bots);
    settings.fill_to = std::min(settings.fill_to, room_.player_count());
    change_settings(settings, room_.has_password);
}

} // namespace mazewars::server
