// What a server sends of a match once it is over, besides its outcome.
#pragma once

#include "mazewars/protocol/messages.hpp"

namespace mazewars::client {

/// A file that arrives in pieces. Its memory grows with what has come, not with what is promised.
/// What it holds is from a stranger, and only `replay::Playback` should read it.
class Download {
public:
    /// False, and the piece is dropped, unless it is the next one.
    [[nodiscard]] bool add(const protocol::ReplayPiece& piece);

    [[nodiscard]] bool complete() const { return size_ > 0 && bytes_.size() == size_; }
    [[nodiscard]] int percent() const;
    [[nodiscard]] const Bytes& bytes() const { return bytes_; }

private:
    std::size_t size_ = 0;
    Bytes bytes_;
};

/// It is emptied when the next match ends, so a download may finish while that is played.
struct LastMatch {
    /// Counts the matches whose end this client has been told of.
    int serial = 0;
    std::vector<protocol::Accolade> accolades;
    Download ending;
    /// Empty until it has been asked for, by `protocol::FetchReplay`.
    std::optional<Download> whole;

    /// False if it was not asked for, or is out of order.
    [[nodiscard]] bool add(const protocol::ReplayPiece& piece);
};

} // namespace mazewars::client
