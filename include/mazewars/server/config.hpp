// What a server starts with.
#pragma once

#include "mazewars/net/address.hpp"
#include "mazewars/net/identity.hpp"
#include "mazewars/protocol/room.hpp"

#include <optional>
#include <string>
#include <vector>

namespace mazewars::server {

/// A further ban is refused.
inline constexpr std::size_t max_bans = 10'000;

struct Ban {
    net::PublicKey key;
    /// The player's `net::household_of`, if the host asked for that too.
    std::optional<net::Address> household;
    /// What they were called, for whoever reads the list.
    std::string name;

    friend bool operator==(const Ban&, const Ban&) = default;
};

/// Where a server's counters begin. Only a test sets them, to meet at once the wraps that take
/// hours or weeks to come.
struct FirstNumbers {
    std::uint8_t match = 1;
    /// A newcomer has the first free id from this one on.
    PlayerId player{};
    /// These begin again in each match.
    Tick tick = -tuning::countdown;
    std::int64_t command = 0;
    std::uint8_t life = 0;
};

struct Config {
    /// Its seed also seeds the spawns and the bots.
    protocol::MatchSettings settings;
    /// Playable levels, one for each match in turn. With none, mazes are generated.
    std::vector<Level> levels;
    /// Empty for none.
    std::string password;
    /// Whoever presents this is the host. With none, nobody is.
    Bytes host_token;
    std::vector<Ban> bans;
    /// Begins without waiting in the lobby. With a host, that is once, when the host has joined.
    /// With none, it is every match, and they go on with no people present.
    bool start_at_once = false;
    /// With no host, a match begins once this many people are ready and they are over half of the
    /// people there.
    int ready_to_start = 1;
    FirstNumbers first;
};

} // namespace mazewars::server
