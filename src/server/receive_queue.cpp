#include "server/receive_queue.hpp"

#include "mazewars/net/address_hash.hpp"

namespace mazewars::server {
namespace {

constexpr Duration rate_limit_window = 100ms;

} // namespace

ReceiveQueue::ReceiveQueue(const net::PacketFilter& packet_filter)
    : filter_(packet_filter), salt_(fresh_seed()) {}

bool ReceiveQueue::offer(net::Arrival arrival) {
    const net::PacketClass sender = filter_.classify(arrival.datagram.bytes);
    const bool queued = sender != net::PacketClass::Invalid && within_rate_limit(arrival, sender) &&
                        (sender == net::PacketClass::Connected ? connected_ : unconnected_)
                            .push(std::move(arrival));
    if (!queued) {
        ++dropped_;
    }
    return queued;
}

bool ReceiveQueue::within_rate_limit(const net::Arrival& arrival, net::PacketClass sender) {
    const std::lock_guard lock(window_mutex_);
    if (arrival.at - window_start_ >= rate_limit_window) {
        window_start_ = arrival.at;
        counts_ = {};
        // A new salt, so that a hash collision with a flooder lasts only one window.
        salt_ = Random(salt_).next();
    }
    const bool connected = sender == net::PacketClass::Connected;
    auto& counts = counts_.at(connected ? 1 : 0);
    std::uint8_t& count = counts.at(salted_hash(arrival.datagram.address, salt_) % counts.size());
    if (count >= (connected ? connected_rate_limit : unconnected_rate_limit)) {
        return false;
    }
    ++count;
    return true;
}

std::vector<net::Arrival> ReceiveQueue::take() {
    std::vector<net::Arrival> arrivals = connected_.take();
    for (net::Arrival& arrival : unconnected_.take(unconnected_per_tick)) {
        arrivals.push_back(std::move(arrival));
    }
    return arrivals;
}

} // namespace mazewars::server
