// Following a path the way a player does: across rooms, round corners, looking ahead.
#pragma once

#include "bots/situation.hpp"

#include <span>
#include <vector>

namespace mazewars::bots {

class Route {
public:
    Route() = default;
    /// `path` is from `find_path`.
    Route(const Maze& maze, std::vector<Cell> path);

    /// Moves on to the leg that `position` has reached. False once the route is walked, or has been
    /// strayed from too far to be of use.
    [[nodiscard]] bool advance(Point position);

    /// How to walk it and where to look, after `advance` has returned true.
    [[nodiscard]] MoveIntent steer(Point position) const;

    [[nodiscard]] bool crosses(std::span<const Cell> cells) const;
    /// The cells that come after `cell`, if it is on the route.
    [[nodiscard]] std::span<const Cell> after(Cell cell) const;
    [[nodiscard]] bool empty() const { return legs_.empty(); }
    [[nodiscard]] Cell goal() const { return path_.back(); }

private:
    /// A straight line with nothing but floor round it.
    struct Leg {
        Point start;
        Point along;
        Fixed length;
    };

    /// The point of the route that lies `distance` further on than `position`.
    [[nodiscard]] Point ahead_of(Point position, Fixed distance) const;

    std::vector<Cell> path_;
    std::vector<Leg> legs_;
    std::size_t leg_ = 0;
};

} // namespace mazewars::bots
