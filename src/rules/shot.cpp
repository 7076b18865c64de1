#include "mazewars/rules/shot.hpp"

#include "mazewars/maze/sight.hpp"

#include <algorithm>

namespace mazewars {
namespace {

constexpr std::int64_t subticks_per_second = Subtick(1s).count();

} // namespace

Point position_at(const Shot& shot, Subtick moment) {
    // Longer than any flight, and short enough for the distance to fit a Fixed.
    constexpr Subtick longest = 10min;
    const Subtick flown = std::clamp(moment - shot.fired_at, -longest, longest);
    const Fixed distance{
        static_cast<std::int32_t>(shot.speed.raw * flown.count() / subticks_per_second)};
    return shot.origin + direction(shot.heading) * distance;
}

Subtick wall_time(const Shot& shot, const Maze& maze) {
    const Fixed distance = distance_to_wall(maze, shot.origin, shot.heading);
    return shot.fired_at + Subtick(distance.raw * subticks_per_second / shot.speed.raw);
}

std::optional<Shot> rebound_of(const Shot& shot, const Maze& maze) {
    if (shot.bounces == 0) {
        return std::nullopt;
    }
    const Point way = direction(shot.heading);
    const std::optional<Point> wall = trace(shot.origin, shot.origin + way * (2 * max_maze_side),
                                            [&](Cell cell) { return maze.is_wall(cell); });
    constexpr Fixed hair = Fixed::ratio(1, 64);
    const Point on{way.x < 0_fx ? -hair : hair, way.y < 0_fx ? -hair : hair};
    if (!wall || !maze.is_floor(cell_at(*wall - on))) {
        return std::nullopt;
    }
    const bool stopped_across = maze.is_wall(cell_at(*wall + Point{on.x, -on.y}));
    const bool stopped_down = maze.is_wall(cell_at(*wall + Point{-on.x, on.y}));
    Shot next = shot;
    next.fired_at = std::max(wall_time(shot, maze), shot.fired_at + Subtick(1));
    next.origin = *wall - on;
    // A corner, inner or outer, sends it straight back.
    next.heading = stopped_across == stopped_down ? shot.heading + Angle::degrees(180)
                   : stopped_across               ? Angle::degrees(180) - shot.heading
                                                  : Angle{} - shot.heading;
    next.struck_at.reset();
    --next.bounces;
    next.rebound = true;
    return next;
}

std::optional<Fixed> first_touch(Point from, Point to, Fixed radius) {
    if (within(from, {}, radius)) {
        return 0_fx;
    }
    // Most are far off, and this spares them a square root.
    if (std::min(from.x, to.x) > radius || std::max(from.x, to.x) < -radius ||
        std::min(from.y, to.y) > radius || std::max(from.y, to.y) < -radius) {
        return std::nullopt;
    }
    const Point travel = to - from;
    const Fixed span = length(travel);
    if (span == 0_fx) {
        return std::nullopt;
    }
    const Point along{travel.x / span, travel.y / span};
    const Fixed closest_after = -dot(from, along);
    const Fixed miss = abs(dot(from, right_of(along)));
    if (closest_after < 0_fx || miss > radius) {
        return std::nullopt;
    }
    const Fixed half_chord = square_root(length_squared({radius, {}}) - length_squared({miss, {}}));
    const Fixed entry = std::max(0_fx, closest_after - half_chord);
    return entry <= span ? std::optional(entry / span) : std::nullopt;
}

} // namespace mazewars
