#include "mazewars/net/simulated_link.hpp"

#include <algorithm>

namespace mazewars::net {

void SimulatedLink::send(Datagram datagram, Instant now) {
    constexpr Duration longest_wait = 500ms;
    Instant departure = now;
    if (conditions_.bytes_per_second > 0) {
        if (bottleneck_free_ - now > longest_wait) {
            return;
        }
        const Duration crossing =
            Duration(1s) * std::ssize(datagram.bytes) / conditions_.bytes_per_second;
        departure = bottleneck_free_ = std::max(bottleneck_free_, now) + crossing;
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
    while (!under_way_.empty() && under_way_.begin()->first <= now) {
        auto node = under_way_.extract(under_way_.begin());
        arrivals.push_back({std::move(node.mapped()), node.key()});
    }
    return arrivals;
}

std::optional<Instant> SimulatedLink::next_arrival() const {
    return under_way_.empty() ? std::nullopt : std::optional(under_way_.begin()->first);
}

bool SimulatedLink::happens(double share) {
    // Scaling by a power of two is exact, so every platform draws the same fates.
    constexpr int scale = 1 << 20;
    return random_.chance(static_cast<int>(share * scale), scale);
}

void SimulatedLink::schedule(Datagram datagram, Instant departure) {
    const auto jitter = static_cast<int>(conditions_.jitter.count());
    const Duration delay = conditions_.delay + Duration(random_.between(-jitter, jitter));
    if (under_way_.size() < capacity) {
        under_way_.emplace(departure + std::max(delay, Duration::zero()), std::move(datagram));
    }
}

} // namespace mazewars::net
