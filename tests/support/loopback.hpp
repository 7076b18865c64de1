// Real servers and clients on this machine's loopback, for the few tests that need threads.
#pragma once

#include "mazewars/client/link.hpp"
#include "mazewars/server/hosting.hpp"
#include "support/eventually.hpp"

namespace mazewars::test {

inline server::HostingOptions on_loopback() {
    return {.listen = net::Address::loopback(0), .discovery = false};
}

inline server::Hosting host(const server::HostingOptions& options) {
    return *server::Hosting::start(options, net::Identity({}));
}

inline bool pump_until(client::Link& link, client::Stage stage) {
    return eventually([&] {
        link.pump();
        return link.stage() == stage;
    });
}

} // namespace mazewars::test
