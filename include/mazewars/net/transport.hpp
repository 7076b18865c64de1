// What both ends of a connection share. docs/transport.md describes the wire.
#pragma once

#include "mazewars/base/bytes.hpp"
#include "mazewars/base/time.hpp"

#include <cstdint>
#include <string>

namespace mazewars::net {

/// Names the game's messages. Ends that differ do not connect.
using ProtocolId = std::uint32_t;

/// No datagram is larger, so that it crosses tunnels and VPNs whole.
inline constexpr std::size_t max_datagram_bytes = 1200;
/// The largest message that is sure to travel in one packet.
inline constexpr std::size_t max_unsplit_bytes = 1168;
inline constexpr std::size_t max_unreliable_bytes = std::size_t{16} * 1024;
inline constexpr std::size_t max_reliable_bytes = std::size_t{512} * 1024;
/// A peer that leaves more reliable bytes than this unacknowledged is closed with `Overflow`.
inline constexpr std::size_t max_backlog_bytes = std::size_t{2} * 1024 * 1024;
/// The text of a close is cut to this.
inline constexpr std::size_t max_close_text_bytes = 400;

/// Silence that ends a connection. An outage of 10 s, and the round trip after it, fit inside.
inline constexpr Duration silence_timeout = 12s;
/// How long a server is called before it counts as not answering.
inline constexpr Duration connect_timeout = 8s;

/// The two classes keep no order with each other.
enum class Delivery : std::uint8_t {
    /// Arrives once, in order.
    Reliable,
    /// Arrives at most once and whole, in any order.
    Unreliable,
};

struct Message {
    Bytes bytes;
    Delivery delivery = Delivery::Reliable;

    bool operator==(const Message&) const = default;
};

enum class CloseCause : std::uint8_t {
    /// This end called `close`.
    Local,
    /// The peer called `close`: see `code` and `text`.
    Peer,
    /// Nothing was heard for `silence_timeout`.
    TimedOut,
    /// One end outgrew a buffer, or sent a message over the limit.
    Overflow,
    /// The peer's packets were authentic but broke the transport's rules.
    Violation,
    // Only a Dialer ends in these ways.
    NoAnswer,
    OtherVersion,
    /// The Listener has all the connections that it allows.
    Full,
    /// The server proved another key than the expected one. It was told nothing of the client.
    KeyChanged,
};

struct CloseReason {
    CloseCause cause = CloseCause::Local;
    /// The game's own, for `Local` and `Peer`.
    std::uint8_t code = 0;
    /// For `Local` and `Peer` what was given to `close`, made printable. For the other causes a
    /// sentence that a player can read.
    std::string text;

    bool operator==(const CloseReason&) const = default;
};

struct ConnectionStats {
    /// Smoothed, less the time that the peer held the packet.
    Duration round_trip{};
    /// The mean deviation of the round trip.
    Duration jitter{};
    /// The share of the peer's recent packets that did not arrive, from 0 to 1.
    double loss = 0;
    /// Since the peer was last heard, as of the last `flush`. A live peer speaks every 250 ms.
    Duration silence{};
    /// Reliable bytes that the peer has yet to acknowledge.
    std::size_t backlog_bytes = 0;
    /// Totals of UDP payload since the handshake.
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
    std::uint64_t packets_sent = 0;
    std::uint64_t packets_received = 0;
    /// Packets that were forged, damaged or seen before.
    std::uint64_t packets_rejected = 0;
};

} // namespace mazewars::net
