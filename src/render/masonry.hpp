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
    /// A level `w` columns wide begins at column `w`, and column `2 * side` repeats column `side`.
    /// Within a column, a level of `n` steps from the eye to the edge begins at texel `n * 1.5`.
    static constexpr int least_columns = 2;
    static constexpr int most_steps = 256;
    static constexpr int least_steps = 4;
    static constexpr int column_bytes = 1344;
    std::vector<std::uint8_t> wall;

    /// Ceiling and floor. Level `n` is a square of `side >> n`, in rows.
    static constexpr int ground_levels = 9;
    std::array<std::vector<std::uint8_t>, ground_levels> ground;
};

/// The same every time.
[[nodiscard]] Masonry build_masonry();

} // namespace mazewars::render
