#pragma once

#include "mazewars/base/bytes.hpp"

#include <array>

namespace mazewars::net {

/// `Unconnected` is a handshake or status request, and `Connected` is a sealed packet
/// with a plausible connection id.
enum class PacketClass : std::uint8_t { Invalid, Unconnected, Connected };

/// A stateless filter for an endpoint that only accepts connections. It classifies datagrams before
/// they are queued, without decrypting them. It is immutable, so the socket's thread may hold a
/// copy. One forged id in 4,096 passes as `Connected`.
class PacketFilter {
public:
    using Secret = std::array<std::uint8_t, 16>;

    explicit PacketFilter(const Secret& secret) : secret_(secret) {}

    [[nodiscard]] PacketClass classify(ByteView datagram) const;

private:
    Secret secret_;
};

} // namespace mazewars::net
