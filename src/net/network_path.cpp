#include "net/network_path.hpp"

namespace mazewars::net {

void NetworkPath::observe(const Datagram& datagram, Connection::Accepted accepted,
                          const Connection& connection) {
    if (datagram.address == address_ && datagram.local == local_) {
        return;
    }
    const bool known = candidate_ && candidate_->address == datagram.address &&
                       candidate_->local == datagram.local;
    if (known && connection.response() == candidate_->token) {
        address_ = candidate_->address;
        local_ = candidate_->local;
        candidate_.reset();
    } else if (accepted == Connection::Accepted::Newest) {
        if (!known) {
            candidate_ = {datagram.address, datagram.local, random_number()};
        }
        candidate_->credit += datagram.bytes.size();
    }
}

void NetworkPath::flush(Connection& connection, Instant now, std::vector<Datagram>& out) {
    constexpr Duration challenge_interval = 100ms;
    for (Bytes& packet : connection.flush(now)) {
        out.push_back({address_, std::move(packet), local_});
    }
    if (candidate_ && candidate_->credit >= Connection::challenge_bytes &&
        (!candidate_->challenged || now - *candidate_->challenged >= challenge_interval)) {
        candidate_->credit -= Connection::challenge_bytes;
        candidate_->challenged = now;
        out.push_back(
            {candidate_->address, connection.challenge(candidate_->token), candidate_->local});
    }
}

} // namespace mazewars::net
