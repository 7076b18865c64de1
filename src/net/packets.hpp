// Packet formats: the plaintext packets of the handshake and of status queries, and the header of
// sealed (AEAD-encrypted) ones. A plaintext packet starts with "MZW" and its index in
// `PlaintextPacket`. For anti-amplification, each request is padded to the size of its largest
// reply.
#pragma once

#include "mazewars/net/identity.hpp"
#include "mazewars/net/status.hpp"
#include "mazewars/net/wire.hpp"
#include "net/crypto.hpp"

namespace mazewars::net {

/// The version of the handshake and of sealed packets. `Initial` and `VersionMismatch` must keep
/// their layout in every version, so that any two versions can detect a mismatch.
inline constexpr std::uint8_t wire_version = 4;

/// The first number of packets, segments, fragment groups, pings and connection id serials. It is
/// just short of where each wraps on the wire, so wraparound is exercised at once, not after weeks.
inline constexpr std::uint64_t initial_sequence = (std::uint64_t{1} << 32) - 3;

/// How long the peer held a packet before replying, in units of 0.1 ms. RTT samples exclude it.
using AckDelay = std::uint16_t;

[[nodiscard]] constexpr AckDelay to_ack_delay(Duration waited) {
    return static_cast<AckDelay>(std::clamp<Duration::rep>(waited / 100us, 0, UINT16_MAX));
}

[[nodiscard]] constexpr Duration rtt_sample(Instant sent, Instant answered, AckDelay ack_delay) {
    return std::max(answered - sent - ack_delay * 100us, Duration::zero());
}

struct Initial {
    static constexpr std::size_t padded_bytes = 32;
    std::uint8_t version = wire_version;
    ProtocolId protocol = 0;
    /// Random, and echoed in every reply, so that an off-path attacker cannot forge one.
    std::uint64_t attempt = 0;
    auto fields() { return std::tie(version, protocol, attempt); }
};

struct VersionMismatch {
    std::uint64_t attempt = 0;
    auto fields() { return std::tie(attempt); }
};

/// A stateless cookie: the server verifies `tag` and stores nothing. See `CookieIssuer`.
struct Cookie {
    std::uint64_t attempt = 0;
    std::uint32_t issued = 0;
    Tag tag{};
    auto fields() { return std::tie(attempt, issued, tag); }
};

struct ConnectRequest {
    static constexpr std::size_t padded_bytes = 144;
    Cookie cookie;
    CryptoKey ephemeral_key{};
    auto fields() { return std::tuple_cat(cookie.fields(), std::tie(ephemeral_key)); }
};

struct Accept {
    std::uint64_t attempt = 0;
    std::uint32_t connection_id = 0;
    CryptoKey ephemeral_key{};
    PublicKey server;
    Signature signature{};
    auto fields() {
        return std::tie(attempt, connection_id, ephemeral_key, server.bytes, signature);
    }
};

/// The header of every status reply. It echoes the request's token.
struct StatusHeader {
    std::uint64_t token = 0;
    AckDelay ack_delay = 0;
    ProtocolId protocol = 0;
    std::uint64_t instance = 0;
    auto fields() { return std::tie(token, ack_delay, protocol, instance); }
};
/// Includes the 4 bytes of magic and packet type.
inline constexpr std::size_t status_header_bytes = 26;

struct SummaryRequest {
    static constexpr std::size_t padded_bytes = status_header_bytes + max_summary_bytes;
    std::uint64_t token = 0;
    std::uint8_t search = 0;
    auto fields() { return std::tie(token, search); }
};

struct SummaryReply {
    StatusHeader header;
    ByteView tail;
    auto fields() { return header.fields(); }
};

struct PageRequest {
    static constexpr std::size_t padded_bytes = base_datagram_bytes;
    std::uint64_t token = 0;
    /// 0, or a revision that the server no longer has, selects the latest.
    std::uint32_t revision = 0;
    std::uint8_t index = 0;
    auto fields() { return std::tie(token, revision, index); }
};

struct StatusPage {
    static constexpr std::size_t capacity = base_datagram_bytes - status_header_bytes - 6;
    static constexpr std::size_t max_count = max_details_bytes / capacity + 1;
    StatusHeader header;
    std::uint32_t revision = 0;
    std::uint8_t index = 0;
    std::uint8_t count = 0;
    ByteView tail;
    auto fields() { return std::tuple_cat(header.fields(), std::tie(revision, index, count)); }
};

using PlaintextPacket = std::variant<Initial, VersionMismatch, Cookie, ConnectRequest, Accept,
                                     SummaryRequest, SummaryReply, PageRequest, StatusPage>;

[[nodiscard]] Bytes encode(const PlaintextPacket& packet);
/// Nothing if malformed, which includes a request without its padding. Tails point into `datagram`.
[[nodiscard]] std::optional<PlaintextPacket> decode_plain(ByteView datagram);
[[nodiscard]] bool is_request(const PlaintextPacket& packet);

/// The handshake transcript that `signer` signs with its identity key. It covers both ephemeral
/// keys and the server's identity, so a signature cannot be replayed in another connection.
[[nodiscard]] Bytes transcript(Perspective signer, ProtocolId protocol,
                               const CryptoKey& client_ephemeral_key, const Accept& accept);

/// A client's first reliable message. It is encrypted, so eavesdroppers never see its identity.
struct ClientAuth {
    PublicKey client;
    Signature signature{};
    auto fields() { return std::tie(client.bytes, signature); }
};

[[nodiscard]] Bytes encode_client_auth(const ClientAuth& proof);
[[nodiscard]] std::optional<ClientAuth> decode_client_auth(ByteView message);

/// A sealed packet's header is one set bit and the low 15 bits of the packet counter. A client adds
/// its 24-bit connection id, by which the server finds the connection even if the address changes.
inline constexpr int counter_bits = 15;
inline constexpr std::uint16_t sealed_flag = 1U << counter_bits;

[[nodiscard]] constexpr std::size_t sealed_header_bytes(Perspective sender) {
    return sender == Perspective::Client ? 5 : 2;
}

[[nodiscard]] inline bool is_sealed(ByteView datagram, Perspective sender) {
    return datagram.size() > sealed_header_bytes(sender) + tag_bytes &&
           datagram.size() <= max_datagram_bytes && (datagram[0] << 8 & sealed_flag) != 0;
}

inline constexpr std::uint32_t max_connection_id = 0xff'ffff;

/// The connection id of a client's sealed packet.
[[nodiscard]] inline std::uint32_t connection_id_of(ByteView datagram) {
    return WireReader(datagram.subspan(1)).number<std::uint32_t>() & max_connection_id;
}

} // namespace mazewars::net
