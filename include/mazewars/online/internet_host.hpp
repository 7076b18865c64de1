#pragma once

#include "mazewars/net/transport.hpp"
#include "mazewars/online/reachability.hpp"

#include <memory>

namespace mazewars::online {

/// Makes a server reachable from the internet. It has a port mapped, and speaks to a rendezvous
/// service through the server's own socket: what that receives passes `unwrap`, and what it sends
/// passes `wrap`. Until `go_online` it touches nothing. Any thread may call it, and none waits.
class InternetHost {
public:
    /// How often `wrap` must be called once online, even with nothing to send.
    static constexpr Duration timer_interval = 100ms;

    InternetHost(const net::Identity& identity, net::ProtocolId protocol, std::uint16_t port);
    /// Removes the mapping.
    ~InternetHost();
    InternetHost(const InternetHost&) = delete;
    InternetHost& operator=(const InternetHost&) = delete;

    /// `addresses` are the server's own. It may be called again, with other options.
    void go_online(const OnlineOptions& options, std::vector<net::Address> addresses);
    /// Leaves the service. The next `wrap` tells it.
    void hang_up();
    /// What a public list shows of the game.
    void set_summary(Bytes summary);

    [[nodiscard]] const GameId& game() const;
    [[nodiscard]] bool online() const;
    /// Nothing before `go_online`.
    [[nodiscard]] std::optional<Reachability> status() const;

    /// Replaces the service's datagrams with those that it relayed, each from its guest's address.
    [[nodiscard]] std::vector<net::Arrival> unwrap(std::vector<net::Arrival> arrivals);
    /// Wraps the answers to those, and adds heartbeats and punches.
    [[nodiscard]] std::vector<net::Datagram> wrap(std::vector<net::Datagram> datagrams);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace mazewars::online
