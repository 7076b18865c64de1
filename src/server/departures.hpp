#pragma once

#include "mazewars/base/text.hpp"
#include "mazewars/net/address.hpp"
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
    std::optional<net::Address> address;
    bool kicked = false;
};

/// The people who have gone lately. Each is known again by their key, under any name.
class Departures {
public:
    static constexpr Duration kept_for = 2min;
    static constexpr Duration kick_lasts = 1min;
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

    /// Null if there is none. Of two windows with one key, the one that had this name.
    [[nodiscard]] const Departure* find(const net::PublicKey& key, std::string_view name) const {
        const auto likeness = [&](const Departure& departure) {
            return departure.key != key ? 0 : departure.standing.member.name == name ? 2 : 1;
        };
        const auto found = std::ranges::max_element(departures_, {}, likeness);
        return found == departures_.end() || likeness(*found) == 0 ? nullptr : &*found;
    }

    /// The latest with this name or fingerprint; null if there is none.
    [[nodiscard]] const Departure* called(std::string_view who) const {
        const auto found =
            std::find_if(departures_.rbegin(), departures_.rend(),
                         [folded = fold_case(who)](const Departure& departure) {
                             return fold_case(departure.standing.member.name) == folded ||
                                    net::fingerprint(departure.key) == folded;
                         });
        return found == departures_.rend() ? nullptr : &*found;
    }

    void bar(const net::PublicKey& key, Instant now) {
        for (Departure& departure : departures_) {
            if (departure.key == key) {
                departure.kicked = true;
                departure.since = now;
            }
        }
    }

    /// How much longer a kick keeps this key out.
    [[nodiscard]] Duration barred_for(const net::PublicKey& key, Instant now) const {
        Duration longest{};
        for (const Departure& departure : departures_) {
            if (departure.kicked && departure.key == key) {
                longest = std::max(longest, departure.since + kick_lasts - now);
            }
        }
        return longest;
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
