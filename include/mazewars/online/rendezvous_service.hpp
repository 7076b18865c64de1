// The rendezvous service: it introduces guests to hosts, relays between them, and lists the games
// that ask for it. It does no I/O, and keeps nothing that outlasts a connection.
//
// It sends only on connections, whose handshake has validated the address, so it cannot be aimed at
// a third party. What it relays is encrypted between the guest and the host.
#pragma once

#include "mazewars/net/address.hpp"
#include "mazewars/net/identity.hpp"

#include <memory>
#include <vector>

namespace mazewars::online {

class RendezvousService {
public:
    static constexpr std::size_t max_connections = 1024;
    /// From one `net::source_prefix_of`: room for a class behind one router. Loopback is exempt.
    static constexpr int max_connections_per_address = 64;
    /// From one such address too, after a burst that lets all of those in at once.
    static constexpr int handshake_packets_per_second = 50;
    static constexpr std::size_t max_guests_per_game = 160;
    static constexpr std::size_t max_listed_games = 256;
    /// For each guest, in each direction, with a burst of two seconds' worth. More is dropped.
    static constexpr int relay_bytes_per_second = 125'000;
    /// A connection that is not a host's is closed when it has said nothing for this long.
    static constexpr Duration guest_idle_timeout = 30s;

    struct Load {
        std::size_t games = 0;
        std::size_t guests = 0;
        /// Totals.
        std::uint64_t relayed = 0;
        std::uint64_t over_rate = 0;
    };

    explicit RendezvousService(const net::Identity& identity);
    ~RendezvousService();
    RendezvousService(RendezvousService&&) noexcept;
    RendezvousService& operator=(RendezvousService&&) noexcept;

    void receive(const net::Datagram& datagram, Instant arrived);
    /// Acts on what has arrived, and gives what is to be sent. Call it at least every 50 ms.
    [[nodiscard]] std::vector<net::Datagram> update(Instant now);
    /// The next `update` tells everyone, so that they need not wait to notice.
    void shut_down();

    /// `update` has nothing to do until a `receive`.
    [[nodiscard]] bool idle() const;
    [[nodiscard]] Load load() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace mazewars::online
