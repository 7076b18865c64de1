// Straight lines through the grid, in exact integers. A line through the very corner of a wall is
// blocked by it, so nothing slips between two walls that touch diagonally.
#pragma once

#include "mazewars/base/angle.hpp"
#include "mazewars/maze/maze.hpp"

#include <cstdint>
#include <cstdlib>
#include <optional>

namespace mazewars {

/// Follows the line from `from` to `to`, offering `stops` each cell that it enters or whose corner
/// it touches, in order. Gives the point at which it meets the first one that stops it. The cell of
/// `from` is not offered.
template <typename Stops>
[[nodiscard]] std::optional<Point> trace(Point from, Point to, Stops stops) {
    Cell cell = cell_at(from);
    const Cell last = cell_at(to);
    const Cell step{to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
    const std::int64_t run = abs(to.x - from.x).raw;
    const std::int64_t rise = abs(to.y - from.y).raw;
    // How far along each axis the next grid line is.
    std::int64_t gap_x = abs(Fixed::whole(step.x > 0 ? cell.x + 1 : cell.x) - from.x).raw;
    std::int64_t gap_y = abs(Fixed::whole(step.y > 0 ? cell.y + 1 : cell.y) - from.y).raw;
    const auto reached = [&](std::int64_t part, std::int64_t whole) {
        return from + Point{{static_cast<std::int32_t>(step.x * run * part / whole)},
                            {static_cast<std::int32_t>(step.y * rise * part / whole)}};
    };
    while (cell != last) {
        const bool across = cell.x != last.x && (cell.y == last.y || gap_x * rise <= gap_y * run);
        const bool down = cell.y != last.y && (cell.x == last.x || gap_y * run <= gap_x * rise);
        if (across && down &&
            (stops(Cell{cell.x + step.x, cell.y}) || stops(Cell{cell.x, cell.y + step.y}))) {
            return reached(gap_x, run);
        }
        cell = cell + Cell{across ? step.x : 0, down ? step.y : 0};
        if (stops(cell)) {
            return across ? reached(gap_x, run) : reached(gap_y, rise);
        }
        gap_x += across ? Fixed::one : 0;
        gap_y += down ? Fixed::one : 0;
    }
    return std::nullopt;
}

/// Whether no wall lies between two points on the floor.
[[nodiscard]] bool in_sight(const Maze& maze, Point from, Point to);

/// How many wall cells lie between two points: what muffles a sound.
[[nodiscard]] int walls_between(const Maze& maze, Point from, Point to);

/// How far it is along `heading` to the first wall.
[[nodiscard]] Fixed distance_to_wall(const Maze& maze, Point from, Angle heading);

/// The point of `cell` that is closest to `point`.
[[nodiscard]] constexpr Point nearest_in(Cell cell, Point point) {
    const auto clamped = [](Fixed value, int low) {
        const Fixed start = Fixed::whole(low);
        return value < start ? start : value > start + 1_fx ? start + 1_fx : value;
    };
    return {clamped(point.x, cell.x), clamped(point.y, cell.y)};
}

} // namespace mazewars
