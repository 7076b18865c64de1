// A shot at a moment between subticks.
#pragma once

#include "mazewars/client/interpolated_view.hpp"
#include "mazewars/rules/mode_spec.hpp"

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
    return {shot.owner,
            shot.fired_at,
            to_vec(point_at(shot, moment)),
            shot.heading,
            shot.ambush,
            flown_by(shot, moment),
            shot.shell,
            shot.bounces > 0 || shot.rebound};
}

[[nodiscard]] inline Impact impact_at(const Shot& shot, MatchTime moment, bool on_wall) {
    return {.owner = shot.owner,
            .fired_at = shot.fired_at,
            .position = to_vec(point_at(shot, moment)),
            .on_wall = on_wall,
            .shell = shot.shell};
}

/// Zero if shots go through it.
[[nodiscard]] inline Fixed radius_of(const Entity& entity, ModeId mode) {
    const std::span<const EntityKind> kinds = spec_of(mode).entity_kinds;
    return entity.kind < kinds.size() ? kinds[entity.kind].radius : Fixed{};
}

/// The Impact of a shot that the server has ended at `end`.
[[nodiscard]] inline Impact final_impact(const Shot& shot, MatchTime end, const View& view,
                                         ModeId mode) {
    // The entity may have moved on a little since.
    constexpr Fixed slack = 0.3_fx;
    Impact impact = impact_at(shot, end, !shot.struck_at);
    const Point point = point_at(shot, end);
    const auto struck = std::ranges::find_if(view.entities, [&](const Entity& entity) {
        const Fixed radius = radius_of(entity, mode);
        return shot.struck_at && radius > 0_fx && entity.player != shot.owner &&
               within(entity.position, point, radius + slack);
    });
    if (struck != view.entities.end()) {
        impact.struck = struck->id;
    }
    return impact;
}

/// When the server's shot ends, given when it would meet a wall.
[[nodiscard]] inline Subtick end_of(const Shot& shot, Subtick meets_wall) {
    return std::max(std::min(shot.struck_at.value_or(meets_wall), meets_wall), shot.fired_at);
}

} // namespace mazewars::client
