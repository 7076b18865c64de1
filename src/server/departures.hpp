#pragma once

#include "mazewars/net/identity.hpp"
#include "mazewars/protocol/room.hpp"

#include <algorithm>
#include <deque>

namespace mazewars::server {

/// What a player who has left gets back on reconnecting.
struct Departure {
    net::PublicKey key;
    protocol::Standing standing;
    /// The match that they were playing, if any.
    std::optional<std::uint8_t> match;
    /// They did not choose to go.
    bool cut_off = false;
    Instant since;
};

/// The people who have gone lately. Each is known again by key and name together.
class Departures {
public:
    static constexpr Duration kept_for = 2min;
    /// Beyond this the oldest is forgotten.
    static constexpr std::size_t capacity = 1024;

    void add(Departure departure) {
        if (departures_.size() == capacity) {
            departures_.pop_front();
        }
        departures_.push_back(std::move(departure));
    }

    /// Whoever left the match `kept_open` can have their score and side back for as long as that
    /// lasts, though after `kept_for` they are not awaited, and need the password again.
    void expire(Instant now, std::optional<std::uint8_t> kept_open) {
        const auto old = [&](const Departure& departure) {
            return now - departure.since > kept_for;
        };
        for (Departure& departure : departures_) {
            departure.cut_off = departure.cut_off && !old(departure);
        }
        std::erase_if(departures_, [&](const Departure& departure) {
            return old(departure) && (!kept_open || departure.match != kept_open);
        });
    }

    /// Null if there is none.
    [[nodiscard]] const Departure* find(const net::PublicKey& key, std::string_view name) const {
        const auto found = std::ranges::find_if(departures_, [&](const Departure& departure) {
            return departure.key == key && departure.standing.member.name == name;
        });
        return found == departures_.end() ? nullptr : &*found;
    }

    void forget(const Departure& departure) {
        departures_.erase(
            std::ranges::find(departures_, &departure, [](auto& each) { return &each; }));
    }

    [[nodiscard]] bool awaits_anyone_in(std::uint8_t match) const {
        return std::ranges::any_of(departures_, [&](const Departure& departure) {
            return departure.cut_off && departure.match == match;
        });
    }

private:
    std::deque<Departure> departures_;
};

} // namespace mazewars::server
