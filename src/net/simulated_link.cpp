#include "mazewars/net/simulated_link.hpp"

#include "mazewars/net/transport.hpp"

#include <algorithm>

namespace mazewars::net {

void SimulatedLink::send(Datagram datagram, Instant now) {
    const std::size_t largest = conditions_.largest_datagram;
    if (now < cut_end_ || (largest > 0 && datagram.bytes.size() > largest)) {
        return;
    }
    Instant departure = std::max(now, stall_end_);
    if (conditions_.bytes_per_second > 0) {
        if (bottleneck_free_ - departure > conditions_.queue) {
            return;
        }
        const auto bytes = static_cast<std::int64_t>(datagram.bytes.size() + ip_udp_header_bytes);
        const Duration serialization_delay = Duration(1s) * bytes / conditions_.bytes_per_second;
        departure = bottleneck_free_ = std::max(bottleneck_free_, departure) + serialization_delay;
    }
    if (happens(conditions_.loss)) {
        return;
    }
    if (happens(conditions_.duplicates)) {
        schedule(datagram, departure);
    }
    schedule(std::move(datagram), departure);
}

std::vector<Arrival> SimulatedLink::take(Instant now) {
    std::vector<Arrival> arrivals;
    while (!in_flight_.empty() && in_flight_.begin()->first <= now) {
        auto node = in_flight_.extract(in_flight_.begin());
        arrivals.push_back({std::move(node.mapped()), node.key()});
    }
    return arrivals;
}

std::optional<Instant> SimulatedLink::next_arrival() const {
    return in_flight_.empty() ? std::nullopt : std::optional(in_flight_.begin()->first);
}

bool SimulatedLink::happens(double probability) {
    // Scaling by a power of two is exact, so a seed gives the same outcomes on every platform.
    constexpr int scale = 1 << 20;
    return random_.chance(static_cast<int>(probability * scale), scale);
}

void SimulatedLink::schedule(Datagram datagram, Instant departure) {
    const auto jitter = static_cast<int>(conditions_.jitter.count());
    const Duration delay = conditions_.delay + Duration(random_.between(-jitter, jitter));
    if (in_flight_.size() < capacity) {
        in_flight_.emplace(departure + std::max(delay, Duration::zero()), std::move(datagram));
    }
}

} // namespace mazewars::net
