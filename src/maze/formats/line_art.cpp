#include "maze/formats/line_art.hpp"

#include "maze/formats/thin_walls.hpp"

#include <algorithm>
#include <cctype>

namespace mazewars::formats {
namespace {

using Glyphs = std::u32string_view;

// Of Unicode's box-drawing characters, those with an arm to each side.
constexpr Glyphs reach_east = U"─━═┌┏╔╒╓╭└┗╚╘╙╰├┣╠╞╟┬┳╦╤╥┴┻╩╧╨┼╋╬╪╫╶╺";
constexpr Glyphs reach_south = U"│┃║┌┏╔╒╓╭┐┓╗╕╖╮├┣╠╞╟┤┫╣╡╢┬┳╦╤╥┼╋╬╪╫╷╻";
constexpr Glyphs strokes_across = U"-=";

bool among(Glyphs glyphs, Symbol symbol) {
    return glyphs.find(symbol) != Glyphs::npos;
}

bool is_box(Symbol symbol) {
    return symbol >= U'\u2500' && symbol <= U'\u257f';
}

int count_of(const SymbolGrid& grid, const auto& wanted) {
    std::ptrdiff_t count = 0;
    for (const SymbolRow& row : grid.rows) {
        count += std::ranges::count_if(row.symbols, wanted);
    }
    return static_cast<int>(count);
}

int count_among(const SymbolGrid& grid, Glyphs glyphs) {
    return count_of(grid, [&](Symbol symbol) { return among(glyphs, symbol); });
}

struct Strokes {
    Raster raster;
    WallLines lines;
};

/// A row of text may be both a line of walls and the corridor under it, so each takes two.
Strokes trace_boxes(const SymbolGrid& grid) {
    Raster raster{grid.size() + grid.size() - Cell{1, 1}};
    for (const Cell cell : CellRange{grid.size().x, grid.size().y}) {
        const Symbol symbol = grid.at(cell);
        if (is_box(symbol)) {
            raster.paint(cell + cell);
        }
        for (const auto& [glyphs, side] :
             {std::pair(reach_east, sides[0]), {reach_south, sides[1]}}) {
            if (among(glyphs, symbol) && is_box(grid.at(cell + side))) {
                raster.paint(cell + cell + side);
            }
        }
    }
    WallLines lines = wall_lines_of(raster);
    return {std::move(raster), std::move(lines)};
}

/// `_` lies under its cell, and `|` beside it.
Strokes trace_underscores(const SymbolGrid& grid) {
    Raster raster{{grid.size().x, 2 * grid.size().y - 1}};
    WallLines lines{std::vector<bool>(raster.size.x), std::vector<bool>(raster.size.y)};
    lines.columns.front() = lines.columns.back() = true;
    for (const Cell cell : CellRange{grid.size().x, grid.size().y}) {
        lines.rows[2 * cell.y] = true;
        if (grid.at(cell) == U'_') {
            raster.paint({cell.x, 2 * cell.y});
        } else if (grid.at(cell) == U'|' && cell.y > 0) {
            raster.paint({cell.x, 2 * cell.y - 1});
            lines.columns[cell.x] = true;
        }
    }
    return {std::move(raster), std::move(lines)};
}

/// Posts are whatever the rows with `-` in them begin with.
Strokes trace_posts(const SymbolGrid& grid) {
    std::u32string posts = U"+";
    for (const SymbolRow& row : grid.rows) {
        if (row.symbols.find_first_of(strokes_across) != Glyphs::npos && row.symbols[0] != blank) {
            posts += among(posts, row.symbols[0]) || among(strokes_across, row.symbols[0])
                         ? U""
                         : row.symbols.substr(0, 1);
        }
    }
    Raster raster{grid.size()};
    WallLines lines{std::vector<bool>(raster.size.x), std::vector<bool>(raster.size.y)};
    for (int y = 0; y < raster.size.y; ++y) {
        const Symbol first = grid.at({0, y});
        lines.rows[y] = (among(posts, first) && first != U'|') ||
                        grid.rows[y].symbols.find_first_of(strokes_across) != Glyphs::npos;
    }
    for (const Cell cell : raster.cells()) {
        const Symbol symbol = grid.at(cell);
        const bool upright = symbol == U'|' || (lines.rows[cell.y] && among(posts, symbol) &&
                                                among(posts, grid.at({cell.x, 0})));
        lines.columns[cell.x] = lines.columns[cell.x] || upright;
        if (upright || among(strokes_across, symbol) || (lines.rows[cell.y] && symbol == U'+')) {
            raster.paint(cell);
        }
    }
    return {std::move(raster), std::move(lines)};
}

int band_at(const std::vector<Band>& bands, int at) {
    return static_cast<int>(std::ranges::upper_bound(bands, at, {}, &Band::end) - bands.begin());
}

} // namespace

bool is_line_art(const SymbolGrid& grid) {
    const int strokes =
        count_of(grid, is_box) + (count_among(grid, U"|") >= 2 ? count_among(grid, U"|-=_") : 0);
    return strokes > 4 && strokes > count_among(grid, U"#");
}

Result<LevelFile> read_line_art(const SymbolGrid& grid, Warnings warnings) {
    const bool boxes = count_of(grid, is_box) > 4;
    const bool posts = !boxes && count_among(grid, strokes_across) > count_among(grid, U"_");
    const Strokes strokes = (boxes ? trace_boxes : posts ? trace_posts : trace_underscores)(grid);
    std::optional<ThinWalls> found = reduce_thin_walls(strokes.raster, strokes.lines);
    if (!found || found->thickest_wall > 1) {
        const auto odd = std::ranges::find_if(grid.rows, [&](const SymbolRow& row) {
            return row.symbols.size() != grid.rows.front().symbols.size();
        });
        return fail("line {}: the walls of this drawing do not line up, or it has over {} cells a "
                    "side; each cell must be as wide as the next, with a whole border round all",
                    (odd != grid.rows.end() ? *odd : grid.rows.back()).line, max_maze_side / 2 - 1);
    }
    const bool contest = posts && among(U"oO+", grid.at({0, 0}));
    LevelFile file{
        {std::move(found->maze)}, contest ? "micromouse" : "ascii", {}, std::move(warnings)};
    for (const Cell cell : CellRange{contest ? grid.size().x : 0, grid.size().y}) {
        const Symbol symbol = grid.at(cell);
        if (!strokes.lines.rows[cell.y] && symbol < 128 &&
            std::isalnum(static_cast<int>(symbol)) != 0) {
            file.marks.push_back({band_at(found->columns, cell.x), band_at(found->rows, cell.y)});
        }
    }
    return file;
}

} // namespace mazewars::formats
