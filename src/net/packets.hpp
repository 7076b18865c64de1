// The datagrams that travel in the clear: the handshake and status queries. Each begins with "MZW"
// and its index in `Plain`. A question is padded to the size of its largest answer.
#pragma once

#include "mazewars/net/identity.hpp"
#include "mazewars/net/status.hpp"
#include "net/crypto.hpp"
#include "net/wire.hpp"

namespace mazewars::net {

/// Of the handshake and of sealed packets. `Hello` and `Mismatch` stay as they are in every one.
inline constexpr std::uint8_t wire_version = 1;

/// How long a packet waited before it was answered, in tenths of a millisecond.
using Held = std::uint16_t;

[[nodiscard]] constexpr Held to_held(Duration waited) {
    return static_cast<Held>(std::clamp<Duration::rep>(waited / 100us, 0, UINT16_MAX));
}

[[nodiscard]] constexpr Duration round_trip_of(Instant sent, Instant answered, Held held) {
    return std::max(answered - sent - held * 100us, Duration::zero());
}

struct Hello {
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

struct Request {
    static constexpr std::size_t padded_bytes = 144;
    Cookie cookie;
    Key offer{};
    auto fields() { return std::tuple_cat(cookie.fields(), std::tie(offer)); }
};

struct Accept {
    std::uint64_t attempt = 0;
    std::uint32_t label = 0;
    Key offer{};
    PublicKey server;
    Signature signature{};
    auto fields() { return std::tie(attempt, label, offer, server.bytes, signature); }
};

/// How every answer to a status query begins.
struct Echo {
    std::uint64_t token = 0;
    Held held = 0;
    ProtocolId protocol = 0;
    std::uint64_t instance = 0;
    auto fields() { return std::tie(token, held, protocol, instance); }
};
inline constexpr std::size_t echo_bytes = 26;

struct AskSummary {
    static constexpr std::size_t padded_bytes = echo_bytes + max_summary_bytes;
    std::uint64_t token = 0;
    std::uint8_t search = 0;
    auto fields() { return std::tie(token, search); }
};

struct Summary {
    Echo echo;
    ByteView tail;
    auto fields() { return echo.fields(); }
};

struct AskPage {
    static constexpr std::size_t padded_bytes = max_datagram_bytes;
    std::uint64_t token = 0;
    /// 0, or one that the server no longer has, asks for the present one.
    std::uint32_t edition = 0;
    std::uint8_t index = 0;
    auto fields() { return std::tie(token, edition, index); }
};

struct Page {
    static constexpr std::size_t capacity = max_datagram_bytes - echo_bytes - 6;
    static constexpr std::size_t most = max_details_bytes / capacity + 1;
    Echo echo;
    std::uint32_t edition = 0;
    std::uint8_t index = 0;
    std::uint8_t count = 0;
    ByteView tail;
    auto fields() { return std::tuple_cat(echo.fields(), std::tie(edition, index, count)); }
};

using Plain =
    std::variant<Hello, Mismatch, Cookie, Request, Accept, AskSummary, Summary, AskPage, Page>;

[[nodiscard]] Bytes encode(const Plain& packet);
/// Tails point into `datagram`. A question that lacks its padding is malformed.
[[nodiscard]] std::optional<Plain> decode_plain(ByteView datagram);
[[nodiscard]] bool is_question(const Plain& packet);

/// What `signer` signs with its lasting key: both offers and the server's key, so that a signature
/// is of no use in any other connection.
[[nodiscard]] Bytes transcript(Side signer, ProtocolId protocol, const Key& client_offer,
                               const Accept& accept);

/// A client's first reliable message. Being sealed, it shows onlookers no lasting key.
struct Proof {
    PublicKey client;
    Signature signature{};
    auto fields() { return std::tie(client.bytes, signature); }
};

[[nodiscard]] Bytes encode_proof(const Proof& proof);
[[nodiscard]] std::optional<Proof> decode_proof(ByteView message);

/// A sealed packet begins with a set bit and the low bits of its counter. The client's go on with
/// the label that the server gave the connection, as their address may change.
inline constexpr int counter_bits = 15;
inline constexpr std::uint16_t sealed_mark = 1U << counter_bits;

[[nodiscard]] constexpr std::size_t sealed_header_bytes(Side sender) {
    return sender == Side::Client ? 5 : 2;
}

[[nodiscard]] inline bool is_sealed(ByteView datagram, Side sender) {
    return datagram.size() > sealed_header_bytes(sender) + tag_bytes &&
           datagram.size() <= max_datagram_bytes && (datagram[0] << 8 & sealed_mark) != 0;
}

inline constexpr std::uint32_t max_label = 0xff'ffff;

/// The label of a client's sealed packet.
[[nodiscard]] inline std::uint32_t label_of(ByteView datagram) {
    return WireReader(datagram.subspan(1)).number<std::uint32_t>() & max_label;
}

} // namespace mazewars::net
