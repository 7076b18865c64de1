#include "mazewars/ladder/tracker.hpp"

namespace mazewars::ladder {
namespace {

Progress earned_by(const Attempt& attempt) {
    const Challenge& challenge = attempt.challenge();
    Progress earned{.totals = {{key_of(challenge.key, "attempts"), 1}}};
    if (attempt.medal() != Medal::None) {
        earned.medals[challenge.key] = attempt.medal();
    }
    if (const std::optional<Grading>& grading = challenge.grading; grading && attempt.passed()) {
        (grading->lower_is_better() ? earned.lowest : earned.highest)
            .emplace(key_of(challenge.key, grading->figure), attempt.figure());
    }
    return earned;
}

} // namespace

Tracker::Tracker(ProgressStore& store, std::optional<Challenge> challenge)
    : store_(&store), counts_for_lifetime_(!challenge || challenge->grading) {
    if (challenge) {
        attempt_.emplace(*challenge, store.progress().best_in(*challenge));
    }
}

void Tracker::follow(client::Client& client, std::span<const protocol::RoomEvent> events) {
    const PlayerId me = client.me()->id;
    watch_body(client);
    for (const protocol::RoomEvent& event : events) {
        if (const auto* began = std::get_if<protocol::MatchBegan>(&event)) {
            close_match();
            match_ = {began->rules.mode};
        } else if (match_) {
            match_->card.take(event, me);
        }
        if (const auto* ended = std::get_if<protocol::MatchEnded>(&event);
            ended != nullptr && match_) {
            judge(client);
            count_match(ended->outcome, me);
            close_match();
        }
    }
    if (client.room().phase == protocol::Phase::Playing) {
        match_ = match_.value_or(MatchInPlay{client.room().match_rules.mode});
        judge(client);
    }
}

void Tracker::watch_body(const client::Client& client) {
    // The count starts again with each connection.
    const std::uint64_t before = std::exchange(shots_fired_, client.health().shots_fired);
    if (!match_) {
        return;
    }
    Scorecard& card = match_->card;
    card.shots += static_cast<int>(shots_fired_ - std::min(before, shots_fired_));
    if (const client::InterpolatedView* seen = client.interpolated()) {
        const Tick earlier = card.clock;
        card.watch(seen->view, client.me()->id);
        // A longer step is a late join, or an outage.
        if (const Tick step = card.clock - earlier; step <= 2s && seen->view.self && !card.out) {
            match_->played += step;
        }
    }
}

void Tracker::judge(client::Client& client) {
    if (!attempt_ || attempt_->ending()) {
        return;
    }
    attempt_->follow(match_->card, client.room(), client.me()->id);
    if (!attempt_->ending()) {
        return;
    }
    store_->add(earned_by(*attempt_));
    if (client.room().phase == protocol::Phase::Playing) {
        client.administer(protocol::EndMatch{});
    }
}

void Tracker::count_match(const protocol::Outcome& outcome, PlayerId me) {
    const auto own = std::ranges::find(outcome.players, me,
                                       [](const protocol::Standing& one) { return one.member.id; });
    if (own == outcome.players.end() || !counts_for_lifetime_) {
        return;
    }
    // An attempt may stop a match at any score, so there it is the medal that makes a win.
    const bool won = attempt_ ? attempt_->medal() != Medal::None : outcome.won(own->member.side());
    const std::string_view mode = name_of(outcome.mode);
    store_->add({.totals = {{"matches", 1},
                            {"wins", won ? 1 : 0},
                            {key_of(mode, "matches"), 1},
                            {key_of(mode, "wins"), won ? 1 : 0}}});
}

void Tracker::close_match() {
    const std::optional<MatchInPlay> match = std::exchange(match_, {});
    if (!match || match->played == 0s || !counts_for_lifetime_) {
        return;
    }
    const Scorecard& card = match->card;
    Progress earned{
        .totals = {{"seconds", std::chrono::round<std::chrono::seconds>(match->played).count()},
                   {"hits", card.hits},
                   {"times_hit", card.times_hit},
                   {"shots", card.shots},
                   {"ambushes", card.ambushes}},
        .highest = {{"streak", card.streak}, {"hits", card.hits}}};
    for (const Column& column : spec_of(match->mode).columns) {
        if (!column.less) {
            earned.totals[key_of(name_of(match->mode), column.key)] = card.awards.at(column.cause);
        }
    }
    store_->add(earned);
}

} // namespace mazewars::ladder
