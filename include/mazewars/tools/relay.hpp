#pragma once

#include "mazewars/net/simulated_link.hpp"

namespace mazewars::tools {

struct RelayOptions {
    net::Address listen;
    net::Endpoint server;
    /// Of each direction.
    net::LinkConditions conditions;
    std::uint64_t seed = 0;
};

/// Carries datagrams between clients and one server over a simulated link, until interrupted.
Status relay(const RelayOptions& options);

} // namespace mazewars::tools
