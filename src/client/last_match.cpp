#include "mazewars/client/last_match.hpp"

namespace mazewars::client {

bool Download::add(const protocol::ReplayPiece& piece) {
    if (piece.offset != bytes_.size() || (piece.offset > 0 && piece.file_size != size_) ||
        piece.offset + piece.bytes.size() > piece.file_size) {
        return false;
    }
    size_ = piece.file_size;
    bytes_.insert(bytes_.end(), piece.bytes.begin(), piece.bytes.end());
    return true;
}

int Download::percent() const {
    return size_ > 0 ? static_cast<int>(std::uint64_t{100} * bytes_.size() / size_) : 0;
}

bool LastMatch::add(const protocol::ReplayPiece& piece) {
    return piece.of == protocol::ReplayPiece::Of::Ending ? ending.add(piece)
                                                         : whole && whole->add(piece);
}

} // namespace mazewars::client
