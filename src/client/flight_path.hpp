// A shot at a moment between subticks.
#pragma once

#include "mazewars/client/interpolated_view.hpp"

#include <algorithm>

namespace mazewars::client {

[[nodiscard]] inline float flown_by(const Shot& shot, MatchTime moment) {
    return shot.speed.to_float() * static_cast<float>(in_seconds(moment - shot.fired_at));
}

[[nodiscard]] inline Point point_at(const Shot& shot, MatchTime moment) {
    const Fixed distance{static_cast<std::int32_t>(flown_by(shot, moment) * Fixed::one)};
    return shot.origin + direction(shot.heading) * distance;
}

[[nodiscard]] inline Tracer tracer_at(const Shot& shot, MatchTime moment) {
    return {shot.owner,   shot.fired_at, to_vec(point_at(shot, moment)),
            shot.heading, shot.ambush,   flown_by(shot, moment)};
}

[[nodiscard]] inline Impact impact_at(const Shot& shot, MatchTime moment, bool on_wall) {
    return {.owner = shot.owner,
            .fired_at = shot.fired_at,
            .position = to_vec(point_at(shot, moment)),
            .on_wall = on_wall};
}

/// When the server's shot ends, given when it would meet a wall.
[[nodiscard]] inline Subtick end_of(const Shot& shot, Subtick meets_wall) {
    return std::max(std::min(shot.struck_at.value_or(meets_wall), meets_wall), shot.fired_at);
}

} // namespace mazewars::client
