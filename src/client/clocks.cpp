#include "client/clocks.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace mazewars::client {

void PausableClock::set_paused(bool paused, Instant now) {
    skipped_ += now - paused_at_.value_or(now);
    paused_at_ = paused ? std::optional(now) : std::nullopt;
}

void PlayoutClock::arrived(Tick tick, Instant now) {
    // Four seconds' worth, of which the worst tenth are left to extrapolation: waiting out every
    // lost snapshot would add a tick to the lag of every shot.
    constexpr std::size_t window_size = 120;
    constexpr std::size_t outliers = 12;

    const MatchTime local = now.time_since_epoch();
    if (!newest_) {
        wanted_offset_ = offset_ = local - (tick - Tick(1));
        needed_offsets_.assign(outliers + 1, offset_);
        last_advance_ = now;
    } else if (now != last_arrival_) {
        // A burst of snapshots after a stall counts as one sample.
        if (needed_offsets_.size() == window_size) {
            needed_offsets_.pop_front();
        }
        needed_offsets_.emplace_back(last_advance_.time_since_epoch() - *newest_);
        std::vector<MatchTime> worst(needed_offsets_.begin(), needed_offsets_.end());
        std::ranges::nth_element(worst, worst.begin() + outliers, std::greater{});
        wanted_offset_ = worst[outliers];
    }
    newest_ = tick;
    last_arrival_ = now;
}

MatchTime PlayoutClock::advance(Instant now) {
    constexpr MatchTime jump_beyond = 300ms;
    constexpr MatchTime settles_in = 250ms;

    const MatchTime elapsed = now - std::exchange(last_advance_, now);
    const MatchTime error = wanted_offset_ - offset_;
    if (std::chrono::abs(error) > jump_beyond) {
        offset_ = wanted_offset_;
    } else {
        const MatchTime most = std::min(elapsed, settles_in) / 10;
        offset_ += std::clamp(error * std::min(elapsed / settles_in, 1.0), -most, most);
    }
    return now.time_since_epoch() - offset_;
}

void CommandClock::report_backlog(int backlog) {
    backlog_ += (backlog - backlog_) / 8;
    backlog_jitter_ += (std::min(std::abs(backlog - backlog_), 3.0) - backlog_jitter_) / 32;
}

int CommandClock::advance(Instant now) {
    constexpr Duration longest_frame = 150ms;
    // Proportional control of the backlog, stable up to an RTT of about a second.
    constexpr double gain = 0.015;

    const Duration elapsed = now - std::exchange(last_advance_, now).value_or(now);
    // The server's guesses ride out a little jitter at no cost in lag.
    const double wanted_backlog = std::max(backlog_jitter_ - 0.5, 0.0);
    const double pace = std::clamp(1 + gain * (wanted_backlog - backlog_), 0.5, 1.05);
    phase_ += pace * (MatchTime(std::min(elapsed, longest_frame)) / Step(1));
    const double due = std::floor(phase_);
    phase_ -= due;
    return static_cast<int>(due);
}

} // namespace mazewars::client
