// The datagrams that travel in the clear: the handshake and status queries. Each begins with "MZW"
// and its index in `PlainPacket`. A question is padded to the size of its largest answer.
#pragma once

#include "mazewars/net/identity.hpp"
#include "mazewars/net/status.hpp"
#include "net/crypto.hpp"
#include "net/wire.hpp"

namespace mazewars::net {

/// Of the handshake and of sealed packets. `Initial` and `Mismatch` stay as they are in every one.
inline constexpr std::uint8_t wire_version = 2;

/// Where packets, segments, fragments, pings and connection ids are counted from. It is just short
/// of the wrap of each, so that every connection meets at once what would otherwise take weeks.
inline constexpr std::uint64_t initial_sequence = (std::uint64_t{1} << 32) - 3;

/// How long a packet waited before it was answered, in tenths of a millisecond.
using AckDelay = std::uint16_t;

[[nodiscard]] constexpr AckDelay to_ack_delay(Duration waited) {
    return static_cast<AckDelay>(std::clamp<Duration::rep>(waited / 100us, 0, UINT16_MAX));
}

[[nodiscard]] constexpr Duration round_trip_of(Instant sent, Instant answered, AckDelay ack_delay) {
    return std::max(answered - sent - ack_delay * 100us, Duration::zero());
}

struct Initial {
    static constexpr std::size_t padded_bytes = 32;
    std::uint8_t version = wire_version;
    ProtocolId protocol = 0;
    /// Echoed in every answer, so that only someone on the path can forge one.
    std::uint64_t attempt = 0;
    auto fields() { return std::tie(version, protocol, attempt); }
};

struct Mismatch {
    std::uint64_t attempt = 0;
    auto fields() { return std::tie(attempt); }
};

/// The server keeps nothing: it knows its own cookie by the tag.
struct Cookie {
    std::uint64_t attempt = 0;
    std::uint32_t issued = 0;
    Tag tag{};
    auto fields() { return std::tie(attempt, issued, tag); }
};

struct ConnectRequest {
    static constexpr std::size_t padded_bytes = 144;
    Cookie cookie;
    CryptoKey offer{};
    auto fields() { return std::tuple_cat(cookie.fields(), std::tie(offer)); }
};

struct Accept {
    std::uint64_t attempt = 0;
    std::uint32_t connection_id = 0;
    CryptoKey offer{};
    PublicKey server;
    Signature signature{};
    auto fields() { return std::tie(attempt, connection_id, offer, server.bytes, signature); }
};

/// How every answer to a status query begins.
struct Echo {
    std::uint64_t token = 0;
    AckDelay ack_delay = 0;
    ProtocolId protocol = 0;
    std::uint64_t instance = 0;
    auto fields() { return std::tie(token, ack_delay, protocol, instance); }
};
inline constexpr std::size_t echo_bytes = 26;

struct AskSummary {
    static constexpr std::size_t padded_bytes = echo_bytes + max_summary_bytes;
    std::uint64_t token = 0;
    std::uint8_t search = 0;
    auto fields() { return std::tie(token, search); }
};

struct SummaryReply {
    Echo echo;
    ByteView tail;
    auto fields() { return echo.fields(); }
};

struct AskPage {
    static constexpr std::size_t padded_bytes = max_datagram_bytes;
    std::uint64_t token = 0;
    /// 0, or one that the server no longer has, asks for the present one.
    std::uint32_t revision = 0;
    std::uint8_t index = 0;
    auto fields() { return std::tie(token, revision, index); }
};

struct StatusPage {
    static constexpr std::size_t capacity = max_datagram_bytes - echo_bytes - 6;
    static constexpr std::size_t most = max_details_bytes / capacity + 1;
    Echo echo;
    std::uint32_t revision = 0;
    std::uint8_t index = 0;
    std::uint8_t count = 0;
    ByteView tail;
    auto fields() { return std::tuple_cat(echo.fields(), std::tie(revision, index, count)); }
};

using PlainPacket = std::variant<Initial, Mismatch, Cookie, ConnectRequest, Accept, AskSummary,
                                 SummaryReply, AskPage, StatusPage>;

[[nodiscard]] Bytes encode(const PlainPacket& packet);
/// Tails point into `datagram`. A question that lacks its padding is malformed.
[[nodiscard]] std::optional<PlainPacket> decode_plain(ByteView datagram);
[[nodiscard]] bool is_question(const PlainPacket& packet);

/// What `signer` signs with its lasting key: both offers and the server's key, so that a signature
/// is of no use in any other connection.
[[nodiscard]] Bytes transcript(Perspective signer, ProtocolId protocol,
                               const CryptoKey& client_offer, const Accept& accept);

/// A client's first reliable message. Being sealed, it shows onlookers no lasting key.
struct Proof {
    PublicKey client;
    Signature signature{};
    auto fields() { return std::tie(client.bytes, signature); }
};

[[nodiscard]] Bytes encode_proof(const Proof& proof);
[[nodiscard]] std::optional<Proof> decode_proof(ByteView message);

/// A sealed packet begins with a set bit and the low bits of its counter. The client's go on with
/// the connection id that the server gave the connection, as their address may change.
inline constexpr int counter_bits = 15;
inline constexpr std::uint16_t sealed_mark = 1U << counter_bits;

[[nodiscard]] constexpr std::size_t sealed_header_bytes(Perspective sender) {
    return sender == Perspective::Client ? 5 : 2;
}

[[nodiscard]] inline bool is_sealed(ByteView datagram, Perspective sender) {
    return datagram.size() > sealed_header_bytes(sender) + tag_bytes &&
           datagram.size() <= max_datagram_bytes && (datagram[0] << 8 & sealed_mark) != 0;
}

inline constexpr std::uint32_t max_connection_id = 0xff'ffff;

/// The connection id of a client's sealed packet.
[[nodiscard]] inline std::uint32_t connection_id_of(ByteView datagram) {
    return WireReader(datagram.subspan(1)).number<std::uint32_t>() & max_connection_id;
}

} // namespace mazewars::net
