#include "online/port_lease.hpp"

#include <algorithm>
#include <utility>

namespace mazewars::online {

PortLease::PortLease(std::uint16_t port, std::vector<Finder> finders)
    : port_(port), outer_port_(port), finders_(std::move(finders)) {}

Duration PortLease::refresh() {
    if (gateway_) {
        status_ = ask(*gateway_);
        if (status_.state != State::Mapped) {
            release();
        }
    }
    if (!gateway_) {
        status_ = search();
    }
    if (status_.state == State::Mapped) {
        retry_ = first_retry;
        return renewal_;
    }
    return std::exchange(retry_, std::min(2 * retry_, longest_retry));
}

void PortLease::release() {
    if (const auto gateway = std::move(gateway_)) {
        gateway->unmap(port_, outer_port_);
    }
}

PortMapping PortLease::search() {
    PortMapping failure{.state = State::NoRouter};
    for (const Finder& find : finders_) {
        auto gateway = find();
        PortMapping mapping = gateway ? ask(*gateway) : PortMapping{.state = State::NoRouter};
        if (mapping.state == State::Mapped) {
            gateway_ = std::move(gateway);
            return mapping;
        }
        if (mapping.state != State::NoRouter) {
            failure = std::move(mapping);
        }
    }
    return failure;
}

PortMapping PortLease::ask(NatGateway& gateway) {
    const auto outer = gateway.outer_address();
    if (!outer) {
        return {.state = State::NoRouter};
    }
    if (!is_public(*outer)) {
        return {.state = State::PrivateRouter, .outer = *outer};
    }
    constexpr std::uint16_t lowest_unprivileged = 1024;
    std::uint16_t wanted = outer_port_;
    for (int tried = 0; tried < max_ports_tried; ++tried) {
        const NatGateway::Answer answer = gateway.map(port_, wanted, lifetime);
        if (const auto* granted = std::get_if<NatGateway::Granted>(&answer)) {
            if (granted->outer_port == 0 || granted->lifetime <= 0s) {
                return {.state = State::Refused, .detail = "it has no port to spare"};
            }
            outer_port_ = granted->outer_port;
            renewal_ = std::clamp<Duration>(granted->lifetime / 2, 1s, renewal_interval);
            return {State::Mapped, outer->with_port(outer_port_), std::string(gateway.protocol())};
        }
        if (const auto* refused = std::get_if<NatGateway::Refused>(&answer)) {
            return {.state = State::Refused, .detail = refused->reason};
        }
        if (std::holds_alternative<NatGateway::Silent>(answer)) {
            return {.state = State::NoRouter};
        }
        wanted = std::max(static_cast<std::uint16_t>(wanted + 1), lowest_unprivileged);
    }
    return {.state = State::Refused, .detail = "every port that was asked for is taken"};
}

} // namespace mazewars::online
