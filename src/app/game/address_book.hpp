#pragma once

#include "mazewars/net/host_port.hpp"
#include "mazewars/net/identity.hpp"
#include "mazewars/online/invite.hpp"
#include "mazewars/screens/join_screen.hpp"

namespace mazewars::app {

/// The servers that the player knows of: those in the history file, and those that answer nearby.
class AddressBook {
public:
    AddressBook(const Path& data_folder, bool discovery);

    [[nodiscard]] const screens::KnownServers& servers() const { return servers_; }

    /// Reads the file again, since another copy of the game may have changed it. Gives its
    /// problems.
    std::vector<Error> reload();

    /// Call each frame. Servers are asked only while the list is `shown`.
    Status refresh(bool shown);

    /// The answer comes with a later `refresh`.
    void fetch_public_games(const net::HostPort& service);

    [[nodiscard]] std::optional<net::PublicKey> key_of(const online::ServerAddress& server) const;

    /// If the file cannot be written, the change still holds for this run.
    Status change(const std::function<Status(profile::History&)>& change);
    /// `title` is what the game calls itself.
    Status note_join(const online::ServerAddress& server, const net::PublicKey& key,
                     std::string_view title);

private:
    struct Search;

    void take_public_games();

    Path file_;
    screens::KnownServers servers_;
    /// Null unless the list is shown. Unlike a `unique_ptr`, it links without the type.
    std::shared_ptr<Search> search_;
};

} // namespace mazewars::app
