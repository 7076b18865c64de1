#pragma once

#include "mazewars/net/identity.hpp"
#include "mazewars/protocol/room.hpp"

#include <algorithm>
#include <deque>

namespace mazewars::server {

/// What someone who has gone can take up again.
struct Absence {
    net::PublicKey key;
    protocol::Standing standing;
    /// The match that they were playing, if any.
    std::optional<std::uint8_t> match;
    /// They did not choose to go.
    bool cut_off = false;
    Instant since;
};

/// The people who have gone lately. Each is known again by key and name together.
class Absences {
public:
    static constexpr Duration kept_for = 2min;
    /// Beyond this the oldest is forgotten.
    static constexpr std::size_t capacity = 1024;

    void add(Absence absence) {
        if (absences_.size() == capacity) {
            absences_.pop_front();
        }
        absences_.push_back(std::move(absence));
    }

    void expire(Instant now) {
        while (!absences_.empty() && now - absences_.front().since > kept_for) {
            absences_.pop_front();
        }
    }

    /// Null if there is none.
    [[nodiscard]] const Absence* find(const net::PublicKey& key, std::string_view name) const {
        const auto found = std::ranges::find_if(absences_, [&](const Absence& absence) {
            return absence.key == key && absence.standing.member.name == name;
        });
        return found == absences_.end() ? nullptr : &*found;
    }

    void forget(const Absence& absence) {
        absences_.erase(std::ranges::find(absences_, &absence, [](auto& each) { return &each; }));
    }

    [[nodiscard]] bool awaits_anyone_in(std::uint8_t match) const {
        return std::ranges::any_of(absences_, [&](const Absence& absence) {
            return absence.cut_off && absence.match == match;
        });
    }

private:
    std::deque<Absence> absences_;
};

} // namespace mazewars::server
