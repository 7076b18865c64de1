// The format of a snapshot's body: each part as a change from a baseline.
#pragma once

#include "mazewars/protocol/bits.hpp"
#include "mazewars/protocol/snapshot.hpp"

namespace mazewars::protocol {

/// Writes or reads all of `snapshot` but its tick, which is already set. The View to be written is
/// `quantized`. A whole snapshot is a change from an empty baseline.
template <typename Stream>
void code_changes(Stream& stream, Snapshot& snapshot, const Baseline& baseline);

/// `snapshot`, which was coded against `before`, as a baseline for later ones.
[[nodiscard]] Baseline make_baseline(Snapshot snapshot, const Baseline& before);

} // namespace mazewars::protocol
