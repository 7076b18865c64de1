#include "net/send_pacer.hpp"

namespace mazewars::net {
namespace {

constexpr std::int64_t least_window = std::int64_t{2} * 1024;
constexpr std::int64_t most_window = std::int64_t{128} * 1024;
/// Above this rate, losing an eighth counts as congestion: a fast path's queue may be too shallow
/// to show as delay. Below it, only losing half does.
constexpr std::int64_t gentle_bytes_per_second = std::int64_t{512} * 1024;
/// The token bucket is as deep as the time between flushes, from a sleep's precision to a little
/// over a tick at 30 Hz.
constexpr Duration shortest_burst = 2ms;
constexpr Duration longest_burst = 40ms;
/// How long a round waits for an RTT sample.
constexpr Duration sample_patience = 250ms;
constexpr Duration max_queuing_delay = 100ms;
constexpr std::int64_t tokens_per_byte = Duration(1s).count();

} // namespace

void SendPacer::advance(Instant now, const RttEstimator& rtt) {
    const Duration trip = std::max<Duration>(rtt.smoothed().value_or(100ms), 100us);
    const Duration lasted = now - round_.start;
    if (lasted >= trip && (round_.min_rtt || lasted >= sample_patience)) {
        resize_window(lasted);
        round_ = {.start = now};
    }
    rate_ = std::max<std::int64_t>(window_ * 1250ms / trip, 1);
    const Duration elapsed = last_refill_
                                 ? std::clamp(now - *last_refill_, Duration::zero(), longest_burst)
                                 : longest_burst;
    const std::int64_t depth = rate_ * std::max(elapsed, shortest_burst).count();
    tokens_ = std::clamp(depth, tokens_, tokens_ + rate_ * elapsed.count());
    last_refill_ = now;
}

Instant SendPacer::next_tokens() const {
    return tokens_ > 0 ? Instant::max() : *last_refill_ + Duration(1 - tokens_ / rate_);
}

bool SendPacer::admit(std::size_t bytes, std::size_t in_flight) {
    if (tokens_ <= 0 || static_cast<std::int64_t>(in_flight) >= window_) {
        round_.limited = true;
        return false;
    }
    tokens_ -= static_cast<std::int64_t>(bytes) * tokens_per_byte;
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

void SendPacer::resize_window(Duration lasted) {
    if (!round_.limited) {
        return;
    }
    const bool queueing = round_.min_rtt && *round_.min_rtt - *base_rtt_ > max_queuing_delay;
    const bool fast = static_cast<std::int64_t>(round_.acked + round_.lost) * 1s / lasted >
                      gentle_bytes_per_second;
    if (queueing || round_.lost * (fast ? 7 : 1) > round_.acked) {
        window_ = std::max(window_ * 2 / 3, least_window);
        slow_start_ = false;
    } else if (slow_start_ && 2 * static_cast<std::int64_t>(round_.acked) >= window_) {
        window_ = std::min(window_ * 2, most_window);
    } else if (round_.acked > 0) {
        window_ = std::min(window_ * 4 / 3, most_window);
    }
}

} // namespace mazewars::net
