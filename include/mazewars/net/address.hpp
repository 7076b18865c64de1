#pragma once

#include "mazewars/base/bytes.hpp"
#include "mazewars/base/result.hpp"
#include "mazewars/base/time.hpp"

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mazewars::net {

inline constexpr std::uint16_t default_port = 34254;

/// An IP address and a UDP port. The default, `[::]:0`, stands for any address.
struct Address {
    /// IPv4 is held as `::ffff:a.b.c.d`, so that a peer has one value whichever socket saw it.
    std::array<std::uint8_t, 16> ip{};
    std::uint16_t port = 0;
    /// The interface of a link-local IPv6 address, else 0.
    std::uint32_t scope = 0;

    [[nodiscard]] static constexpr Address v4(std::array<std::uint8_t, 4> ip, std::uint16_t port) {
        return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, ip[0], ip[1], ip[2], ip[3]}, port};
    }
    [[nodiscard]] static constexpr Address loopback(std::uint16_t port) {
        return v4({127, 0, 0, 1}, port);
    }

    [[nodiscard]] constexpr Address with_port(std::uint16_t other) const {
        return {ip, other, scope};
    }

    [[nodiscard]] bool is_v4() const;
    /// `::` or `0.0.0.0`.
    [[nodiscard]] bool is_any() const;
    [[nodiscard]] bool is_loopback() const;
    [[nodiscard]] bool is_link_local() const;

    auto operator<=>(const Address&) const = default;
};

/// `192.0.2.1:34254` or `[2001:db8::1]:34254`.
[[nodiscard]] std::string to_string(const Address& address);
/// `192.0.2.1` or `2001:db8::1`.
[[nodiscard]] std::string ip_text(const Address& address);
/// An IPv4 or IPv6 address in digits, with port 0. Nothing for a host name.
[[nodiscard]] std::optional<Address> parse_ip(std::string_view text);

/// Ranks the addresses of one machine for giving to a friend: IPv4, IPv6, link-local, loopback.
[[nodiscard]] int awkwardness(const Address& address);

/// What one household controls, for bans and limits: an IPv4 address or an IPv6 /64, with no port.
[[nodiscard]] Address household_of(const Address& address);

/// A server as a person names it: the host is a name or an IP address, with no brackets.
struct Endpoint {
    std::string host;
    std::uint16_t port = default_port;

    auto operator<=>(const Endpoint&) const = default;
};

/// Reads `host`, `host:port`, an IPv6 address, `[v6]` or `[v6]:port`, with spaces around the parts.
Result<Endpoint> parse_endpoint(std::string_view text, std::uint16_t usual_port = default_port);
/// `host:port` or `[v6]:port`, which `parse_endpoint` reads back.
[[nodiscard]] std::string to_string(const Endpoint& endpoint);
[[nodiscard]] Endpoint endpoint_of(const Address& address);

struct Datagram {
    /// The peer: where it came from, or where it goes.
    Address address;
    Bytes bytes;
    /// Which of this machine's addresses it came to, or must leave from. A reply sent from another
    /// would not pass the peer's firewall. The default leaves the choice to the system.
    Address local;
};

struct Arrival {
    Datagram datagram;
    /// When it reached this machine; where the system does not tell, when it was read.
    Instant at;
};

} // namespace mazewars::net
