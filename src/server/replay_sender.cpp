#include "server/replay_sender.hpp"

#include <algorithm>

namespace mazewars::server {

using protocol::ReplayPiece;

void ReplaySender::keep(MatchReplays replays) {
    replays_ = std::move(replays);
    if (replays_.ending.size() > ReplayPiece::max_ending_bytes) {
        replays_.ending.clear();
    }
    transfers_.clear();
}

ByteView ReplaySender::file(ReplayPiece::Of of) const {
    return of == ReplayPiece::Of::Ending ? replays_.ending : replays_.whole;
}

void ReplaySender::begin(net::ConnectionHandle to, ReplayPiece::Of of) {
    const auto same = [&](const Transfer& other) { return other.to == to && other.of == of; };
    if (!file(of).empty() && std::ranges::none_of(transfers_, same)) {
        transfers_.push_back({to, of});
    }
}

void ReplaySender::send_pieces(bool in_match) {
    int pieces = in_match ? pieces_per_tick_in_match : pieces_per_tick;
    // It stops once each transfer in turn has had to wait.
    for (std::size_t waiting = 0; pieces > 0 && waiting < transfers_.size();) {
        Transfer transfer = transfers_.front();
        transfers_.pop_front();
        const std::optional<net::ConnectionStats> stats = endpoint_.stats(transfer.to);
        if (!stats) {
            continue;
        }
        if (stats->backlog_bytes < (in_match ? max_backlog_in_match : max_backlog)) {
            send_piece(transfer);
            --pieces;
            waiting = 0;
        } else {
            ++waiting;
        }
        if (transfer.sent < file(transfer.of).size()) {
            transfers_.push_back(transfer);
        }
    }
}

void ReplaySender::send_piece(Transfer& transfer) {
    const ByteView whole = file(transfer.of);
    const ByteView part = whole.subspan(
        transfer.sent, std::min(ReplayPiece::max_bytes, whole.size() - transfer.sent));
    const protocol::ServerMessage piece =
        ReplayPiece{transfer.of, whole.size(), transfer.sent, {part.begin(), part.end()}};
    endpoint_.send(transfer.to, net::Delivery::Reliable, protocol::encode(piece));
    transfer.sent += part.size();
}

} // namespace mazewars::server
