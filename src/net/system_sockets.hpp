// The platform's socket headers, and conversions from its address types.
#pragma once

#include "mazewars/net/address.hpp"

#ifdef _WIN32
// clang-format off: winsock2.h must come first
#include <winsock2.h>
#include <ws2tcpip.h>
#include <iphlpapi.h>
// clang-format on
#else
#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#endif

#include <cstring>

namespace mazewars::net {

[[nodiscard]] inline Address address_of(const in_addr& ip, std::uint16_t port = 0) {
    std::array<std::uint8_t, 4> bytes{};
    std::memcpy(bytes.data(), &ip, bytes.size());
    return Address::v4(bytes, port);
}

[[nodiscard]] inline Address address_of(const in6_addr& ip, std::uint16_t port = 0) {
    Address address{.port = port};
    std::memcpy(address.ip.data(), &ip, address.ip.size());
    return address;
}

/// Nothing unless the family is IPv4 or IPv6.
[[nodiscard]] inline std::optional<Address> address_of(const sockaddr* system) {
    if (system != nullptr && system->sa_family == AF_INET) {
        sockaddr_in v4{};
        std::memcpy(&v4, system, sizeof v4);
        return address_of(v4.sin_addr, ntohs(v4.sin_port));
    }
    if (system != nullptr && system->sa_family == AF_INET6) {
        sockaddr_in6 v6{};
        std::memcpy(&v6, system, sizeof v6);
        Address address = address_of(v6.sin6_addr, ntohs(v6.sin6_port));
        address.scope = v6.sin6_scope_id;
        return address;
    }
    return std::nullopt;
}

} // namespace mazewars::net
