// The part of AddressBook that asks the network for servers, which a browser cannot.
#include "app/game/address_book.hpp"
#include "mazewars/client/discovery.hpp"
#include "mazewars/client/public_games.hpp"

namespace mazewars::app {

struct AddressBook::Search {
    /// Holds the failure too, so that it is reported once.
    std::optional<Result<client::Discovery>> discovery;
    std::optional<online::DirectoryQuery> directory;
};

Status AddressBook::refresh(bool shown) {
    if (!shown) {
        search_.reset();
        servers_.public_games = {};
        return {};
    }
    search_ = search_ ? search_ : std::make_shared<Search>();
    take_public_games();
    if (!search_->discovery) {
        using Scope = client::Discovery::Scope;
        search_->discovery =
            client::Discovery::open(servers_.searching ? Scope::LocalNetwork : Scope::ThisMachine);
        if (!*search_->discovery) {
            return search_->discovery->error();
        }
    }
    if (Result<client::Discovery>& discovery = *search_->discovery) {
        std::vector<net::HostPort> saved;
        for (const profile::SavedServer& server : servers_.history.servers()) {
            if (const Result<net::HostPort> endpoint = net::parse_host_port(server.address)) {
                saved.push_back(*endpoint);
            }
        }
        discovery->watch(saved);
        discovery->pump();
        servers_.listing = discovery->listing();
    }
    return {};
}

void AddressBook::fetch_public_games(const net::HostPort& service) {
    search_ = search_ ? search_ : std::make_shared<Search>();
    search_->directory.emplace(service);
    servers_.public_games = {.fetching = true};
}

void AddressBook::take_public_games() {
    const auto listed = search_->directory ? search_->directory->poll() : std::nullopt;
    if (!listed) {
        return;
    }
    search_->directory.reset();
    servers_.public_games = {.answer = *listed ? Result(client::public_games(**listed))
                                               : listed->error()};
}

} // namespace mazewars::app
