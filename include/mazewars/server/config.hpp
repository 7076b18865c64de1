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
    /// The player's `net::source_prefix_of`, if the host asked for that too.
    std::optional<net::Address> source_prefix;
    /// What they were called, for whoever reads the list.
    std::string name;
    std::optional<std::chrono::sys_seconds> until;
    /// They are shown it.
    std::string reason;

    /// "until 2026-03-01T20:00:00Z: spam", or as much of that as there is.
    [[nodiscard]] std::string terms() const;
    /// The same, with what joins it to a sentence such as "Eve is banned".
    [[nodiscard]] std::string terms_clause() const;
    [[nodiscard]] bool has_ended(std::chrono::sys_seconds now) const {
        return until && *until <= now;
    }

    friend bool operator==(const Ban&, const Ban&) = default;
};

inline constexpr std::size_t max_admins = 64;
inline constexpr std::size_t max_motd_lines = 4;

/// One match of a rotation.
struct RotationEntry {
    /// A place in `Config::levels`, or none for a generated maze.
    std::optional<std::size_t> level;
    /// None for the mode of `Config::settings`.
    std::optional<ModeId> mode;

    friend bool operator==(const RotationEntry&, const RotationEntry&) = default;
};

struct Config {
    MatchSettings settings;
    /// Of generated mazes and the bots' names. Both seeds go up by one after each match, and
    /// neither is sent to anyone.
    std::uint64_t seed = 0;
    /// Of spawns and of the bots' play. Whoever knows it can foresee both, and a short `seed` can
    /// be found from its maze: so for a real server they should be unrelated.
    std::uint64_t play_seed = seed;
    /// Playable levels. With none, mazes are generated.
    std::vector<Level> levels;
    /// What is played in turn. If it is empty, that is each of `levels`.
    std::vector<RotationEntry> rotation;
    /// Playable levels that votes may choose too, unless the server has a rotation and no host.
    std::vector<Level> spare_levels;
    /// Empty for none.
    std::string password;
    /// Whoever presents this is the host. With none, nobody is.
    Bytes host_token;
    std::vector<Ban> bans;
    /// The fingerprints of the keys of those who may do all that a host and the console can.
    std::vector<std::string> admins;
    /// Said to each who joins.
    std::string motd;
    /// Begins without waiting in the lobby. With a host, that is once, when the host has joined.
    /// With none, it is every match, and they go on with no people present.
    bool start_at_once = false;
    /// With no host, a match begins once this many people are ready and they are over half of the
    /// people there, or else `MatchSettings::lobby_wait` later.
    int ready_to_start = 1;
    /// Each match begins as if it had lasted this long, to reach counter wraparounds that would
    /// take weeks. Only a test sets it.
    Tick match_age{};
};

} // namespace mazewars::server
