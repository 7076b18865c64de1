// Addresses as people type them.
#pragma once

#include "mazewars/net/address.hpp"

namespace mazewars::net {

inline constexpr std::uint16_t default_port = 34254;

/// A server as a person names it: the host is a name or an IP address, with no brackets.
struct HostPort {
    std::string host;
    std::uint16_t port = default_port;

    auto operator<=>(const HostPort&) const = default;
};

/// Reads `host`, `host:port`, an IPv6 address, `[v6]` or `[v6]:port`, with spaces around the parts.
Result<HostPort> parse_host_port(std::string_view text, std::uint16_t usual_port = default_port);
/// `host:port` or `[v6]:port`, which `parse_host_port` reads back.
[[nodiscard]] std::string to_string(const HostPort& name);
[[nodiscard]] HostPort host_port_of(const Address& address);

} // namespace mazewars::net
