// A snapshot's entities. There may be hundreds, of which most stand still or go straight on, so
// they are run-length encoded against dead reckoning: those cost next to nothing.
#pragma once

#include "mazewars/protocol/snapshot.hpp"

namespace mazewars::protocol {

inline constexpr int entity_heading_bits = 7;

/// Writes or reads `entities`, which are quantized and `age` ticks newer than the baseline's.
template <typename Stream>
void code_entities(Stream& stream, std::vector<Entity>& entities, const Baseline& baseline,
                   int age);

/// How far each of `entities` has moved in each of the `ticks` since `before`.
[[nodiscard]] std::vector<Point> velocities_of(const std::vector<Entity>& entities,
                                               const std::vector<Entity>& before, int ticks);

} // namespace mazewars::protocol
