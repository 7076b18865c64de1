#pragma once

#include "mazewars/base/angle.hpp"
#include "mazewars/rules/clock.hpp"

#include <cstdint>
#include <optional>

namespace mazewars {

/// What a player does for one Step. People and bots have no other way to move or fire.
struct Command {
    /// A key held, or a stick pushed all the way.
    static constexpr int full = 3;

    /// From `-full` to `full`. Together they never give more than the walking speed.
    std::int8_t forward = 0;
    /// Positive to the right.
    std::int8_t strafe = 0;
    /// -1 to the left, 1 to the right.
    std::int8_t peek = 0;
    bool fire = false;
    bool ability = false;
    Angle heading;
    /// For lag compensation: with `fire`, the moment of the match at which the shooter's screen
    /// showed the others. A bot sees the present, and leaves it empty.
    std::optional<Subtick> seen_at;

    friend bool operator==(const Command&, const Command&) = default;
};

} // namespace mazewars
