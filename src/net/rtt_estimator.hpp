#pragma once

#include "mazewars/base/time.hpp"

#include <algorithm>
#include <optional>

namespace mazewars::net {

/// Smoothed RTT and its mean deviation, with TCP's gains (SRTT and RTTVAR in RFC 6298).
class RttEstimator {
public:
    void add(Duration sample) {
        if (smoothed_) {
            deviation_ += (std::chrono::abs(sample - *smoothed_) - deviation_) / 4;
            *smoothed_ += (sample - *smoothed_) / 8;
        } else {
            smoothed_ = sample;
            deviation_ = sample / 4;
        }
    }

    /// Nothing before the first sample.
    [[nodiscard]] std::optional<Duration> smoothed() const { return smoothed_; }
    [[nodiscard]] Duration deviation() const { return deviation_; }

    /// How long the peer held a ping before it answered. It holds acks as long: until its next
    /// flush.
    void add_ack_delay(Duration delay) {
        ack_delay_ = std::max(delay, ack_delay_ - ack_delay_ / 16);
    }

    /// The retransmission timeout. RTT samples exclude ack delay, so it adds the longest that an
    /// ack is likely to wait: twice what pongs have shown lately, up to a little over a tick at 30
    /// Hz.
    [[nodiscard]] Duration rto() const {
        constexpr Duration timer_granularity = 2ms;
        constexpr Duration max_ack_delay = 45ms;
        constexpr Duration initial_rto = 400ms;
        constexpr Duration max_rto = 3s;
        const Duration ack_delay = std::min(2 * ack_delay_ + timer_granularity, max_ack_delay);
        return smoothed_ ? std::min(*smoothed_ + 4 * deviation_ + ack_delay, max_rto) : initial_rto;
    }

    /// How far one packet may fall behind a later one without being lost.
    [[nodiscard]] Duration reordering_window() const { return 4 * deviation_; }

private:
    std::optional<Duration> smoothed_;
    Duration deviation_{};
    /// A maximum that decays.
    Duration ack_delay_{};
};

} // namespace mazewars::net
