// Where factories and beacons stand.
#pragma once

#include "rules_army.hpp"

namespace mazewars::modes::siege {

inline constexpr int max_beacons = 8;

struct Layout {
    /// One for each of the sides that were given, in their order.
    std::vector<Cell> factories;
    std::vector<Cell> beacons;
};

/// For armies of these sides. Team-mates are neighbours, and each beacon is as far from one side
/// as from another.
[[nodiscard]] Layout lay_out(const Maze& maze, std::vector<Side> owners, Random& random);

/// For a late joiner of `side`: the floor cell that is farthest from its enemies, clear of the
/// other factories and of `beacons`.
[[nodiscard]] Cell safest_site(const sim::World& world, const std::vector<Army>& armies, Side side,
                               std::vector<Cell> beacons);

} // namespace mazewars::modes::siege
