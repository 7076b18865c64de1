// What has come of making a game reachable from the internet, and how to say so.
#pragma once

#include "mazewars/net/host_port.hpp"
#include "mazewars/online/invite.hpp"
#include "mazewars/online/port_mapper.hpp"

namespace mazewars::online {

struct OnlineOptions {
    std::optional<net::HostPort> rendezvous;
    /// Whether the service shows the game in its public list.
    bool listed = false;

    bool operator==(const OnlineOptions&) const = default;
};

struct Reachability {
    enum class Service : std::uint8_t { None, Calling, Registered, Failing };

    GameId game;
    /// This machine's own, the likeliest first.
    std::vector<net::Address> local_addresses;
    /// Absent if no router is asked: the address is public already, or does not face the router.
    std::optional<PortMapping> mapping;
    OnlineOptions options;
    Service service = Service::None;
    /// While `Failing`, a clause such as "it does not answer".
    std::string service_trouble;
    /// Its name leads to no public address, so guests elsewhere may not find it by that name.
    bool service_is_private = false;

    /// Nothing is still being tried for the first time, so `invite` is worth sending.
    [[nodiscard]] bool settled() const;
    /// Whether any guest on the internet can join.
    [[nodiscard]] bool reachable() const;
    [[nodiscard]] Invite invite() const;
    /// Sentences for the host: what worked and, if nothing did, what to do.
    [[nodiscard]] std::vector<std::string> explain() const;
};

} // namespace mazewars::online
