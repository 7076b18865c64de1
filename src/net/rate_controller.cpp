#include "net/rate_controller.hpp"

namespace mazewars::net {
namespace {

/// With jitter added, the queuing delay from which the path counts as congested.
constexpr Duration tolerated_delay = 60ms;
constexpr Duration delivery_window = 500ms;
constexpr std::size_t max_recent_feedback = 32;
/// With no feedback for this long the path may be stalled, and all that is sent would queue up.
constexpr Duration no_feedback_timeout = 750ms;
constexpr Duration bucket_depth = 50ms;

Instant answered_at(const PathFeedback& feedback) {
    return feedback.sent + feedback.rtt;
}

} // namespace

void RateController::on_feedback(const PathFeedback& feedback) {
    const Instant now = answered_at(feedback);
    const PathFeedback previous = recent_.empty() ? feedback : recent_.back();
    recent_.push_back(feedback);
    while (recent_.size() > max_recent_feedback ||
           (recent_.size() > 2 && now - answered_at(recent_[1]) >= delivery_window)) {
        recent_.pop_front();
    }
    base_rtt_ = std::min(base_rtt_, feedback.rtt);
    period_min_rtt_ = std::min(period_min_rtt_, feedback.rtt);
    jitter_ +=
        std::clamp<Duration>(std::chrono::abs(feedback.rtt - previous.rtt) - jitter_, -2ms, 2ms);

    // One late sample is not a queue.
    const Duration queuing_delay = std::min(feedback.rtt, previous.rtt) - base_rtt_;
    if (queuing_delay > tolerated_delay + jitter_) {
        if (now - last_decrease_ >= delivery_window) {
            last_decrease_ = now;
            decrease(queuing_delay);
        }
        rebase_unless_draining(feedback);
        // A base that aged now would take in the queue.
        period_start_ += now - answered_at(previous);
    } else {
        episode_.reset();
        age_base(now);
        increase(now - answered_at(previous), now);
    }
}

void RateController::decrease(Duration queuing_delay) {
    const PathFeedback& first = recent_.front();
    const PathFeedback& last = recent_.back();
    const std::int64_t sent = last.bytes_sent - first.bytes_sent;
    // So little did not fill the queue, and its delivery rate says nothing of the path's.
    if (sent <= least_rate / 2 * (last.sent - first.sent) / 1s) {
        return;
    }
    const std::int64_t packets = std::max<std::int64_t>(last.packets_sent - first.packets_sent, 1);
    const auto lost = std::clamp<std::int64_t>(last.packets_lost - first.packets_lost, 0, packets);
    const Duration took = std::max<Duration>(answered_at(last) - answered_at(first), 1ms);
    const std::int64_t delivery_rate = sent * (packets - lost) / packets * 1s / took;
    // The share of the path that is left free would drain the queue in a second.
    const Duration free = std::clamp<Duration>(queuing_delay, 150ms, 500ms);
    rate_ = std::clamp<std::int64_t>(delivery_rate * (1s - free) / 1s, least_rate, rate_);
}

/// Slowly at first, while the path's limit is probably near, and ever faster.
void RateController::increase(Duration elapsed, Instant now) {
    const Duration calm = std::clamp<Duration>(now - last_decrease_, 0s, 10s);
    const std::int64_t percent_a_second = 5 + 8 * calm / 1s;
    const Duration step = std::clamp<Duration>(elapsed, 0s, 500ms);
    rate_ = std::min<std::int64_t>(rate_ + rate_ * percent_a_second * step / 100s, most_rate);
}

void RateController::age_base(Instant now) {
    constexpr Duration period = 5s;
    if (now - period_start_ >= period) {
        period_start_ = now;
        base_rtt_ = std::exchange(period_min_rtt_, Duration::max());
    }
}

/// A delay that stays as it is when less is sent is a longer route, or the queue of other traffic.
void RateController::rebase_unless_draining(const PathFeedback& feedback) {
    constexpr Duration trial = 1500ms;
    constexpr Duration least_change = 100ms;

    if (!episode_) {
        episode_ = Episode{.began = answered_at(feedback)};
    }
    std::optional<PathFeedback>& reference = episode_->reference;
    if (reference && feedback.sent - reference->sent >= trial) {
        if (std::chrono::abs(feedback.rtt - reference->rtt) < least_change) {
            base_rtt_ = period_min_rtt_ = std::min(feedback.rtt, reference->rtt);
        }
        reference = feedback;
    } else if (!reference && feedback.sent >= episode_->began) {
        reference = feedback;
    }
}

void RateController::on_flush(std::size_t bytes, Duration unanswered, Instant now) {
    const std::int64_t rate = unanswered < no_feedback_timeout ? rate_ : least_rate;
    const Duration elapsed =
        std::min<Duration>(now - std::exchange(last_flush_, now).value_or(now - 1s), 1s);
    const auto spent = static_cast<std::int64_t>(bytes);
    bytes_sent_ += spent;
    constexpr std::int64_t per_byte = Duration(1s).count();
    tokens_ = std::clamp<std::int64_t>(tokens_ + rate * elapsed.count() - spent * per_byte,
                                       -std::int64_t{max_unreliable_bytes} * per_byte,
                                       rate * bucket_depth.count());
    if (congested()) {
        limiting_until_ = now + 1s;
    }
}

} // namespace mazewars::net
