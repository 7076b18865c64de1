// One match that every platform must play alike, bit for bit.
#pragma once

#include "mazewars/rules/settings.hpp"

namespace mazewars::bench {

/// Plays two minutes among twelve bots of both roles and every skill, in a generated maze. Gives
/// the hash of the final state and the number of hits, as a line of text.
[[nodiscard]] std::string play_seeded_match(ModeId mode, std::uint64_t seed);

} // namespace mazewars::bench
