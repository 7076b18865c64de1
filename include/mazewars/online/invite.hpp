// The link that a host sends to friends: whose game it is, and every way to reach it.
#pragma once

#include "mazewars/net/host_port.hpp"
#include "mazewars/net/identity.hpp"

#include <variant>
#include <vector>

namespace mazewars::online {

inline constexpr std::uint16_t default_rendezvous_port = 34252;

/// Names a game at a rendezvous service. Servers that share a data folder differ only in port.
struct GameId {
    /// The start of the server's key: the bytes that `net::fingerprint` shows.
    std::array<std::uint8_t, 12> fingerprint{};
    std::uint16_t port = 0;

    [[nodiscard]] static GameId of(const net::PublicKey& key, std::uint16_t port);
    [[nodiscard]] bool is_held_by(const net::PublicKey& key) const {
        return of(key, port) == *this;
    }

    auto operator<=>(const GameId&) const = default;
};

/// As `net::fingerprint` writes that of the whole key.
[[nodiscard]] std::string fingerprint(const GameId& game);

struct Invite {
    static constexpr std::size_t max_addresses = 6;

    GameId game;
    /// The likeliest first.
    std::vector<net::Address> addresses;
    std::optional<net::HostPort> rendezvous;

    bool operator==(const Invite&) const = default;
};

/// One word: `mazewars://join/` and then only small letters and digits.
[[nodiscard]] std::string to_string(const Invite& invite);

/// Whether `text` has `mazewars:/` in it, and so is meant as an invite.
[[nodiscard]] bool mentions_invite(std::string_view text);

/// Finds the invite in the first 4 KiB of `text`. Words, quotes or brackets may surround it, its
/// case may have changed, and it may be broken over lines. A checksum catches any other damage.
Result<Invite> parse_invite(std::string_view text);

/// What a player may give wherever a server is asked for.
using ServerAddress = std::variant<net::HostPort, Invite>;

Result<ServerAddress> parse_server_address(std::string_view text);
/// What `parse_server_address` reads back.
[[nodiscard]] std::string to_string(const ServerAddress& server);

/// A host and port, by default `default_rendezvous_port`; or an invite that names a service.
Result<net::HostPort> parse_rendezvous_address(std::string_view text);

} // namespace mazewars::online
