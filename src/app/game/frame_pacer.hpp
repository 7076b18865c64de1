#pragma once

#include "mazewars/base/time.hpp"

#include <optional>

namespace mazewars::app {

/// Decides when each frame begins: steadily while anything is going on, and otherwise only as often
/// as a small share of one core allows.
class FramePacer {
public:
    static constexpr int idle_share_percent = 7;
    static constexpr Duration longest_idle_interval = 100ms;

    struct FrameTiming {
        Instant began;
        /// Its time, less any wait for the display.
        Duration work{};
        bool busy = false;
    };

    struct Limits {
        /// Frames a second; 0 follows the display.
        int cap = 0;
        int refresh_rate = 60;
        /// Presenting waits for the display.
        bool synchronised = false;
    };

    /// The next frame begins at `latest`, or from `earliest` on if there is input.
    struct Plan {
        Instant earliest;
        Instant latest;
    };

    [[nodiscard]] Plan plan(const FrameTiming& frame, const Limits& limits);

private:
    Instant due_;
    std::optional<Duration> usual_work_;
};

} // namespace mazewars::app
