#include "app/game/address_book.hpp"

#include "mazewars/base/iso_time.hpp"

namespace mazewars::app {

AddressBook::AddressBook(const Path& data_folder, bool discovery)
    : file_(profile::history_file(data_folder)), servers_{.searching = discovery} {}

std::vector<Error> AddressBook::reload() {
    profile::LoadedHistory loaded = profile::load_history(file_);
    servers_.history = std::move(loaded.history);
    return std::move(loaded.problems);
}

Status AddressBook::refresh(bool shown) {
    if (!shown) {
        discovery_.reset();
        return {};
    }
    if (!discovery_) {
        using Scope = client::Discovery::Scope;
        discovery_ =
            client::Discovery::open(servers_.searching ? Scope::LocalNetwork : Scope::ThisMachine);
        if (!*discovery_) {
            return discovery_->error();
        }
    }
    if (Result<client::Discovery>& discovery = *discovery_) {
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

std::optional<net::PublicKey> AddressBook::key_of(const net::HostPort& server) const {
    return net::parse_key(servers_.history.key_of(net::to_string(server)).value_or(""));
}

Status AddressBook::change(const std::function<Status(profile::History&)>& change) {
    Result<profile::History> changed = profile::change_history(file_, change);
    if (changed) {
        servers_.history = std::move(*changed);
        return {};
    }
    const Status in_memory = change(servers_.history);
    return in_memory ? changed.error() : in_memory.error();
}

Status AddressBook::note_join(const net::HostPort& server, const net::PublicKey& key) {
    return change([&](profile::History& history) {
        const std::string address = net::to_string(server);
        history.note_join(address, calendar_now());
        return history.trust(address, net::to_hex(key));
    });
}

} // namespace mazewars::app
