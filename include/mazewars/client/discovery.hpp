#pragma once

#include "mazewars/client/server_list.hpp"
#include "mazewars/net/resolution.hpp"
#include "mazewars/net/udp_socket.hpp"

namespace mazewars::client {

/// A ServerList on the network. It never waits, and sends only while it is pumped.
class Discovery {
public:
    /// `ThisMachine` sends no broadcast.
    enum class Scope : std::uint8_t { ThisMachine, LocalNetwork };

    static Result<Discovery> open(Scope scope);

    /// The saved servers to poll. Those that were watched already keep their status, so this may be
    /// called each frame.
    void watch(const std::vector<net::HostPort>& servers);

    /// Call each frame while the list is shown.
    void pump();

    [[nodiscard]] Listing listing() const;

private:
    struct Name {
        /// Present while it is being looked up.
        std::optional<net::AsyncResolver> resolution;
        std::optional<Instant> failed;
    };

    Discovery(net::UdpSocket socket, Scope scope) : socket_(std::move(socket)), scope_(scope) {}

    void look_up_names(Instant now);

    net::UdpSocket socket_;
    Scope scope_;
    ServerList list_;
    std::map<net::HostPort, Name> names_;
    std::optional<Instant> surveyed_;
};

} // namespace mazewars::client
