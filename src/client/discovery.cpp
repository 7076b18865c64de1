#include "mazewars/client/discovery.hpp"

#include "mazewars/net/host_port.hpp"
#include "mazewars/net/interfaces.hpp"

#include <algorithm>
#include <set>

namespace mazewars::client {
namespace {

/// Cables are plugged in and networks joined while the list is open.
constexpr Duration survey_interval = 3s;
constexpr Duration look_up_again_after = 15s;

std::vector<net::Address> search_targets(Discovery::Scope scope) {
    std::set<net::Address> places{net::Address::loopback(0)};
    if (scope == Discovery::Scope::LocalNetwork) {
        for (const net::Interface& link : net::list_interfaces()) {
            if (link.everyone) {
                places.insert(*link.everyone);
            }
        }
    }
    std::vector<net::Address> targets;
    for (const net::Address& place : places) {
        // The usual port too, as it may be the only one that a host's firewall lets through.
        targets.push_back(place.with_port(net::discovery_port));
        targets.push_back(place.with_port(net::default_port));
    }
    return targets;
}

} // namespace

Result<Discovery> Discovery::open(Scope scope) {
    auto socket = net::UdpSocket::open();
    if (!socket) {
        return socket.error();
    }
    return Discovery(std::move(*socket), scope);
}

void Discovery::watch(const std::vector<net::HostPort>& servers) {
    std::erase_if(names_, [&](const auto& entry) {
        const bool gone = std::find(servers.begin(), servers.end(), entry.first) == servers.end();
        if (gone) {
            list_.forget(entry.first);
        }
        return gone;
    });
    for (const net::HostPort& server : servers) {
        if (names_.size() < ServerList::max_servers && !names_.contains(server)) {
            names_[server].resolution.emplace(server);
        }
    }
}

void Discovery::pump() {
    for (const auto& [datagram, arrived] : socket_.receive()) {
        list_.receive(datagram, arrived);
    }
    if (!surveyed_ || read_clock() - *surveyed_ >= survey_interval) {
        list_.search_at(search_targets(scope_));
        surveyed_ = read_clock();
    }
    look_up_names(read_clock());
    socket_.send(list_.flush(read_clock()));
}

void Discovery::look_up_names(Instant now) {
    for (auto& [server, name] : names_) {
        if (name.failed && now - *name.failed >= look_up_again_after) {
            name = {net::AsyncResolver(server)};
        }
        if (const auto found = name.resolution ? name.resolution->poll() : std::nullopt) {
            list_.watch(server, found->ok() ? **found : std::vector<net::Address>{}, now);
            name = {.failed = found->ok() ? std::nullopt : std::optional(now)};
        }
    }
}

Listing Discovery::listing() const {
    Listing listing = list_.listing();
    for (const auto& [server, name] : names_) {
        listing.saved.try_emplace(server);
    }
    return listing;
}

} // namespace mazewars::client
