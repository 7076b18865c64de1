// The search for a few bases that are far apart and fair to every team.
#pragma once

#include "maze/bases/arena.hpp"

namespace mazewars::base_placement {

/// More bases than this are only spread out.
inline constexpr int most_balanced = 4;

/// The `marked` first nodes and then the placed bases. `count` is from 2 to `most_balanced`, and
/// the arena has at least that many sites.
[[nodiscard]] Nodes balanced_bases(const BaseArena& arena, int marked, int count);

} // namespace mazewars::base_placement
