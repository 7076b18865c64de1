// What both ends of a connection share. docs/transport.md describes the wire.
#pragma once

#include "mazewars/base/bytes.hpp"
#include "mazewars/base/time.hpp"

#include <cstdint>
#include <string>

namespace mazewars::net {

/// The version of the application protocol. Peers with different ids do not connect.
using ProtocolId = std::uint32_t;

/// Every path is taken to carry this much UDP payload: IPv4's 576 bytes, less the longest headers.
inline constexpr std::size_t base_datagram_bytes = 508;
/// The most that path MTU discovery tries. It crosses most tunnels and VPNs.
inline constexpr std::size_t max_datagram_bytes = 1200;
/// What IPv4 and UDP add to each datagram. Rates include it, since it is half of a small packet.
inline constexpr std::size_t ip_udp_header_bytes = 28;
inline constexpr std::size_t max_unreliable_bytes = std::size_t{16} * 1024;
inline constexpr std::size_t max_reliable_bytes = std::size_t{512} * 1024;
/// A peer that leaves more reliable bytes than this unacknowledged is closed with `Overflow`.
inline constexpr std::size_t max_backlog_bytes = std::size_t{2} * 1024 * 1024;
/// Longer close text is truncated.
inline constexpr std::size_t max_close_text_bytes = 400;

/// The idle timeout. It allows for an outage of 10 s and the round trip after it.
inline constexpr Duration idle_timeout = 12s;
/// How long a handshake is retried before it fails with `NoAnswer`.
inline constexpr Duration connect_timeout = 8s;

/// There is no ordering between reliable and unreliable messages.
enum class Delivery : std::uint8_t {
    /// Arrives once, in order.
    Reliable,
    /// Arrives at most once and whole, in any order.
    Unreliable,
};

enum class CloseCause : std::uint8_t {
    /// This end called `close`, which raises no event.
    Local,
    /// The peer called `close`: see `code` and `text`.
    Peer,
    /// Nothing was received for `idle_timeout`.
    TimedOut,
    /// One end overflowed a buffer, or sent a message over the size limit.
    Overflow,
    /// The peer sent an authentic packet that violates the protocol.
    Violation,
    // Only the end that called `connect` sees these.
    NoAnswer,
    VersionMismatch,
    /// The peer has all the connections that it allows.
    Full,
    /// The peer's key is not trusted. This end's identity was not sent to it.
    KeyChanged,
};

struct CloseReason {
    CloseCause cause = CloseCause::Local;
    /// Defined by the application, for `Local` and `Peer`.
    std::uint8_t code = 0;
    /// For `Local` and `Peer` what was given to `close`, made printable. For the other causes a
    /// sentence that a player can read.
    std::string text;

    bool operator==(const CloseReason&) const = default;
};

struct ConnectionStats {
    /// The smoothed RTT, excluding the peer's ack delay.
    Duration round_trip{};
    /// The mean deviation of the RTT.
    Duration jitter{};
    /// The fraction of the peer's recent packets that did not arrive, from 0 to 1.
    double loss = 0;
    /// Time since the last packet received, as of the last `flush`. Heartbeats come every 250 ms.
    Duration silence{};
    /// How long pings have gone unanswered, as of the last `flush`. If this grows and `silence`
    /// does not, the path is cut towards the peer alone.
    Duration unanswered{};
    /// Unreliable messages have used up the rate that the path can carry, as of the last `flush`.
    /// Skip those that a later one makes up for. Any that is sent all the same goes out at once.
    bool congested = false;
    /// The largest datagram that is sent now, as path MTU discovery has found it.
    std::size_t path_mtu = base_datagram_bytes;
    /// Reliable bytes that the peer has yet to acknowledge, and those before them. So all that is
    /// queued now has arrived once `acknowledged_bytes` reaches the present sum of the two.
    std::size_t backlog_bytes = 0;
    std::uint64_t acknowledged_bytes = 0;
    /// How much of the next reliable message has arrived, for showing progress.
    std::size_t incoming_bytes = 0;
    /// Totals of UDP payload since the handshake.
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
    std::uint64_t packets_sent = 0;
    std::uint64_t packets_received = 0;
    /// Packets from the peer's address that were forged, corrupt, replayed or another connection's.
    std::uint64_t packets_rejected = 0;
};

} // namespace mazewars::net
