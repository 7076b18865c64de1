#pragma once

#include "mazewars/base/angle.hpp"
#include "mazewars/maze/maze.hpp"
#include "mazewars/rules/clock.hpp"
#include "mazewars/rules/player.hpp"
#include "mazewars/rules/tuning.hpp"

#include <optional>

namespace mazewars {

[[nodiscard]] constexpr Fixed speed_of_shot(bool ambush, bool shell = false) {
    return shell ? tuning::shell_speed : ambush ? tuning::ambush_speed : tuning::shot_speed;
}

/// A projectile. Its whole flight follows from how it left, so it is sent once and then computed.
struct Shot {
    PlayerId owner{};
    /// The moment that its shooter saw, which may be before the server learned of it. No two shots
    /// of one owner share it.
    Subtick fired_at{};
    Point origin;
    Angle heading;
    bool ambush = false;
    /// Fired by one of its owner's entities, and not by their body: so they cannot predict it.
    bool shell = false;
    /// When it struck a player or an entity, or burst. An end at a wall is not sent: `wall_time`
    /// gives it.
    std::optional<Subtick> struck_at;
    /// A replay has its own, so that it outlasts a change of tuning.
    Fixed speed = speed_of_shot(ambush, shell);
    /// How many more walls it bounces off. Each bounce is a new Shot, which is a `rebound`.
    std::uint8_t bounces = 0;
    bool rebound = false;

    friend bool operator==(const Shot&, const Shot&) = default;
};

/// Where the shot is at `moment`, if nothing has stopped it.
[[nodiscard]] Point position_at(const Shot& shot, Subtick moment);

/// When the shot reaches the first true wall in its way.
[[nodiscard]] Subtick wall_time(const Shot& shot, const Maze& maze);

/// The Shot that leaves that wall, if this one bounces.
[[nodiscard]] std::optional<Shot> rebound_of(const Shot& shot, const Maze& maze);

/// How far through a stretch of time, from 0 to 1, a shot first touches a body of `radius`. Both
/// move evenly; `from` and `to` are the shot's offsets from the body at the stretch's two ends.
[[nodiscard]] std::optional<Fixed> first_touch(Point from, Point to, Fixed radius);

} // namespace mazewars
