#pragma once

#include "net/rtt_estimator.hpp"

#include <cstdint>

namespace mazewars::net {

/// Congestion control and pacing for reliable segments. A congestion window limits the bytes in
/// flight, and a token bucket spreads them over the RTT.
///
/// The control is delay-based: the window shrinks when the RTT rises above its base, or when much
/// is lost. Milder loss is ignored, since on Wi-Fi it does not imply congestion.
class SendPacer {
public:
    /// Refills the token bucket and, once a round, resizes the window. Call before each flush.
    void advance(Instant now, const RttEstimator& rtt);

    /// Whether a segment may be sent with `in_flight` bytes unacknowledged. If so, spends tokens.
    [[nodiscard]] bool admit(std::size_t bytes, std::size_t in_flight);
    /// When an empty bucket will next admit a segment. Never, if it is not empty.
    [[nodiscard]] Instant next_tokens() const;

    void on_acked(std::size_t bytes) { round_.acked += bytes; }
    void on_lost(std::size_t bytes) { round_.lost += bytes; }
    void on_rtt_sample(Duration sample);

private:
    /// Measurements over one round: an RTT, and the wait for a sample of it.
    struct Round {
        Instant start;
        std::size_t acked = 0;
        std::size_t lost = 0;
        std::optional<Duration> min_rtt;
        /// The window or the bucket delayed a segment. Only such a round resizes the window.
        bool limited = false;
    };

    static constexpr std::int64_t initial_window = std::int64_t{4} * 1024;

    void resize_window(Duration lasted);

    std::int64_t window_ = initial_window;
    /// Until the first sign of congestion, the window doubles in each round that delivers it.
    bool slow_start_ = true;
    /// In bytes a second.
    std::int64_t rate_ = 1;
    /// In millionths of a byte, so that frequent flushes round nothing away. The last segment
    /// admitted may take it below zero.
    std::int64_t tokens_ = 0;
    std::optional<Instant> last_refill_;
    /// The estimated RTT with no queuing delay.
    std::optional<Duration> base_rtt_;
    Round round_;
};

} // namespace mazewars::net
