#pragma once

#include "mazewars/net/identity.hpp"
#include "mazewars/protocol/room.hpp"

#include <algorithm>
#include <map>

namespace mazewars::server {

/// The people of a match, for its result: whose keys they had, and who did not play to the end.
class EntryList {
public:
    void enter(Side solo, const net::PublicKey& key) { keys_.insert_or_assign(solo, key); }
    /// For someone who is about to go on under another `Member::solo`.
    void carry_over(Side from, Side to) { keys_.insert_or_assign(to, keys_.at(from)); }

    /// Someone has left, or gone to watch. Beyond `max_players` the earliest is forgotten.
    void withdraw(const protocol::Standing& standing) {
        std::erase_if(leavers_, [&](const protocol::Standing& old) {
            return old.member.solo == standing.member.solo;
        });
        if (leavers_.size() == max_players) {
            leavers_.erase(leavers_.begin());
        }
        leavers_.push_back(standing);
    }

    /// Forgets the keys of all but those who are here or have withdrawn.
    void prune(const protocol::Room& room) {
        std::erase_if(keys_, [&](const auto& entry) {
            return std::ranges::count(room.members, entry.first, &protocol::Member::solo) == 0 &&
                   std::ranges::count(leavers_, entry.first, solo_of) == 0;
        });
    }

    /// Adds the leavers and the entrants, and starts afresh.
    void close(protocol::Outcome& outcome) {
        for (protocol::Standing& leaver : std::exchange(leavers_, {})) {
            const auto seat = std::ranges::find(outcome.players, leaver.member.solo, solo_of);
            if (seat == outcome.players.end() || seat->member.bot) {
                // A stand-in has taken over their score.
                leaver.tally = seat == outcome.players.end() ? leaver.tally : Tally{};
                outcome.leavers.push_back(std::move(leaver));
            }
        }
        for (const auto* list : {&outcome.players, &outcome.leavers}) {
            for (const auto& [member, tally] : *list) {
                if (const auto key = keys_.find(member.solo); !member.bot && key != keys_.end()) {
                    outcome.entrants.push_back({member.solo, net::fingerprint(key->second)});
                }
            }
        }
    }

private:
    static Side solo_of(const protocol::Standing& standing) { return standing.member.solo; }

    std::map<Side, net::PublicKey> keys_;
    std::vector<protocol::Standing> leavers_;
};

} // namespace mazewars::server
