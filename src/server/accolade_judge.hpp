#pragma once

#include "mazewars/protocol/messages.hpp"

#include <map>

namespace mazewars::server {

/// Follows the hits of one match, and says afterwards who did what best.
class AccoladeJudge {
public:
    /// `room` is as it was before `event`.
    void follow(const protocol::RoomEvent& event, const protocol::Room& room);

    /// Everyone's, and then those that concern `reader` alone. `room` has the match's outcome.
    [[nodiscard]] protocol::Accolades accolades_for(PlayerId reader,
                                                    const protocol::Room& room) const;

private:
    void count(const Hit& hit, const protocol::Room& room);

    std::optional<protocol::Accolade> best_ambush_;
    std::optional<protocol::Accolade> longest_streak_;
    std::map<PlayerId, int> streaks_;
    /// By shooter and victim.
    std::map<std::pair<PlayerId, PlayerId>, int> hits_;
};

} // namespace mazewars::server
