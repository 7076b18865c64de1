// A bot's sense of the ground near it: ways on, ways round, cover and hiding places.
#pragma once

#include "bots/situation.hpp"
#include "mazewars/rules/view.hpp"

#include <optional>
#include <vector>

namespace mazewars::bots {

struct NearbyCell {
    Cell cell;
    int steps = 0;
};

/// The bot's own cell, and the floor that is fewer than `limit` steps from it, nearest first.
/// `walls` are taken for real ones.
[[nodiscard]] std::vector<NearbyCell> floor_around(const Situation& situation, int limit,
                                                   std::span<const Cell> walls = {});

/// Whether no wall, true or false, stands between `eye` and `point`, which may be in a false one.
[[nodiscard]] bool unobstructed(const Maze& maze, const View& view, Point eye, Point point);

/// Where someone last seen at `position` will be a few steps later, if they keep to their corridor.
[[nodiscard]] Cell likely_whereabouts(const Maze& maze, Point position, Point velocity);

/// A path to `goal` that arrives by another way than the shortest, if one is not much longer.
[[nodiscard]] std::optional<std::vector<Cell>> way_round(const Situation& situation, Cell goal);

/// The nearest cell that cannot be seen from `threat` and is no nearer to it.
[[nodiscard]] std::optional<Cell> cover_from(const Situation& situation, Point threat);

/// The best alcove or junction within `steps` for a Cube to wait in.
[[nodiscard]] std::optional<Cell> hiding_place(const Situation& situation, int steps);

/// The way to face to see the first of someone who comes from `source`.
[[nodiscard]] std::optional<Angle> approach_from(const Situation& situation, Cell source);

/// A way out of the bot's cell, chosen at random with the longer views more often.
[[nodiscard]] Angle some_outlook(const Situation& situation);

} // namespace mazewars::bots
