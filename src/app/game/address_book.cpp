#include "app/game/address_book.hpp"

#include "mazewars/base/iso_time.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/net/host_port.hpp"

namespace mazewars::app {
namespace {

/// A host's invite changes with their addresses, so a new one takes the place of the last.
void note_invite(profile::History& history, const online::Invite& invite, std::string_view title) {
    // With its space, no title that a host chooses can pass for the name of another server.
    constexpr std::string_view suffix = " (invite)";
    std::string alias = fmt::format(
        "{}{}", truncated(title, profile::History::max_alias_bytes - suffix.size()), suffix);
    for (const profile::SavedServer& saved : std::vector(history.servers())) {
        if (const auto old = online::parse_invite(saved.address); old && old->game == invite.game) {
            alias = saved.alias.empty() || saved.alias.ends_with(suffix) ? alias : saved.alias;
            history.forget(saved.address);
        }
    }
    const std::string address = to_string(invite);
    history.note_join(address, calendar_now());
    // If another game has that title, this one goes without.
    static_cast<void>(history.set_alias(address, alias));
}

} // namespace

AddressBook::AddressBook(const Path& data_folder, bool discovery)
    : file_(profile::history_file(data_folder)), servers_{.searching = discovery} {}

std::vector<Error> AddressBook::reload() {
    profile::LoadedHistory loaded = profile::load_history(file_);
    servers_.history = std::move(loaded.history);
    return std::move(loaded.problems);
}

std::optional<net::PublicKey> AddressBook::key_of(const online::ServerAddress& server) const {
    return net::parse_key(servers_.history.key_of(online::to_string(server)).value_or(""));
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

Status AddressBook::note_join(const online::ServerAddress& server, const net::PublicKey& key,
                              std::string_view title) {
    return change([&](profile::History& history) -> Status {
        if (const auto* invite = std::get_if<online::Invite>(&server)) {
            note_invite(history, *invite, title);
            return {};
        }
        const std::string address = online::to_string(server);
        history.note_join(address, calendar_now());
        return history.trust(address, net::to_hex(key));
    });
}

} // namespace mazewars::app
