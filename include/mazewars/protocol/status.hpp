// What a server tells anyone who asks, with no connection.
#pragma once

#include "mazewars/base/bytes.hpp"
#include "mazewars/protocol/room.hpp"

#include <optional>

namespace mazewars::protocol {

/// A line in a list of servers. Its encoding outlasts changes of `protocol_id`, so that a server of
/// another version can still be named.
struct Summary {
    std::string name;
    std::string version;
    std::string map;
    Phase phase = Phase::Lobby;
    /// Players alone: spectators are not counted.
    int people = 0;
    int bots = 0;
    int max_players = 0;
    bool has_password = false;
    bool allow_spectators = false;

    friend bool operator==(const Summary&, const Summary&) = default;
};

struct Details {
    Summary summary;
    /// The best first.
    std::vector<Standing> players;
    /// Of the match, or in the lobby of the next.
    ModeId mode{};

    friend bool operator==(const Details&, const Details&) = default;
};

[[nodiscard]] Details details_of(const Room& room);

[[nodiscard]] Bytes encode(const Summary& summary);
[[nodiscard]] Bytes encode(const Details& details);
[[nodiscard]] std::optional<Summary> decode_summary(ByteView bytes);
[[nodiscard]] std::optional<Details> decode_details(ByteView bytes);

} // namespace mazewars::protocol
