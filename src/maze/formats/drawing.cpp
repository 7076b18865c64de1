// Any maze in text that has no format of its own: cuts it into symbols, finds which are walls, and
// takes out the width that characters are given because they are narrow.
#include "maze/formats/line_art.hpp"
#include "maze/formats/readers.hpp"
#include "maze/formats/thin_walls.hpp"
#include "maze/formats/wall_symbols.hpp"
#include "mazewars/base/text.hpp"

#include <numeric>

namespace mazewars::formats {
namespace {

void correct(WallSymbols& symbols, const SymbolGrid& grid, const Corrections& corrections,
             std::vector<LegendEntry>& legend) {
    Symbols walls;
    for (const Symbol symbol : symbols.all) {
        const std::string name = symbol == blank ? "Blank" : printable(grid.text(symbol));
        legend.push_back({name, corrections.is_wall(name, symbols.has(symbol))});
        walls.append(legend.back().wall ? 1 : 0, symbol);
    }
    symbols.walls = walls;
}

Raster raster_of(const SymbolGrid& grid, const WallSymbols& symbols, const Corrections& corrections,
                 LevelFile& file) {
    Raster raster{grid.size()};
    const auto is_short = [&](const SymbolRow& row) {
        return std::ssize(row.symbols) < raster.size.x;
    };
    // Editors trim the blanks of a way out on the right.
    bool trimmed_exit = symbols.floor == blank && !is_short(grid.rows.front()) &&
                        !is_short(grid.rows.back()) &&
                        std::ranges::count_if(grid.rows, is_short) <= 2;
    if (const auto row = std::ranges::find_if(grid.rows, is_short); row != grid.rows.end()) {
        const std::string name = "Past a short row";
        trimmed_exit = !corrections.is_wall(name, !trimmed_exit);
        file.legend.insert(file.legend.begin(), {name, !trimmed_exit});
        file.warnings.push_back(fmt::format("line {} is short, and was filled out with {}",
                                            row->line,
                                            trimmed_exit ? "floor, as a way out" : "wall"));
    }
    for (const Cell cell : raster.cells()) {
        if (cell.x < std::ssize(grid.rows[cell.y].symbols) ? symbols.has(grid.at(cell))
                                                           : !trimmed_exit) {
            raster.paint(cell);
        }
    }
    return raster;
}

/// How many characters wide every wall and corridor is a multiple of, if they are not as tall.
int characters_to_a_cell(const Raster& raster) {
    std::array<int, 2> common{};
    int runs = 0;
    for (const bool across : {false, true}) {
        raster.for_runs(across, [&](int, int, int length, bool) {
            common[across] = std::gcd(common[across], length);
            runs += across ? 1 : 0;
        });
    }
    // An empty room shows too little to go by.
    return common[0] == 1 && runs > 3 * raster.size.y ? common[1] : 1;
}

/// The game's own rows, pasted without their header, keep their colours, spawns and bases.
bool is_in_own_symbols(const SymbolGrid& grid, const WallSymbols& symbols) {
    return symbols.floor == U'.' && symbols.walls != U"#" && symbols.walls != U"1" &&
           std::ranges::all_of(grid.rows, [](const SymbolRow& row) {
               return row.symbols.find_first_not_of(U"#123456789.SB") == Symbols::npos;
           });
}

} // namespace

Result<LevelFile> read_drawing(Lines lines, const Corrections& corrections) {
    LevelFile file{.format = "ascii"};
    const Result<SymbolGrid> grid = cut_into_symbols(lines, file.warnings);
    if (!grid) {
        return grid.error();
    }
    if (is_line_art(*grid)) {
        return read_line_art(*grid, std::move(file.warnings));
    }
    Result<WallSymbols> symbols = find_wall_symbols(*grid, file.warnings);
    if (!symbols) {
        return symbols.error();
    }
    correct(*symbols, *grid, corrections, file.legend);
    const Raster raster = raster_of(*grid, *symbols, corrections, file);
    const int step = corrections.keep_widths ? 1 : characters_to_a_cell(raster);
    if (auto thin = corrections.keep_widths || step != 1
                        ? std::nullopt
                        : reduce_thin_walls(raster, wall_lines_of(raster));
        thin && thin->thickest_wall <= 2 && thin->maze.width() > 3 && thin->maze.height() > 3 &&
        thin->columns[2].start > thin->rows[2].start) {
        file.warnings.push_back(fmt::format(
            "corridors {} characters wide were read as one cell wide", thin->columns[1].size()));
        file.level.maze = std::move(thin->maze);
        return file;
    }
    if (step > 1) {
        file.warnings.push_back(fmt::format("each cell was taken to be {} characters wide", step));
    }
    const Cell size{raster.size.x / step, raster.size.y};
    if (std::max(size.x, size.y) > max_maze_side) {
        return fail("the maze is {}×{} cells; a maze is at most {}×{}", size.x, size.y,
                    max_maze_side, max_maze_side);
    }
    const bool own = is_in_own_symbols(*grid, *symbols);
    file.level.maze = Maze(size.x, size.y);
    for (const Cell cell : file.level.maze.cells()) {
        const Cell drawn{cell.x * step, cell.y};
        const Tile plain = raster.dark(drawn) ? Tile::Wall : Tile::Floor;
        const Tile typed =
            own ? tile_from_symbol(static_cast<char>(grid->at(drawn))).value_or(plain) : plain;
        file.level.maze.set(cell, is_wall(typed) == is_wall(plain) ? typed : plain);
    }
    return file;
}

} // namespace mazewars::formats
