#pragma once

#include <chrono>

namespace mazewars {

using namespace std::chrono_literals;

using Duration = std::chrono::microseconds;

/// A moment on a clock that never goes back. Logic is handed one; tests make them up.
using Instant = std::chrono::time_point<std::chrono::steady_clock, Duration>;

/// The real time. Only the shells that do I/O call this.
[[nodiscard]] inline Instant read_clock() {
    return std::chrono::time_point_cast<Duration>(std::chrono::steady_clock::now());
}

[[nodiscard]] constexpr double in_seconds(std::chrono::duration<double> duration) {
    return duration.count();
}

[[nodiscard]] constexpr Duration from_seconds(double seconds) {
    return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}

} // namespace mazewars
