// What goes on from one match to the next: badges, the table of wins and the vote on the next game.
//
// The ballot's first game is what would be played anyway, so a vote in which nobody takes part
// changes nothing. Choosing the next mode or level by hand overrules the vote for that match.

#include "server/game.hpp"

#include <algorithm>

namespace mazewars::server {

using protocol::Member;

Badge Game::claim_badge(const BadgeWish& wish, const Member& claimant) {
    const auto worn = [&](bool by_bots_too) {
        std::vector<Badge> badges;
        for (const Member& member : room_.members) {
            if (member.solo != claimant.solo && (by_bots_too || !member.bot)) {
                badges.push_back(member.badge);
            }
        }
        return badges;
    };
    // Between matches a bot gives way to a person who asks for just what it wears.
    const bool bots_yield = !match_ && !claimant.bot && wish.colour && wish.mark;
    const Badge badge = badge_for(wish, worn(!bots_yield));
    for (Member bot : std::vector(room_.members)) {
        if (bots_yield && bot.bot && bot.badge == badge) {
            bot.badge = badge_for({}, worn(true));
            change_member(bot);
        }
    }
    return badge;
}

void Game::choose_badge(PlayerId id, const BadgeWish& wish) {
    Member member = *room_.member(id);
    member.badge = claim_badge(wish, member);
    change_member(member);
    unsettled_ = true;
}

void Game::reset_wins() {
    ledger_.reset();
    unsettled_ = true;
}

void Game::vote_next_game(PlayerId id, protocol::VoteNextGame vote) {
    const protocol::NextGameBallot& ballot = room_.ballot;
    if (vote.ballot == ballot.number && vote.game < std::ssize(ballot.games) &&
        ballot.choice_of(id) != vote.game) {
        announce(protocol::NextGameVoted{{id, vote.game}});
    }
}

void Game::overrule_vote() {
    vote_overruled_ = true;
    if (room_.ballot.open()) {
        announce(protocol::NextGamesOffered{});
        notify("The host is choosing the next game, so there is no vote this time");
    }
}

void Game::follow_settings(const MatchSettings& settings) {
    if (settings.rules.mode != room_.settings.rules.mode) {
        usual_mode_.reset();
        overrule_vote();
    } else if (settings.next_game_vote && !room_.settings.next_game_vote) {
        vote_overruled_ = false;
    }
}

void Game::settle_evening() {
    if (protocol::WinTable table = ledger_.table(room_); table != room_.wins) {
        announce(protocol::WinsChanged{std::move(table)});
    }
    protocol::NextGameBallot ballot;
    if (room_.settings.next_game_vote && room_.outcome && !vote_overruled_ && has_audience()) {
        ballot = draw_.ballot_for(room_, {room_.settings.rules.mode, rotation_.upcoming(), seed_});
    }
    if (ballot != room_.ballot) {
        const bool votes_lost = ballot.open() && ballot.votes != room_.ballot.votes;
        announce(protocol::NextGamesOffered{std::move(ballot)});
        if (votes_lost) {
            notify("Other games suit this many players. Please vote again");
        }
    }
}

void Game::announce_mode(ModeId mode) {
    MatchSettings settings = room_.settings;
    settings.rules.mode = mode;
    announce(protocol::SettingsChanged{std::move(settings), room_.has_password});
}

void Game::close_vote() {
    const bool tied = room_.ballot.leaders().size() > 1;
    const bool voted = !room_.ballot.votes.empty();
    if (const auto plan = voted ? draw_.winner(room_.ballot) : std::nullopt) {
        seed_ = plan->level != nullptr ? seed_ : plan->seed;
        const auto level = plan->level != nullptr ? std::optional(*plan->level) : std::nullopt;
        // A host's party plays on with what it chose. A dedicated server goes back to its own.
        if (hosted_) {
            rotation_ = Rotation(level);
        } else {
            rotation_.substitute(level);
            usual_mode_ = usual_mode_.value_or(room_.settings.rules.mode);
        }
        announce_mode(plan->mode);
        vote_overruled_ = true;
        settle();
    }
    if (voted) {
        notify(fmt::format("{} {} on {}", tied ? "The vote was tied. By lot:" : "The vote chose",
                           name_of(room_.settings.rules.mode),
                           room_.generated ? "a new maze" : room_.level.name));
    }
    vote_overruled_ = false;
}

void Game::look_ahead(const protocol::Outcome& outcome) {
    draw_.note_played(outcome.mode, outcome.map);
    rotation_.advance();
    line_up_next_game();
    ++seed_;
    ++play_seed_;
    unsettled_ = true;
}

} // namespace mazewars::server
