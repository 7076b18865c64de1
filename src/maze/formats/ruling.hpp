// Where a picture of a maze is ruled into cells, found one axis at a time.
#pragma once

#include <vector>

namespace mazewars::formats {

/// What all the lines of pixels that run one way have in common.
struct Profile {
    /// How many lines change between dark and light just before each pixel.
    std::vector<int> edges;
    /// How many stretches of one shade there are of each length.
    std::vector<int> runs;

    explicit Profile(int length) : edges(length), runs(length + 1) {}
};

/// The thinnest wall or corridor, in pixels. Blur leaves slivers at corners, which do not count.
[[nodiscard]] int thinnest_run(const Profile& profile, bool shaded);

/// The middle pixel of each cell of the even grid that the edges lie on. Empty if there is no such
/// grid with 2 or more pixels to a cell.
[[nodiscard]] std::vector<int> even_cells(const Profile& profile, int thinnest);

/// Whether the edges bear out so many even cells clearly better than one more or one fewer.
[[nodiscard]] bool is_the_only_fit(const Profile& profile, std::size_t cells);

/// Whether any edge lies a pixel from another, as along a wall that is not straight.
[[nodiscard]] bool has_ragged_edges(const Profile& profile);

/// The middle pixel between each edge and the next, for a drawing with walls thinner than its
/// corridors.
[[nodiscard]] std::vector<int> cells_between_edges(const Profile& profile);

} // namespace mazewars::formats
