// Votes that players call from the chat: to kick, to choose the next level or mode, or to shuffle.
#pragma once

#include "server/sessions.hpp"

#include <functional>

namespace mazewars::server {

/// One at a time. Each key that is playing when it is called has one vote, and over half must
/// agree.
class CallVotes {
public:
    static constexpr Duration open_for = 30s;
    /// Before someone who has just joined may call one, and between two calls by one key.
    static constexpr Duration settling_time = 30s;
    static constexpr Duration call_interval = 2min;
    /// Nobody is kicked on one person's word.
    static constexpr int least_to_kick = 2;

    CallVotes(Game& game, Sessions& sessions) : game_(game), sessions_(sessions) {}

    /// `subject` is what follows "/vote".
    Status call(const Session& caller, std::string_view subject, Instant now);
    Status cast(const Session& voter, bool yes);
    /// Settles the vote if it is decided, or its time is up.
    void tick(Instant now);

private:
    struct Motion {
        /// "kick Eve"
        std::string words;
        std::function<Status()> carry_out;
        /// Of someone who is to be kicked.
        std::optional<net::PublicKey> against;
    };

    [[nodiscard]] Result<Motion> motion_for(std::string_view subject);
    [[nodiscard]] Result<Motion> motion_to_kick(const std::string& who);

    Game& game_;
    Sessions& sessions_;
    std::optional<Motion> motion_;
    std::map<net::PublicKey, std::optional<bool>> ballots_;
    int needed_ = 0;
    Instant closes_at_;
    /// Only those within `call_interval`.
    std::map<net::PublicKey, Instant> called_at_;
};

} // namespace mazewars::server
