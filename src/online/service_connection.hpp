// A host's or guest's connection to a rendezvous service, which is made again when it is lost. It
// shares the game's socket, so that the service sees the address that the NAT gives that socket.
#pragma once

#include "online/rendezvous_protocol.hpp"

namespace mazewars::online {

/// Stands for "through the relay": as the server's address on a guest, and as `Datagram::local` on
/// a host. It is from the prefix that IPv6 keeps for discarding, so it is nobody's.
inline constexpr net::Address relay_path{{1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}, 1};

class ServiceConnection {
public:
    /// Heartbeats come four times a second. A service that is silent this long may have restarted.
    static constexpr Duration patience = 3s;

    explicit ServiceConnection(const net::Identity& identity)
        : endpoint_(identity, {rendezvous_protocol, 0}) {}

    /// What its name resolved to. A failure keeps the addresses that it had.
    void set_addresses(const Result<std::vector<net::Address>>& found);

    /// Connects, unless it is connected or must wait after a failure. True if it has just begun to.
    bool dial(Instant now);
    void hang_up();
    /// Hangs up, and dials no more until it has other addresses.
    void forget();

    /// False if the datagram is not from the service.
    bool receive(const net::Datagram& datagram, Instant now);
    [[nodiscard]] std::vector<Bytes> poll_messages(Instant now);
    void send(const RendezvousMessage& message);
    [[nodiscard]] std::vector<net::Datagram> flush(Instant now) { return endpoint_.flush(now); }

    /// Connecting or connected.
    [[nodiscard]] bool in_use() const { return id_.has_value(); }
    /// Why it is of no help, as a clause such as "it does not answer". Empty if nothing is wrong.
    [[nodiscard]] std::string trouble() const;

private:
    void back_off(std::string trouble, Instant now);

    net::Endpoint endpoint_;
    std::vector<net::Address> addresses_;
    std::optional<net::ConnectionHandle> id_;
    Instant dialed_at_;
    Instant retry_at_;
    Duration backoff_{};
    bool name_unknown_ = false;
    /// Why the last connection ended. Any message clears it.
    std::string trouble_;
};

} // namespace mazewars::online
