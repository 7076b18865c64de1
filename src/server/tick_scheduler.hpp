#pragma once

#include "mazewars/rules/clock.hpp"

namespace mazewars::server {

/// The fixed timestep's schedule. Each tick's deadline is computed from the first, so rounding and
/// lateness never add up.
class TickScheduler {
public:
    /// A short stall is made up for. After a longer one, such as a laptop's sleep, the match goes
    /// on from where it was instead of racing ahead.
    static constexpr Duration longest_catch_up = 250ms;

    explicit TickScheduler(Instant start) : start_(start) {}

    [[nodiscard]] Instant due() const { return start_ + std::chrono::ceil<Duration>(ticks_); }

    /// Call as the tick that was due begins. Gives how many ticks are given up.
    Tick begin_tick(Instant now) {
        const Duration lateness = now - due();
        const bool stalled = lateness > longest_catch_up;
        if (stalled) {
            *this = TickScheduler(now);
        }
        ++ticks_;
        return stalled ? std::chrono::floor<Tick>(lateness) : Tick(0);
    }

private:
    Instant start_;
    Tick ticks_{};
};

} // namespace mazewars::server
