#pragma once

#include "mazewars/base/time.hpp"

#include <algorithm>

namespace mazewars {

/// A token bucket: lets something happen `burst` times at once, and then once each `interval`.
class RateLimiter {
public:
    constexpr RateLimiter(int burst, Duration interval) : burst_(burst), interval_(interval) {}

    [[nodiscard]] bool has_some(Instant now, int cost = 1) const {
        return full_at_ <= now + interval_ * (burst_ - cost);
    }
    [[nodiscard]] bool is_full(Instant now) const { return full_at_ <= now; }

    /// False, and nothing is spent, if there are too few tokens.
    bool spend(Instant now, int cost = 1) {
        if (!has_some(now, cost)) {
            return false;
        }
        full_at_ = std::max(full_at_, now) + interval_ * cost;
        return true;
    }

private:
    int burst_;
    Duration interval_;
    Instant full_at_ = Instant::min();
};

} // namespace mazewars
