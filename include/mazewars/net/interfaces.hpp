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
    /// Reaches every machine on the link: IPv4's subnet broadcast or IPv6's all-nodes group.
    std::optional<Address> everyone;
};

/// In the order in which to offer them to a friend: IPv4, IPv6, link-local, loopback.
[[nodiscard]] std::vector<Interface> list_interfaces();

} // namespace mazewars::net
