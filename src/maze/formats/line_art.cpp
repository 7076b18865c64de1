#include "maze/formats/line_art.hpp"

#include "maze/formats/thin_walls.hpp"

#include <algorithm>
#include <cctype>

namespace mazewars::formats {
namespace {

// Of Unicode's box-drawing characters, those with an arm to each side.
constexpr SymbolsView reach_east = U"─━═┌┏╔╒╓╭└┗╚╘╙╰├┣╠╞╟┬┳╦╤╥┴┻╩╧╨┼╋╬╪╫╶╺";
constexpr SymbolsView reach_south = U"│┃║┌┏╔╒╓╭┐┓╗╕╖╮├┣╠╞╟┤┫╣╡╢┬┳╦╤╥┼╋╬╪╫╷╻";
constexpr SymbolsView strokes_across = U"-=_–—";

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

int count_among(const SymbolGrid& grid, SymbolsView glyphs) {
    return count_of(grid, [&](Symbol symbol) { return among(glyphs, symbol); });
}

struct Tracing {
    Raster raster;
    WallLines lines;
    /// The characters that it knows, besides those for drawing boxes.
    Symbols strokes;
};

/// A row of text may be both a line of walls and the corridor under it, so each takes two.
Tracing trace_boxes(const SymbolGrid& grid) {
    Raster raster{grid.size() + grid.size() - Cell{1, 1}};
    for (const Cell cell : grid.cells()) {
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
Tracing trace_underscores(const SymbolGrid& grid) {
    Raster raster{{grid.size().x, 2 * grid.size().y - 1}};
    WallLines lines{std::vector<bool>(raster.size.x), std::vector<bool>(raster.size.y)};
    lines.columns.front() = lines.columns.back() = true;
    for (const Cell cell : grid.cells()) {
        lines.rows[2 * cell.y] = true;
        if (grid.at(cell) == U'_') {
            raster.paint({cell.x, 2 * cell.y});
        } else if (grid.at(cell) == U'|' && cell.y > 0) {
            raster.paint({cell.x, 2 * cell.y - 1});
            lines.columns[cell.x] = true;
        }
    }
    return {std::move(raster), std::move(lines), U"_|.,"};
}

/// Posts are whatever the rows with `-` in them begin with.
Tracing trace_posts(const SymbolGrid& grid) {
    Symbols posts = U"+";
    for (const SymbolRow& row : grid.rows) {
        if (row.symbols.find_first_of(strokes_across) != SymbolsView::npos &&
            row.symbols[0] != blank) {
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
                        grid.rows[y].symbols.find_first_of(strokes_across) != SymbolsView::npos;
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
    return {std::move(raster), std::move(lines), posts + U'|' + Symbols(strokes_across)};
}

/// A start and a goal of four cells need no remark, but anything more may have been meant as wall.
void warn_of_others(const SymbolGrid& grid, SymbolsView strokes, Warnings& warnings) {
    Symbols others;
    for (const SymbolRow& row : grid.rows) {
        std::ranges::copy_if(row.symbols, std::back_inserter(others), [&](Symbol symbol) {
            return symbol != blank && !is_box(symbol) && !among(strokes, symbol);
        });
    }
    if (others.size() > 5) {
        warnings.push_back(fmt::format("'{}' and all else but the lines was read as floor",
                                       grid.text(others[others.size() / 2])));
    }
}

/// Some programs end a wall with a whole stroke, which then touches the wall below it.
void warn_of_loose_ends(const SymbolGrid& grid, Warnings& warnings) {
    for (const Cell cell : grid.cells()) {
        if (among(reach_south, grid.at(cell)) && among(U"─━═┌┏╔┐┓╗┬┳╦", grid.at(cell + sides[1]))) {
            warnings.push_back(fmt::format("line {}: strokes that only touch were read as joined",
                                           grid.rows[cell.y].line));
            return;
        }
    }
}

int band_at(const std::vector<Band>& bands, int at) {
    return static_cast<int>(std::ranges::upper_bound(bands, at, {}, &Band::end) - bands.begin());
}

} // namespace

bool is_line_art(const SymbolGrid& grid) {
    const int upright = count_among(grid, U"|");
    const int level = count_among(grid, strokes_across);
    const int strokes = count_of(grid, is_box) + (upright >= 2 && level > 0 ? upright + level : 0);
    const int hashes = count_among(grid, U"#");
    // Strokes may be no more than a frame round blocks.
    const int frame = 2 * (grid.size().x + grid.size().y - 2);
    return strokes > 4 && (hashes == 0 || strokes > std::max(hashes, frame));
}

Result<LevelFile> read_line_art(const SymbolGrid& grid, Warnings warnings) {
    const bool boxes = count_of(grid, is_box) > 4;
    const bool posts = !boxes && (among(U"oO+", grid.at({0, 0})) ||
                                  count_among(grid, strokes_across) > 2 * count_among(grid, U"_"));
    const Tracing traced = (boxes ? trace_boxes : posts ? trace_posts : trace_underscores)(grid);
    std::optional<ThinWalls> found = reduce_thin_walls(traced.raster, traced.lines);
    if (!found || found->thickest_wall > 1) {
        const auto odd = std::ranges::find_if(grid.rows, [&](const SymbolRow& row) {
            return row.symbols.size() != grid.rows.front().symbols.size();
        });
        return fail("line {}: the walls of this drawing do not line up, or it has over {} cells a "
                    "side; each cell must be as wide as the next, with a whole border round all",
                    (odd != grid.rows.end() ? *odd : grid.rows.back()).line, max_maze_side / 2 - 1);
    }
    warn_of_others(grid, traced.strokes, warnings);
    warn_of_loose_ends(grid, warnings);
    const bool contest = posts && among(U"oO+", grid.at({0, 0}));
    LevelFile file{
        {std::move(found->maze)}, contest ? "micromouse" : "ascii", {}, std::move(warnings)};
    for (const Cell cell : CellRange{contest ? grid.size().x : 0, grid.size().y}) {
        const Symbol symbol = grid.at(cell);
        if (!traced.lines.rows[cell.y] && symbol < 128 &&
            std::isalnum(static_cast<int>(symbol)) != 0) {
            file.marks.push_back({band_at(found->columns, cell.x), band_at(found->rows, cell.y)});
        }
    }
    return file;
}

} // namespace mazewars::formats
