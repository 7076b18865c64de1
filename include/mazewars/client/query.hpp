#pragma once

#include "mazewars/base/time.hpp"
#include "mazewars/net/address.hpp"
#include "mazewars/protocol/status.hpp"

#include <functional>

namespace mazewars::client {

struct ServerReport {
    net::Address address;
    Duration ping{};
    protocol::Details details;
};

/// Asks a server who is playing, and waits until it has answered or `give_up` says so. That is
/// asked several times a second. For a list that must not wait, see `Discovery`.
Result<ServerReport> query_server(const net::HostPort& server,
                                  const std::function<bool()>& give_up);

} // namespace mazewars::client
