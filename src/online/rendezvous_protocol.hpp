// What hosts and guests say to a rendezvous service, each over a `net::Endpoint` connection. A
// message is its index in `RendezvousMessage` and its fields. All are reliable but `Relayed`.
#pragma once

#include "mazewars/net/endpoint.hpp"
#include "mazewars/net/wire.hpp"
#include "mazewars/online/invite.hpp"

namespace mazewars::online {

inline constexpr net::ProtocolId rendezvous_protocol = 0x52'56'00'01;

/// From a host, and again when anything in it changes. The game's fingerprint is that of the key
/// that the host proved in the handshake, so nobody can register another's.
struct Register {
    std::uint16_t port = 0;
    /// The port that the host's router forwards, or 0.
    std::uint16_t mapped_port = 0;
    net::ProtocolId protocol = 0;
    /// What the public list shows. Empty for a game that is not in it.
    ByteView tail;
    auto fields() { return std::tie(port, mapped_port, protocol); }
};

struct Registered {
    static auto fields() { return std::tuple(); }
};

/// From a guest, and again if its router comes to forward a port.
struct Lookup {
    GameId game;
    std::uint16_t mapped_port = 0;
    auto fields() { return std::tie(game.fingerprint, game.port, mapped_port); }
};

/// To both ends: where the other is. The address is the one that the service has validated, never
/// one that was claimed.
struct Introduction {
    /// Which of the host's guests this is. A slot is used again once its guest has left.
    std::uint8_t slot = 0;
    net::Address peer;
    std::uint16_t mapped_port = 0;
    /// What the host's punches carry.
    std::array<std::uint8_t, 8> token{};
    auto fields() { return std::tie(slot, peer.ip, peer.port, mapped_port, token); }

    [[nodiscard]] std::vector<net::Address> candidates() const {
        return mapped_port == 0 || mapped_port == peer.port
                   ? std::vector{peer}
                   : std::vector{peer, peer.with_port(mapped_port)};
    }
};

/// One datagram of the game, which is encrypted from end to end. A guest's `slot` is ignored.
struct Relayed {
    std::uint8_t slot = 0;
    ByteView tail;
    auto fields() { return std::tie(slot); }
};

struct ListGames {
    static auto fields() { return std::tuple(); }
};

struct GameListed {
    GameId game;
    net::ProtocolId protocol = 0;
    ByteView tail;
    auto fields() { return std::tie(game.fingerprint, game.port, protocol); }
};

struct ListEnded {
    static auto fields() { return std::tuple(); }
};

using RendezvousMessage = std::variant<Register, Registered, Lookup, Introduction, Relayed,
                                       ListGames, GameListed, ListEnded>;

inline void send(net::Endpoint& endpoint, net::ConnectionHandle to,
                 const RendezvousMessage& message) {
    Bytes bytes;
    net::WireWriter(bytes).put_record(message);
    const bool relayed = std::holds_alternative<Relayed>(message);
    endpoint.send(to, relayed ? net::Delivery::Unreliable : net::Delivery::Reliable, bytes);
}

/// Nothing if it is malformed, or its tail is longer than a datagram. A tail points into `bytes`.
[[nodiscard]] inline std::optional<RendezvousMessage> decode_rendezvous(ByteView bytes) {
    net::WireReader reader(bytes);
    const auto kind = reader.number<std::uint8_t>();
    const auto message = reader.record<RendezvousMessage>(
        kind, [&] { return reader.take(std::min(reader.left(), net::max_datagram_bytes)); });
    return reader.left() == 0 ? message : std::nullopt;
}

/// What a host sends straight to a guest, to open a hole in its own NAT. If it arrives, its source
/// is an address of the host's that works.
[[nodiscard]] inline Bytes punch_for(const Introduction& introduction) {
    Bytes bytes{'M', 'Z', 'P'};
    net::WireWriter(bytes).put(introduction.token);
    return bytes;
}

} // namespace mazewars::online
