#include "net/send_pacer.hpp"

namespace mazewars::net {
namespace {

constexpr std::int64_t least_window = std::int64_t{2} * 1024;
constexpr std::int64_t most_window = std::int64_t{128} * 1024;
constexpr std::int64_t most_bytes_per_second = std::int64_t{512} * 1024;
/// The token bucket's depth: just over a server tick, so that one flush can send a tick's worth.
constexpr Duration longest_burst = 40ms;
constexpr Duration shortest_round = 250ms;
constexpr Duration max_queuing_delay = 100ms;

} // namespace

void SendPacer::advance(Instant now, const RttEstimator& rtt) {
    const Duration trip = std::max<Duration>(rtt.smoothed().value_or(100ms), 10ms);
    if (now - round_.start >= std::max(trip, shortest_round)) {
        resize_window();
        round_ = {.start = now};
    }
    const std::int64_t rate =
        std::min<std::int64_t>(window_ * 1250ms / trip, most_bytes_per_second);
    const Duration elapsed =
        last_refill_ ? std::min(now - *last_refill_, longest_burst) : longest_burst;
    tokens_ = std::min(tokens_ + rate * elapsed / 1s, rate * longest_burst / 1s);
    last_refill_ = now;
}

bool SendPacer::admit(std::size_t bytes, std::size_t in_flight) {
    if (tokens_ <= 0 || static_cast<std::int64_t>(in_flight) >= window_) {
        round_.limited = true;
        return false;
    }
    tokens_ -= static_cast<std::int64_t>(bytes);
    return true;
}

void SendPacer::on_rtt_sample(Duration sample) {
    round_.min_rtt = std::min(round_.min_rtt.value_or(sample), sample);
    // While the sender is idle it causes no queuing, so a higher RTT means that the path changed.
    const bool idle = !round_.limited && round_.acked == 0 && round_.lost == 0;
    if (!base_rtt_ || sample < *base_rtt_) {
        base_rtt_ = sample;
    } else if (idle) {
        *base_rtt_ += (sample - *base_rtt_) / 8;
    }
}

void SendPacer::resize_window() {
    if (!round_.limited) {
        return;
    }
    const bool queueing = round_.min_rtt && *round_.min_rtt - *base_rtt_ > max_queuing_delay;
    if (queueing || round_.lost > round_.acked) {
        window_ = std::max(window_ * 2 / 3, least_window);
        slow_start_ = false;
    } else if (slow_start_ && 2 * static_cast<std::int64_t>(round_.acked) >= window_) {
        window_ = std::min(window_ * 2, most_window);
    } else if (round_.acked > 0) {
        window_ = std::min(window_ * 4 / 3, most_window);
    }
}

} // namespace mazewars::net
