// A match's units of time. Its clock is negative during the countdown and zero at the start.
#pragma once

#include "mazewars/base/time.hpp"

#include <cstdint>

namespace mazewars {

/// One step of the world, and one snapshot.
using Tick = std::chrono::duration<std::int64_t, std::ratio<1, 30>>;

/// What one Command lasts.
using Step = std::chrono::duration<std::int64_t, std::ratio<1, 60>>;

/// A moment between ticks: when a shot left, or what a screen showed.
using Subtick = std::chrono::duration<std::int64_t, std::ratio<1, 480>>;

inline constexpr int steps_per_tick = Step(Tick(1)).count();

} // namespace mazewars
