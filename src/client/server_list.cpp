#include "mazewars/client/server_list.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/net/interfaces.hpp"
#include "mazewars/protocol/messages.hpp"

#include <algorithm>

namespace mazewars::client {
namespace {

using Reach = net::SummaryQuery::Reach;

std::optional<LiveServer> server_in(const net::StatusReply& answer) {
    auto summary = protocol::decode_summary(answer.bytes);
    if (!summary) {
        return std::nullopt;
    }
    return LiveServer{answer.address, std::move(*summary), answer.round_trip,
                      answer.protocol == protocol::protocol_id};
}

/// True, and starts the next interval, if one has passed since `last`.
bool time_to_ask(std::optional<Instant>& last, Instant now) {
    if (last && now - *last < ServerList::ask_interval) {
        return false;
    }
    last = now;
    return true;
}

} // namespace

void ServerList::watch(const net::HostPort& server, std::vector<net::Address> addresses,
                       Instant now) {
    if (saved_.size() >= max_servers && !saved_.contains(server)) {
        return;
    }
    Watched& watched = saved_[server] = {.addresses = std::move(addresses), .heard = now};
    if (watched.addresses.empty()) {
        watched.status.state = SavedStatus::State::UnknownHost;
    }
}

void ServerList::receive(const net::Datagram& datagram, Instant now) {
    if (const auto answer = search_.read(datagram, now)) {
        if (const auto server = server_in(*answer)) {
            note_nearby(answer->instance, *server, now);
        }
        return;
    }
    for (auto& [endpoint, watched] : saved_) {
        const auto answer = watched.query.read(datagram, now);
        if (auto server = answer ? server_in(*answer) : std::nullopt) {
            watched.status = {SavedStatus::State::Online, std::move(server)};
            watched.heard = now;
        }
    }
}

void ServerList::note_nearby(std::uint64_t instance, const LiveServer& server, Instant now) {
    const auto known = nearby_.find(instance);
    if (known == nearby_.end()) {
        if (nearby_.size() < max_servers) {
            nearby_.emplace(instance, Sighting{server, now});
        }
        return;
    }
    // Keeping to one address while it answers keeps the key that was remembered for it.
    Sighting& sighting = known->second;
    if (server.address == sighting.server.address || now - sighting.at > patience - ask_interval ||
        address_rank(server.address) < address_rank(sighting.server.address)) {
        sighting = {server, now};
    }
}

std::vector<net::Datagram> ServerList::flush(Instant now) {
    std::erase_if(nearby_, [&](const auto& entry) { return now - entry.second.at > patience; });
    std::vector<net::Datagram> questions;
    if (time_to_ask(searched_, now)) {
        for (const net::Address& target : targets_) {
            questions.push_back({target, search_.ask(Reach::Discovery, now)});
        }
    }
    for (auto& [endpoint, watched] : saved_) {
        if (!watched.addresses.empty() && now - watched.heard > patience) {
            watched.status = {SavedStatus::State::NoAnswer};
        }
        if (time_to_ask(watched.asked, now)) {
            for (const net::Address& address : watched.addresses) {
                questions.push_back({address, watched.query.ask(Reach::Direct, now)});
            }
        }
    }
    return questions;
}

Listing ServerList::listing() const {
    Listing listing;
    for (const auto& [instance, sighting] : nearby_) {
        listing.nearby.push_back(sighting.server);
    }
    std::sort(listing.nearby.begin(), listing.nearby.end(), [](const auto& a, const auto& b) {
        return std::pair(fold_case(a.summary.name), a.address) <
               std::pair(fold_case(b.summary.name), b.address);
    });
    for (const auto& [endpoint, watched] : saved_) {
        listing.saved.emplace(endpoint, watched.status);
    }
    return listing;
}

} // namespace mazewars::client
