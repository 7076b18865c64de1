// This machine's own addresses.
#pragma once

#include "mazewars/net/address.hpp"

#include <optional>
#include <string>
#include <vector>

namespace mazewars::net {

/// One address of a network interface that is up.
struct Interface {
    std::string name;
    Address address;
    /// The link's IPv4 subnet broadcast address, or IPv6 all-nodes multicast group.
    std::optional<Address> everyone;
};

/// A sort key for a machine's addresses, the best to share first: IPv4, IPv6, link-local, loopback.
[[nodiscard]] inline int address_rank(const Address& address) {
    return (address.is_loopback() ? 4 : 0) + (address.is_link_local() ? 2 : 0) +
           (address.is_v4() ? 0 : 1);
}

/// Sorted by `address_rank`.
[[nodiscard]] std::vector<Interface> list_interfaces();

/// The IPv4 address that the default route leaves from, if there is one. No packet is sent.
[[nodiscard]] std::optional<Address> default_route_source();

} // namespace mazewars::net
