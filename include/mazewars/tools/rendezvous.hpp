#pragma once

#include "mazewars/net/address.hpp"

namespace mazewars::tools {

/// Runs an `online::RendezvousService` on a socket until the program is interrupted.
Status run_rendezvous(const net::Address& listen);

} // namespace mazewars::tools
