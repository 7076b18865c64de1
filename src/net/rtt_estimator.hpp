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

    /// The retransmission timeout. RTT samples exclude ack delay, so it adds the time that an ack
    /// may wait for the peer's next tick.
    [[nodiscard]] Duration rto() const {
        constexpr Duration peer_tick = 45ms;
        constexpr Duration initial_rto = 400ms;
        constexpr Duration max_rto = 3s;
        return smoothed_ ? std::min(*smoothed_ + 4 * deviation_ + peer_tick, max_rto) : initial_rto;
    }

private:
    std::optional<Duration> smoothed_;
    Duration deviation_{};
};

} // namespace mazewars::net
