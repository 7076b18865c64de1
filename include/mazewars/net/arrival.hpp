#pragma once

#include "mazewars/base/time.hpp"
#include "mazewars/net/address.hpp"

namespace mazewars::net {

struct Arrival {
    Datagram datagram;
    /// The kernel's receive timestamp or, where there is none, when the datagram was read.
    Instant at;
};

} // namespace mazewars::net
