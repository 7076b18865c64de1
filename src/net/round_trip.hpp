#pragma once

#include "mazewars/base/time.hpp"

#include <algorithm>
#include <optional>

namespace mazewars::net {

/// The round trip and its deviation, smoothed as TCP does (RFC 6298).
class RoundTrip {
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

    /// How long an acknowledgement may take. Samples leave out the peer's wait for its next tick.
    [[nodiscard]] Duration patience() const {
        constexpr Duration peer_tick = 45ms;
        constexpr Duration unmeasured = 400ms;
        constexpr Duration longest = 3s;
        return smoothed_ ? std::min(*smoothed_ + 4 * deviation_ + peer_tick, longest) : unmeasured;
    }

private:
    std::optional<Duration> smoothed_;
    Duration deviation_{};
};

} // namespace mazewars::net
