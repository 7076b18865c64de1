#pragma once

#include "mazewars/online/port_mapper.hpp"
#include "online/nat_gateway.hpp"

#include <functional>
#include <vector>

namespace mazewars::online {

/// What to ask of a router, and when. It has no thread or clock, and does I/O only through
/// gateways.
class PortLease {
public:
    using Finder = std::function<std::unique_ptr<NatGateway>()>;

    /// How long a mapping outlives a program that crashed.
    static constexpr std::chrono::seconds lifetime = 10min;
    /// Renewing so often is also what finds that the router has restarted or changed its address.
    static constexpr Duration renewal_interval = 30s;
    static constexpr Duration first_retry = 5s;
    static constexpr Duration longest_retry = 60s;
    static constexpr int max_ports_tried = 16;

    /// The protocols are tried in the order of `finders`.
    PortLease(std::uint16_t port, std::vector<Finder> finders);

    /// Makes or renews the mapping, and says how soon to call again.
    Duration refresh();
    /// Removes the mapping, if there is one.
    void release();

    [[nodiscard]] const PortMapping& status() const { return status_; }

private:
    using State = PortMapping::State;

    [[nodiscard]] PortMapping ask(NatGateway& gateway);
    [[nodiscard]] PortMapping search();

    std::uint16_t port_;
    /// The last one granted, which is asked for again so that invites stay good.
    std::uint16_t outer_port_;
    std::vector<Finder> finders_;
    /// The gateway that holds the mapping.
    std::unique_ptr<NatGateway> gateway_;
    PortMapping status_;
    Duration renewal_ = renewal_interval;
    Duration retry_ = first_retry;
};

} // namespace mazewars::online
