// Many real network clients in one process, each played by a bot.
#pragma once

#include "mazewars/base/time.hpp"
#include "mazewars/net/address.hpp"
#include "mazewars/online/invite.hpp"

#include <functional>
#include <map>
#include <string>

namespace mazewars::tools {

struct SwarmOptions {
    static constexpr int max_clients = 256;

    int clients = 1;
    Duration length{};
    /// Each client's name is this and its number.
    std::string prefix = "Swarm";
    std::string password;
};

struct SwarmReport {
    int clients = 0;
    /// In the game at the end.
    int connected = 0;
    /// Of those, how many ended on a direct path, and how many on a rendezvous service's relay.
    int direct = 0;
    int relayed = 0;
    /// Had joined, and then lost the connection.
    int dropped = 0;
    /// Never joined: turned away, or not answered.
    int refused = 0;
    /// How many of those two ended with each explanation.
    std::map<std::string, int> endings;
    std::uint64_t shots = 0;
    std::uint64_t hits = 0;
    /// Means over the clients that joined, each for as long as it was in.
    double snapshots_per_s = 0;
    double down_bytes_per_s = 0;
    double up_bytes_per_s = 0;
    double rtt_ms = 0;
};

/// Plays for `options.length`, or until `give_up` says so or no client is left. Every client has a
/// new key and says that it is ready.
Result<SwarmReport> swarm(const online::ServerAddress& server, const SwarmOptions& options,
                          const std::function<bool()>& give_up);

[[nodiscard]] std::string swarm_json(const SwarmReport& report);
[[nodiscard]] std::string swarm_text(const SwarmReport& report);

} // namespace mazewars::tools
