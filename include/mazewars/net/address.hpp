// Addresses and datagrams.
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

/// An IP address and a UDP port. The default, `[::]:0`, stands for any address.
struct Address {
    /// IPv4 is stored IPv4-mapped (`::ffff:a.b.c.d`), so a peer compares equal on any socket.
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
/// Parses a numeric IPv4 or IPv6 address, with port 0. Nothing for a host name.
[[nodiscard]] std::optional<Address> parse_ip(std::string_view text);

/// The prefix that one subscriber controls, for bans and limits: an IPv4 address or an IPv6 /64,
/// with no port.
[[nodiscard]] Address source_prefix_of(const Address& address);

struct Datagram {
    /// The remote address: the source when received, the destination when sent.
    Address address;
    Bytes bytes;
    /// The local address that it arrived at, or must be sent from. On a multihomed host, a reply
    /// from another address would not pass the peer's firewall. The default lets the system choose.
    Address local{};
};

} // namespace mazewars::net
