#pragma once

#include "mazewars/net/arrival.hpp"
#include "mazewars/net/transport.hpp"
#include "mazewars/online/reachability.hpp"

#include <memory>

namespace mazewars::online {

/// Where other machines may find a socket that is bound to `bound`, the likeliest first.
[[nodiscard]] std::vector<net::Address> shareable_addresses(const net::Address& bound);

/// Makes a server reachable from the internet. It has a port mapped, and speaks to a rendezvous
/// service through the server's own socket: what that receives passes `unwrap`, and what it sends
/// passes `wrap`. Until `go_online` it touches nothing. Any thread may call it.
class InternetHost {
public:
    /// How often `wrap` must be called once online, even with nothing to send.
    static constexpr Duration timer_interval = 100ms;

    /// `bound` is the socket's address.
    InternetHost(const net::Identity& identity, net::ProtocolId protocol,
                 const net::Address& bound);
    /// Removes the mapping.
    ~InternetHost();
    InternetHost(const InternetHost&) = delete;
    InternetHost& operator=(const InternetHost&) = delete;

    /// It may be called again, with other options.
    void go_online(const OnlineOptions& options);
    /// Removes the mapping, which may take a second, and gives the datagrams that tell the service.
    [[nodiscard]] std::vector<net::Datagram> go_offline();
    /// What a public list shows of the game.
    void set_summary(Bytes summary);

    [[nodiscard]] bool online() const;
    /// It reads the machine's addresses afresh every few seconds, and asks the router once there is
    /// one. While it is offline, its invite is good on the local network alone.
    [[nodiscard]] Reachability status() const;

    /// Replaces the service's datagrams with those that it relayed, each from its guest's address.
    [[nodiscard]] std::vector<net::Arrival> unwrap(std::vector<net::Arrival> arrivals);
    /// Wraps the answers to those, and adds heartbeats and punches.
    [[nodiscard]] std::vector<net::Datagram> wrap(std::vector<net::Datagram> datagrams);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace mazewars::online
