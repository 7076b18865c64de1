#include "mazewars/online/reachability.hpp"

#include <algorithm>

namespace mazewars::online {
namespace {

using MappingState = PortMapping::State;

/// A machine may have many, from containers and VPNs, and each delays the next by 250 ms.
constexpr int most_v4_in_invite = 2;

bool is_public_v4(const net::Address& address) {
    return address.is_v4() && is_public(address);
}

bool is_public_v6(const net::Address& address) {
    return !address.is_v4() && is_public(address);
}

std::string router_sentence(const PortMapping& mapping) {
    switch (mapping.state) {
    case MappingState::Asking: return "Asking your router to open a port.";
    case MappingState::Mapped:
        return fmt::format("Your router opened a port (by {}), so friends connect straight to you.",
                           mapping.detail);
    case MappingState::NoRouter:
        return "No router answered the request for a port: UPnP may be turned off in it.";
    case MappingState::Refused:
        return fmt::format("Your router refused to open a port: {}.", mapping.detail);
    case MappingState::PrivateRouter:
        return fmt::format("Your router's own address{} is private: there is another router "
                           "beyond it, so a port on yours is of no use.",
                           mapping.outer.is_any() ? "" : ", " + ip_text(mapping.outer) + ",");
    }
    return {};
}

std::string service_sentence(const Reachability& status) {
    const std::string name = to_string(status.options.rendezvous.value());
    if (status.service == Reachability::Service::Registered) {
        return fmt::format("{} introduces friends to you, and relays for any who cannot connect "
                           "directly.{}",
                           name,
                           status.options.listed ? " It lists this game for all to see." : "");
    }
    return status.service == Reachability::Service::Calling
               ? fmt::format("Calling the rendezvous service {}.", name)
               : fmt::format("The rendezvous service {} is of no help: {}. Still trying.", name,
                             status.service_trouble);
}

std::string advice_for(const Reachability& status) {
    const bool router_could =
        status.mapping && status.mapping->state != MappingState::PrivateRouter;
    return fmt::format(
        "This invite works only on your own network{}. For other friends, {}{}, or let one of "
        "them host.",
        std::ranges::any_of(status.local_addresses, is_public_v6) ? ", and perhaps over IPv6" : "",
        status.service_is_private   ? "name the service by its public address"
        : status.options.rendezvous ? "check the service's address"
                                    : "name a rendezvous service",
        router_could ? ", turn on UPnP in your router" : "");
}

} // namespace

bool Reachability::settled() const {
    return service != Service::Calling && (!mapping || mapping->state != MappingState::Asking);
}

bool Reachability::reachable() const {
    return (service == Service::Registered && !service_is_private) ||
           (mapping && mapping->state == MappingState::Mapped) ||
           std::ranges::any_of(local_addresses, is_public_v4);
}

Invite Reachability::invite() const {
    Invite invite{.game = game, .rendezvous = options.rendezvous};
    if (mapping && mapping->state == MappingState::Mapped) {
        invite.addresses.push_back(mapping->outer);
    }
    std::vector<net::Address> own = local_addresses;
    std::ranges::stable_partition(own, [](const auto& address) { return is_public(address); });
    int v4_left = most_v4_in_invite;
    int v6_left = 1;
    for (const net::Address& address : own) {
        if ((address.is_v4() ? v4_left : v6_left)-- > 0) {
            invite.addresses.push_back(address);
        }
    }
    return invite;
}

std::vector<std::string> Reachability::explain() const {
    std::vector<std::string> sentences;
    if (mapping) {
        sentences.push_back(router_sentence(*mapping));
    } else if (std::ranges::any_of(local_addresses, is_public_v4)) {
        sentences.push_back(fmt::format("This machine has a public address, so friends connect "
                                        "straight to it if its firewall lets in UDP port {}.",
                                        game.port));
    } else {
        sentences.emplace_back(
            "This game does not listen on an address that faces a router, so none was asked.");
    }
    if (service != Service::None) {
        sentences.push_back(service_sentence(*this));
    }
    if (settled() && !reachable()) {
        sentences.push_back(advice_for(*this));
    }
    return sentences;
}

} // namespace mazewars::online
