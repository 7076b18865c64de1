// What every part of a bot is handed at a tick, and what the parts answer with.
#pragma once

#include "bots/traits.hpp"
#include "mazewars/base/random.hpp"
#include "mazewars/rules/body.hpp"

namespace mazewars::bots {

struct Situation {
    const Maze& maze;
    const Traits& traits;
    Random& random;
    Tick now;
    const Body& body;
    /// Where it looks and fires from.
    Point eye = eye_of(body, maze);

    [[nodiscard]] Cell here() const { return cell_at(body.position); }
    [[nodiscard]] bool chance(int percent) const { return random.chance(percent, 100); }
};

/// What a bot wants to do, before its input limits.
struct MoveIntent {
    /// The way to walk on the map, of any length; nothing to stand still.
    Point walk;
    Angle look;
    /// As soon as it has turned to `look`.
    bool fire = false;
    bool ability = false;
    /// 1 to lean to the right, -1 to the left.
    int peek = 0;
    /// At the least pace, so as to stop on a spot.
    bool creep = false;
};

inline constexpr int ticks_per_second = Tick(1s).count();
inline constexpr std::array<Cell, 4> diagonals{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// `offset` at a length of one, or nothing if it has none.
[[nodiscard]] inline Point unit(Point offset) {
    const Fixed size = length(offset);
    return size == 0_fx ? Point{} : Point{offset.x / size, offset.y / size};
}

[[nodiscard]] constexpr Point offset_of(Cell side) {
    return {Fixed::whole(side.x), Fixed::whole(side.y)};
}

} // namespace mazewars::bots
