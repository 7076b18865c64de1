// What the gateway believes of a request's headers.
#pragma once

#include "mazewars/net/address.hpp"

namespace mazewars::gateway {

/// Whether the page that opens a WebSocket came from the host that it now calls. Without this any
/// site could use its visitors' browsers to reach a game on their own network. A request with no
/// Origin is not a browser's, and passes: a program could claim whichever it liked.
[[nodiscard]] bool same_origin(std::string_view origin, std::string_view host);

/// The address under which a guest counts, with the port of `peer`. X-Forwarded-For is believed
/// only from a proxy on loopback, and only its last entry, which that proxy wrote. Nothing if that
/// entry is not an address.
[[nodiscard]] std::optional<net::Address> guest_address(const net::Address& peer,
                                                        std::string_view forwarded_for);

} // namespace mazewars::gateway
