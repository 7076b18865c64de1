#pragma once

#include "net/heartbeat.hpp"

#include <deque>

namespace mazewars::net {

/// Congestion control for unreliable messages. It is delay-based, as WebRTC's is: when the RTT
/// stands above its base, the rate falls below the delivery rate until the queue has drained, and
/// then it grows again. Loss alone is ignored, since on Wi-Fi it does not imply congestion.
///
/// It holds nothing back, since a late message is of no use. A token bucket tells the application
/// when to skip one. Bytes and rates include all headers.
class RateController {
public:
    /// 16 kbit/s. The rate is never cut below it.
    static constexpr std::int64_t least_rate = 2000;
    static constexpr std::int64_t most_rate = std::int64_t{1024} * 1024;

    void on_feedback(const PathFeedback& feedback);
    /// Call at each flush, with what it sent. `unanswered` is as in `ConnectionStats`.
    void on_flush(std::size_t bytes, Duration unanswered, Instant now);

    [[nodiscard]] bool congested() const { return tokens_ < 0; }
    /// Whether it has been `congested` lately, which calls for more feedback.
    [[nodiscard]] bool limiting(Instant now) const { return now < limiting_until_; }
    [[nodiscard]] std::int64_t bytes_sent() const { return bytes_sent_; }

private:
    /// A stretch of time in which the RTT stands above its base.
    struct Episode {
        /// When the rate was cut for it.
        Instant began;
        /// Of a ping that was sent after the cut.
        std::optional<PathFeedback> reference;
    };

    void decrease(Duration queuing_delay);
    void increase(Duration elapsed, Instant now);
    void age_base(Instant now);
    void rebase_unless_draining(const PathFeedback& feedback);

    std::int64_t rate_ = most_rate;
    /// In millionths of a byte, so that frequent flushes round nothing away.
    std::int64_t tokens_ = 0;
    std::int64_t bytes_sent_ = 0;
    std::optional<Instant> last_flush_;
    Instant limiting_until_;

    /// The oldest first, over which the delivery rate is measured.
    std::deque<PathFeedback> recent_;
    /// The estimated RTT with no queuing delay: the least since the start of the last period.
    Duration base_rtt_ = Duration::max();
    Duration period_min_rtt_ = Duration::max();
    Instant period_start_;
    /// The median change from one RTT sample to the next. Unlike a mean, a stall does not move it.
    Duration jitter_{};
    std::optional<Episode> episode_;
    Instant last_decrease_;
};

} // namespace mazewars::net
