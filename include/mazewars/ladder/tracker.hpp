#pragma once

#include "mazewars/client/client.hpp"
#include "mazewars/ladder/attempt.hpp"
#include "mazewars/ladder/progress.hpp"

#include <span>

namespace mazewars::ladder {

/// Follows a player through their matches on one server, and adds what they earn to their progress.
class Tracker {
public:
    /// `store` outlives it. With a `challenge`, the first match is an attempt at that.
    explicit Tracker(ProgressStore& store, std::optional<Challenge> challenge = {});
    /// A match that is left half way keeps its hits and its time, and counts as no match.
    ~Tracker() { close_match(); }
    Tracker(const Tracker&) = delete;
    Tracker& operator=(const Tracker&) = delete;

    /// After each update of a client that has joined, with the events taken from it. It ends a
    /// match whose attempt is over.
    void follow(client::Client& client, std::span<const protocol::RoomEvent> events);

    /// Null without a challenge.
    [[nodiscard]] const Attempt* attempt() const { return attempt_ ? &*attempt_ : nullptr; }

private:
    struct MatchInPlay {
        ModeId mode{};
        Scorecard card;
        Tick played{};
    };

    void watch_body(const client::Client& client);
    void judge(client::Client& client);
    void count_match(const protocol::Outcome& outcome, PlayerId me);
    /// Moves the figures of the present match into the progress.
    void close_match();

    ProgressStore* store_;
    std::optional<Attempt> attempt_;
    /// The tutorial is no match.
    bool counts_for_lifetime_;
    std::optional<MatchInPlay> match_;
    std::uint64_t shots_fired_ = 0;
};

} // namespace mazewars::ladder
