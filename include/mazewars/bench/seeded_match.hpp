// One match that every platform must play alike, bit for bit.
#pragma once

#include <cstdint>

namespace mazewars::bench {

struct SeededMatch {
    std::uint64_t state_hash = 0;
    int hits = 0;
};

/// How two minutes among twelve bots of both roles and every skill end, in a generated maze.
[[nodiscard]] SeededMatch play_seeded_match(std::uint64_t seed);

} // namespace mazewars::bench
