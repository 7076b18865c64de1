// Delta compression: the format of a snapshot's body, with each part as a change from a baseline.
// Positions are quantized, and delta-encoded against a linear extrapolation.
#pragma once

#include "mazewars/protocol/bits.hpp"
#include "mazewars/protocol/snapshot.hpp"

namespace mazewars::protocol {

/// The most of any one kind of thing, entities apart, that a snapshot can list.
inline constexpr std::size_t max_listed = 1024;

/// Writes or reads all of `snapshot` but its tick, which is already set. The View to be written is
/// `quantized`. A whole snapshot is a change from an empty baseline.
template <typename Stream>
void code_changes(Stream& stream, Snapshot& snapshot, const Baseline& baseline);

/// `snapshot`, which was coded against `before`, as a baseline for later ones.
[[nodiscard]] Baseline make_baseline(Snapshot snapshot, const Baseline& before);

} // namespace mazewars::protocol
