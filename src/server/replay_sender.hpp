#pragma once

#include "mazewars/net/endpoint.hpp"
#include "mazewars/protocol/messages.hpp"

#include <deque>

namespace mazewars::server {

/// The replay files of a match that is over.
struct MatchReplays {
    Bytes whole;
    /// Empty unless the match reached its goal.
    Bytes ending;
};

/// Sends the last match's replays in paced pieces. It is given a match only once that has ended,
/// so it can tell nobody anything of one that is running.
class ReplaySender {
public:
    /// Pieces in a tick, for all connections together: about 2 MB/s, and 250 kB/s in a match.
    static constexpr int pieces_per_tick = 8;
    static constexpr int pieces_per_tick_in_match = 1;
    /// A connection is sent no piece while it has this much unacknowledged, since whatever is
    /// announced next has to wait behind it.
    static constexpr std::size_t max_backlog = 4 * protocol::ReplayPiece::max_bytes;
    static constexpr std::size_t max_backlog_in_match = 1024;

    explicit ReplaySender(net::Endpoint& endpoint) : endpoint_(endpoint) {}

    /// In place of the match before, of which no more is sent.
    void keep(MatchReplays replays);

    /// Does nothing if the last match has no such file, or if it is on its way there already.
    void begin(net::ConnectionHandle to, protocol::ReplayPiece::Of of);
    [[nodiscard]] bool has_match() const { return !replays_.whole.empty(); }

    /// Call once a tick. The transfers take turns.
    void send_pieces(bool in_match);

private:
    struct Transfer {
        net::ConnectionHandle to{};
        protocol::ReplayPiece::Of of{};
        std::size_t sent = 0;
    };

    [[nodiscard]] ByteView file(protocol::ReplayPiece::Of of) const;
    void send_piece(Transfer& transfer);

    net::Endpoint& endpoint_;
    MatchReplays replays_;
    std::deque<Transfer> transfers_;
};

} // namespace mazewars::server
