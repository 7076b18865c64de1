// An `Endpoint` with a UDP socket and the real clock: all that most programs need.
#pragma once

#include "mazewars/net/endpoint.hpp"

namespace mazewars::net {

class UdpSocket;

/// It starts no thread, so call `service` often: a peer gives up after `idle_timeout`.
class UdpEndpoint : private Endpoint {
public:
    /// `{.port = N}` listens on every address, IPv4 and IPv6, and port 0 takes any that is free.
    static Result<UdpEndpoint> open(const Address& local, const EndpointConfig& config,
                                    const Identity& identity = Identity::generate());
    /// Closes every connection, with code 0. Reliable messages that are unacknowledged may be lost.
    ~UdpEndpoint();
    UdpEndpoint(UdpEndpoint&&) noexcept;
    /// Closes its own connections first, as the destructor does.
    UdpEndpoint& operator=(UdpEndpoint&& other) noexcept;

    [[nodiscard]] Address local_address() const;

    /// Connects to `host:port` or `[v6]:port`. It blocks while a name is looked up, for at most
    /// `connect_timeout`.
    Result<ConnectionHandle> connect(std::string_view host_and_port, KeyCheck trusts = {});

    /// Sends what is queued, then waits until a datagram arrives, a connection ends or `timeout`
    /// passes. The events may be none: what arrived may have been an ack that makes `can_send`
    /// true.
    [[nodiscard]] std::vector<Event> service(Duration timeout);
    /// Sends what is queued now, instead of at the next `service`.
    void flush();

    using Endpoint::address;
    using Endpoint::can_send;
    using Endpoint::close;
    using Endpoint::connect;
    using Endpoint::dropped;
    using Endpoint::idle;
    using Endpoint::send;
    using Endpoint::shut_down;
    using Endpoint::stats;

private:
    UdpEndpoint(const Identity& identity, const EndpointConfig& config, UdpSocket socket);

    std::unique_ptr<UdpSocket> socket_;
};

} // namespace mazewars::net
