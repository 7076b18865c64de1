#pragma once

#include "mazewars/base/bounded_queue.hpp"
#include "mazewars/net/packet_filter.hpp"
#include "mazewars/net/udp_socket.hpp"

#include <atomic>
#include <mutex>

namespace mazewars::server {

/// Carries datagrams from the read thread to the gameplay thread, so that no flood crowds out the
/// players: invalid packets are dropped, unconnected senders have a queue and a budget of their
/// own, and a rate limit stops any one sender from filling either queue.
class ReceiveQueue {
public:
    /// A handshake costs the gameplay thread about 0.15 ms.
    static constexpr std::size_t unconnected_per_tick = 64;
    /// What one address and port may send in a tenth of a second. A player sends 6, and about 50
    /// when uploading a maze; a query of a full server takes up to 29.
    static constexpr int connected_rate_limit = 128;
    static constexpr int unconnected_rate_limit = 32;

    explicit ReceiveQueue(const net::PacketFilter& packet_filter);

    /// For the read thread and the gateway's. False if the datagram was dropped.
    bool offer(net::Arrival arrival);
    /// For the gameplay thread: all that players sent, then a tick's budget of the rest.
    [[nodiscard]] std::vector<net::Arrival> take();

    [[nodiscard]] std::uint64_t dropped() const { return dropped_; }

private:
    [[nodiscard]] bool within_rate_limit(const net::Arrival& arrival, net::PacketClass sender);

    net::PacketFilter filter_;
    BoundedQueue<net::Arrival> connected_{4096};
    BoundedQueue<net::Arrival> unconnected_{8 * unconnected_per_tick};
    std::atomic<std::uint64_t> dropped_ = 0;

    std::mutex window_mutex_;
    /// Datagrams in this window, by a hash of their sender: no memory is spent on any one address.
    std::array<std::array<std::uint8_t, 4096>, 2> counts_{};
    Instant window_start_;
    std::uint64_t salt_;
};

} // namespace mazewars::server
