#pragma once

#include "mazewars/net/simulated_link.hpp"
#include "mazewars/online/invite.hpp"

namespace mazewars::tools {

/// Times at which the link fails. Each lasts as long as it says, which may be zero.
struct RelayFaults {
    /// Both directions hold what is sent, and then deliver it.
    Duration stall{};
    /// All is lost towards the server, or towards the clients.
    Duration cut_up{};
    Duration cut_down{};
    /// They begin this long after the first datagram, and again at this interval unless it is zero.
    Duration after{};
    Duration every{};
};

struct RelayOptions {
    net::Address listen;
    online::ServerAddress server;
    /// Of each direction, which all clients share.
    net::LinkConditions conditions;
    RelayFaults faults;
    std::uint64_t seed = 0;
};

/// Carries datagrams between clients and one server over a simulated link, until interrupted.
Status relay(const RelayOptions& options);

} // namespace mazewars::tools
