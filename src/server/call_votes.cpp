#include "server/call_votes.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/server/server.hpp"

namespace mazewars::server {

Result<CallVotes::Motion> CallVotes::motion_to_kick(const std::string& who) {
    const Result<protocol::Member> member = member_called(game_.room(), who);
    if (!member) {
        return fail("Nobody here is called \"{}\".", who);
    }
    if (member->bot || member->in_charge()) {
        return fail("{} cannot be kicked by a vote.", member->name);
    }
    const net::PublicKey key = sessions_.find(member->id)->key;
    const auto kick = [this, key] {
        sessions_.expel_key(key,
                            {protocol::DisconnectReason::Kicked, "The players voted to kick you."},
                            "was kicked by a vote");
        return Status{};
    };
    return Motion{"kick " + member->name, kick, key};
}

Result<CallVotes::Motion> CallVotes::motion_for(std::string_view subject) {
    const auto [verb, argument] = first_word_and_rest(subject);
    if (verb == "kick" && !argument.empty()) {
        return motion_to_kick(argument);
    }
    if (verb == "shuffle") {
        if (game_.team_count() == 0 || game_.teams_locked()) {
            return fail("There are no teams, or they are locked.");
        }
        return Motion{"shuffle the teams", [this] { return game_.shuffle_teams(); }};
    }
    if (verb == "mode") {
        const std::optional<int> mode = options::mode.named(argument);
        if (!mode) {
            return fail("The mode is {}.", options::mode.expected());
        }
        return Motion{fmt::format("play {} next", fold_case(argument)), [this, mode] {
                          game_.queue_mode(static_cast<ModeId>(*mode));
                          return Status{};
                      }};
    }
    if (verb == "map" || verb == "level") {
        const Level* const level = game_.draw().level_called(argument);
        if (level == nullptr &&
            (fold_case(argument) != "generated" || !game_.draw().may_generate())) {
            return fail("This server offers {}.", game_.draw().names());
        }
        const auto chosen = level != nullptr ? std::optional(*level) : std::nullopt;
        return Motion{fmt::format("play on {} next", chosen ? chosen->name : "a new maze"),
                      [this, chosen] {
                          game_.queue_level(chosen);
                          return Status{};
                      }};
    }
    return fail("Type /vote kick NAME, /vote map NAME, /vote mode NAME or /vote shuffle.");
}

Status CallVotes::call(const Session& caller, std::string_view subject, Instant now) {
    const protocol::Member member = *game_.room().member(*caller.id);
    std::erase_if(called_at_, [&](const auto& call) { return now - call.second >= call_interval; });
    if (!game_.room().settings.votes || member.spectator || member.muted) {
        return fail("{}", game_.room().settings.votes
                              ? "You cannot call a vote while you are watching or muted."
                              : "This server has no votes.");
    }
    if (motion_) {
        return fail("There is a vote already, to {}.", motion_->words);
    }
    const Instant allowed_at = called_at_.contains(caller.key)
                                   ? called_at_.at(caller.key) + call_interval
                                   : caller.since + settling_time;
    if (now < allowed_at) {
        return fail("You can call a vote in {} s.",
                    std::chrono::ceil<std::chrono::seconds>(allowed_at - now).count());
    }
    Result<Motion> motion = motion_for(subject);
    if (!motion) {
        return motion.error();
    }
    ballots_.clear();
    sessions_.for_each_member([&](const Session& session, PlayerId id) {
        if (!game_.room().member(id)->spectator && session.key != motion->against) {
            ballots_.emplace(session.key, std::nullopt);
        }
    });
    needed_ =
        std::max(static_cast<int>(ballots_.size()) / 2 + 1, motion->against ? least_to_kick : 1);
    if (needed_ > std::ssize(ballots_) || !ballots_.contains(caller.key)) {
        return fail("A kick needs {} other players to agree.", least_to_kick);
    }
    ballots_[caller.key] = true;
    motion_ = std::move(*motion);
    called_at_[caller.key] = now;
    closes_at_ = now + open_for;
    game_.notify(fmt::format("{} wants to {}. Type /yes or /no: it needs {} of {}", member.name,
                             motion_->words, needed_, ballots_.size()));
    return {};
}

Status CallVotes::cast(const Session& voter, bool yes) {
    const auto ballot = ballots_.find(voter.key);
    if (!motion_ || ballot == ballots_.end()) {
        return fail("{}", motion_ ? "You have no say in this vote." : "There is no vote now.");
    }
    ballot->second = yes;
    sessions_.tell(voter,
                   protocol::ChatLine{.text = fmt::format("You voted {} {}", yes ? "to" : "not to",
                                                          motion_->words)});
    return {};
}

void CallVotes::tick(Instant now) {
    if (!motion_) {
        return;
    }
    const auto count = [&](bool answer) {
        return std::ranges::count_if(ballots_,
                                     [&](const auto& ballot) { return ballot.second == answer; });
    };
    const bool passed = count(true) >= needed_;
    if (!passed && now < closes_at_ && std::ssize(ballots_) - count(false) >= needed_) {
        return;
    }
    const Motion motion = *std::exchange(motion_, std::nullopt);
    game_.notify(fmt::format("The vote to {} {}, {} to {}", motion.words,
                             passed ? "passed" : "failed", count(true), count(false)));
    if (const Status done = passed ? motion.carry_out() : Status{}; !done) {
        game_.notify(done.error().message);
    }
}

} // namespace mazewars::server
