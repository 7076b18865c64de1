// The `stone` theme's textures: brightness alone, with the lamps' light baked in. Each texel is two
// bytes, one for above the horizon and one for its twin below, so that one fetch serves both.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace mazewars::render {

struct Masonry {
    /// Both textures repeat after this many cells. A lamp hangs in each cell whose x and y are odd.
    static constexpr int cells = 2;
    /// Texels along that length at the finest level.
    static constexpr int side = 1024;

    /// The wall is mip-mapped along and up separately, because it is mostly seen at a slant.
    /// A level `w` columns wide begins at column `w`.
    /// Within a column, a level of `n` steps from the eye to the edge begins at texel `n * 1.5`.
    static constexpr int least_columns = 2;
    static constexpr int most_steps = 256;
    static constexpr int least_steps = 4;
    /// Enough for any level, and for vectors that read past its end.
    static constexpr int run_bytes = 2 * most_steps + 64;
    static constexpr int column_bytes = 3 * most_steps + run_bytes;
    std::vector<std::uint8_t> wall;

    /// Ceiling and floor. Level `n` is a square of `side >> n`, stored as bands eight texels high,
    /// each by columns, so that texels near each other in any direction share a cache line.
    static constexpr int ground_levels = 8;
    std::array<std::vector<std::uint8_t>, ground_levels> ground;
};

/// Built on first use and shared by every renderer.
[[nodiscard]] const Masonry& masonry();

} // namespace mazewars::render
