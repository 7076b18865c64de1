// Reads other people's pictures: finds the grid, checks that the picture bears it out, and samples
// it.
#include "mazewars/maze/picture.hpp"

#include "maze/formats/bitmap.hpp"
#include "maze/formats/own_picture.hpp"
#include "maze/formats/ruling.hpp"

#include <algorithm>
#include <numeric>

namespace mazewars {
namespace {

using formats::Bitmap;

formats::Profile profile_of(const Bitmap& ink, bool across) {
    const auto [length, lines] = across ? ink.size() : Cell{ink.size().y, ink.size().x};
    formats::Profile profile(length);
    for (int line = 0; line < lines; ++line) {
        const auto dark = [&](int at) {
            return ink.dark(across ? Cell{at, line} : Cell{line, at});
        };
        int start = 0;
        bool shade = dark(0);
        for (int at = 1; at < length; ++at) {
            if (dark(at) != shade) {
                ++profile.edges[at];
                ++profile.runs[at - start];
                start = at;
                shade = !shade;
            }
        }
        ++profile.runs[length - start];
    }
    return profile;
}

std::vector<int> every_pixel(int length) {
    std::vector<int> pixels(length);
    std::iota(pixels.begin(), pixels.end(), 0);
    return pixels;
}

/// The pixels at which to sample the cells.
struct Ruling {
    std::vector<int> columns;
    std::vector<int> rows;
};

/// Whether every cell of an even grid is of one shade, but for its edges and a speck or two.
bool is_borne_out(const Ruling& grid, const Bitmap& ink) {
    const Cell cells{static_cast<int>(grid.columns.size()), static_cast<int>(grid.rows.size())};
    if (cells.x == 0 || cells.y == 0) {
        return false;
    }
    const Cell reach{(ink.size().x / cells.x - 1) / 3, (ink.size().y / cells.y - 1) / 3};
    const CellRange core{2 * reach.x + 1, 2 * reach.y + 1};
    for (const Cell cell : CellRange{cells.x, cells.y}) {
        const Cell middle{grid.columns[cell.x], grid.rows[cell.y]};
        int odd = 0;
        for (const Cell offset : core) {
            odd += ink.dark(middle + offset - reach) != ink.dark(middle) ? 1 : 0;
        }
        if (4 * odd > core.width * core.height) {
            return false;
        }
    }
    return true;
}

bool has_cell_in_doubt(const Ruling& ruling, const Bitmap& ink) {
    return std::ranges::any_of(ruling.rows, [&](int y) {
        return std::ranges::any_of(ruling.columns, [&](int x) { return ink.in_doubt({x, y}); });
    });
}

Error too_blurred() {
    return fail("the picture is too blurred for its cells to be told apart; use the original, or "
                "scale that up by a whole number with no smoothing");
}

Result<Ruling> find_ruling(Bitmap& ink) {
    const formats::Profile across = profile_of(ink, true);
    const formats::Profile down = profile_of(ink, false);
    const int thinnest_across = formats::thinnest_run(across, ink.shaded());
    const int thinnest_down = formats::thinnest_run(down, ink.shaded());
    if (std::min(thinnest_across, thinnest_down) > 1) {
        const Ruling even{formats::even_cells(across, thinnest_across),
                          formats::even_cells(down, thinnest_down)};
        if (is_borne_out(even, ink)) {
            if (formats::is_the_only_fit(across, even.columns.size()) &&
                formats::is_the_only_fit(down, even.rows.size())) {
                return even;
            }
            return ink.blurred()
                       ? too_blurred()
                       : fail("the picture fits grids of several sizes, since it has few walls and "
                              "its cells are no whole number of pixels; scale the original up by a "
                              "whole number");
        }
    } else if (!ink.blurred() && std::max(ink.size().x, ink.size().y) <= max_maze_side) {
        if (!ink.walled_in()) {
            ink.keep_margin();
        }
        return Ruling{every_pixel(ink.size().x), every_pixel(ink.size().y)};
    }
    if (ink.blurred() && (formats::has_ragged_edges(across) || formats::has_ragged_edges(down))) {
        return too_blurred();
    }
    return Ruling{formats::cells_between_edges(across), formats::cells_between_edges(down)};
}

} // namespace

Result<Maze> maze_from_picture(const Image& image) {
    if (auto own = formats::from_own_picture(image)) {
        return std::move(*own);
    }
    Bitmap ink(image);
    if (ink.blank()) {
        return fail("the picture has nothing dark in it; draw walls dark and floor light");
    }
    const Result<Ruling> ruling = find_ruling(ink);
    if (!ruling) {
        return ruling.error();
    }
    if (has_cell_in_doubt(*ruling, ink)) {
        return too_blurred();
    }
    const auto& [columns, rows] = *ruling;
    if (std::max(std::ssize(columns), std::ssize(rows)) > max_maze_side) {
        return fail("the picture shows {}×{} cells, or no grid at all; a maze is at most {}×{}",
                    columns.size(), rows.size(), max_maze_side, max_maze_side);
    }
    Maze maze(static_cast<int>(columns.size()), static_cast<int>(rows.size()));
    for (const Cell cell : maze.cells()) {
        maze.set(cell, ink.dark({columns[cell.x], rows[cell.y]}) ? Tile::Wall : Tile::Floor);
    }
    return maze;
}

} // namespace mazewars
