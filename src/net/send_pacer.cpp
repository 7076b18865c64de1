#include "net/send_pacer.hpp"

namespace mazewars::net {
namespace {

constexpr std::int64_t least_window = std::int64_t{4} * 1024;
constexpr std::int64_t most_window = std::int64_t{128} * 1024;
constexpr std::int64_t most_bytes_per_second = std::int64_t{512} * 1024;
/// A little over a server's tick, so that one flush spends what a tick earns.
constexpr Duration longest_burst = 40ms;
constexpr Duration shortest_round = 250ms;
constexpr Duration tolerated_queue = 100ms;

} // namespace

void SendPacer::advance(Instant now, const RoundTrip& round_trip) {
    const Duration trip = std::max<Duration>(round_trip.smoothed().value_or(100ms), 10ms);
    if (now - round_.start >= std::max(trip, shortest_round)) {
        resize_window();
        round_ = {.start = now};
    }
    const std::int64_t rate =
        std::min<std::int64_t>(window_ * 1250ms / trip, most_bytes_per_second);
    const Duration earned = advanced_ ? std::min(now - *advanced_, longest_burst) : longest_burst;
    allowance_ = std::min(allowance_ + rate * earned / 1s, rate * longest_burst / 1s);
    advanced_ = now;
}

bool SendPacer::admit(std::size_t bytes, std::size_t in_flight) {
    if (allowance_ <= 0 || static_cast<std::int64_t>(in_flight) >= window_) {
        round_.held_back = true;
        return false;
    }
    allowance_ -= static_cast<std::int64_t>(bytes);
    return true;
}

void SendPacer::on_round_trip(Duration sample) {
    round_.quickest = std::min(round_.quickest.value_or(sample), sample);
    // With nothing of ours queued, a slower sample means that the path itself has changed.
    const bool resting = !round_.held_back && round_.delivered == 0 && round_.lost == 0;
    if (!unloaded_ || sample < *unloaded_) {
        unloaded_ = sample;
    } else if (resting) {
        *unloaded_ += (sample - *unloaded_) / 8;
    }
}

void SendPacer::resize_window() {
    if (!round_.held_back) {
        return;
    }
    const bool queueing = round_.quickest && *round_.quickest - *unloaded_ > tolerated_queue;
    if (queueing || round_.lost > round_.delivered) {
        window_ = std::max(window_ * 2 / 3, least_window);
    } else if (round_.delivered > 0) {
        window_ = std::min(window_ * 4 / 3, most_window);
    }
}

} // namespace mazewars::net
