// What the targets that play one end of a connection share.
#pragma once

#include "fuzz/targets.hpp"
#include "mazewars/net/endpoint.hpp"

namespace mazewars::fuzz {

inline constexpr net::Address peer = net::Address::v4({192, 0, 2, 1}, 1);
inline constexpr Instant start{1h};

inline const net::Identity& identity() {
    static const net::Identity only({});
    return only;
}

/// The low bit of a piece's mode is its delivery, and the rest the time that passes after it.
inline net::Delivery delivery_of(const Piece& piece) {
    return piece.mode % 2 == 0 ? net::Delivery::Reliable : net::Delivery::Unreliable;
}

inline Duration wait_after(const Piece& piece) {
    return (1 + piece.mode / 2) * 33ms;
}

template <typename Receiver>
void deliver(const std::vector<net::Datagram>& datagrams, Receiver& receiver, Instant now) {
    for (const net::Datagram& datagram : datagrams) {
        receiver.receive({peer, datagram.bytes}, now);
    }
}

} // namespace mazewars::fuzz
