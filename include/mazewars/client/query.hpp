#pragma once

#include "mazewars/base/time.hpp"
#include "mazewars/online/invite.hpp"
#include "mazewars/protocol/status.hpp"

#include <functional>

namespace mazewars::client {

struct ServerReport {
    /// The one that answered, or the invite if it was relayed.
    std::string address;
    Duration ping{};
    protocol::Details details;
};

/// Asks a server who is playing, and waits until it has answered or `give_up` says so. That is
/// asked several times a second. For a list that must not wait, see `Discovery`.
Result<ServerReport> query_server(const online::ServerAddress& server,
                                  const std::function<bool()>& give_up);

} // namespace mazewars::client
