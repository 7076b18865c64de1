#include "maze/formats/wall_symbols.hpp"

#include "maze/regions.hpp"
#include "mazewars/base/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace mazewars::formats {
namespace {

constexpr std::size_t max_kinds_of_symbol = 128;

/// How often each symbol occurs.
struct Histogram : std::map<Symbol, int> {
    [[nodiscard]] int of(Symbol symbol) const { return contains(symbol) ? at(symbol) : 0; }

    /// The commonest but for those left out; blank if there is none.
    [[nodiscard]] Symbol commonest(SymbolsView left_out = {}) const {
        std::pair<int, Symbol> best{0, blank};
        for (const auto& [symbol, count] : *this) {
            if (!among(left_out, symbol)) {
                best = std::max(best, {count, symbol});
            }
        }
        return best.second;
    }
};

struct SymbolCounts {
    Histogram all;
    Histogram inner;
    /// By `sides`.
    std::array<Histogram, 4> along;
    /// The four sides together, with each corner once.
    Histogram rim;
    int perimeter = 0;

    explicit SymbolCounts(const SymbolGrid& grid)
        : perimeter(2 * (grid.size().x + grid.size().y - 2)) {
        for (const SymbolRow& row : grid.rows) {
            for (std::size_t x = 0; x < row.symbols.size(); ++x) {
                const Symbol symbol = row.symbols[x];
                const std::array on_side{x + 1 == row.symbols.size(), &row == &grid.rows.back(),
                                         x == 0, &row == &grid.rows.front()};
                for (std::size_t side = 0; side < on_side.size(); ++side) {
                    if (on_side[side]) {
                        ++along[side][symbol];
                    }
                }
                ++(std::ranges::count(on_side, true) > 0 ? rim : inner)[symbol];
                ++all[symbol];
            }
        }
    }

    [[nodiscard]] bool fill_border(SymbolsView symbols, int parts, int whole) const {
        int count = 0;
        for (const Symbol symbol : symbols) {
            count += rim.of(symbol);
        }
        return whole * count >= parts * perimeter;
    }
};

/// What is floor by custom. Among numbers that is 0, or -1 in a CSV file from Tiled, unless the
/// border is made of it.
Symbols usual_floors(const SymbolGrid& grid, const SymbolCounts& counts) {
    if (counts.all.contains(U'#')) {
        return U" .-_0";
    }
    const auto is_border = [&](Symbol symbol) { return counts.fill_border({&symbol, 1}, 5, 6); };
    for (const auto& [symbol, count] : counts.all) {
        if (grid.text(symbol) == "-1" && !is_border(symbol) &&
            (count > counts.all.of(U'0') || is_border(U'0'))) {
            return Symbols(U" ._") + symbol;
        }
    }
    return is_border(U'0') ? U" ._" : U" ._0";
}

/// `first`, and what makes a good part of any side. A lone letter there marks a way in.
Symbols border_symbols(Symbol first, Cell size, const SymbolCounts& counts, SymbolsView floors) {
    Symbols symbols{first};
    for (std::size_t side = 0; side < sides.size(); ++side) {
        for (const auto& [symbol, count] : counts.along[side]) {
            if (count >= 3 && 5 * count > (sides[side].x != 0 ? size.y : size.x) &&
                !among(symbols, symbol) && !among(floors, symbol)) {
                symbols += symbol;
            }
        }
    }
    return symbols;
}

Symbol floor_between(SymbolsView walls, const Histogram& inner, SymbolsView floors) {
    const Symbol enclosed = inner.commonest(walls);
    // Where the border is open, the floor lies along the sides too.
    const Symbol anywhere = inner.commonest(walls.substr(0, 1));
    const int too_few = among(floors, enclosed) ? 0 : std::max(2, inner.of(anywhere) / 4);
    const Symbol floor = inner.of(enclosed) > too_few ? enclosed : anywhere;
    // Inner walls can outnumber the floor.
    const auto usual = std::ranges::find_if(
        floors, [&](Symbol symbol) { return 3 * inner.of(symbol) > 2 * inner.of(floor); });
    return usual != floors.end() && !among(floors, floor) ? *usual : floor;
}

/// Whether most of what is not wall is in one piece.
bool leaves_floor_joined(const SymbolGrid& grid, SymbolsView walls) {
    Maze maze(std::min(grid.size().x, max_maze_side), std::min(grid.size().y, max_maze_side));
    int floor_cells = 0;
    for (const Cell cell : maze.cells()) {
        if (!among(walls, grid.at(cell))) {
            maze.set(cell, Tile::Floor);
            ++floor_cells;
        }
    }
    return floor_cells > 0 && 4 * std::ranges::max(find_regions(maze).sizes) > 3 * floor_cells;
}

/// Walls join each other, and without them there would be open ground. Marks stand alone, and the
/// line of a solution fills a corridor.
bool stands_as_walls(const SymbolGrid& grid, SymbolsView walls, SymbolsView kind,
                     bool may_stand_alone) {
    const auto is_one = [&](Cell cell) { return among(kind, grid.at(cell)); };
    const auto is_open = [&](Cell cell) { return !among(walls, grid.at(cell)); };
    int count = 0;
    int joined = 0;
    int in_the_open = 0;
    for (const Cell cell : grid.cells()) {
        if (!is_one(cell)) {
            continue;
        }
        ++count;
        joined += std::ranges::any_of(sides, [&](Cell side) { return is_one(cell + side); });
        in_the_open += std::ranges::any_of(sides, [&](Cell side) {
            const Cell turned{-side.y, side.x};
            return is_open(cell + side) && is_open(cell + turned) && is_open(cell + side + turned);
        });
    }
    return 2 * in_the_open > count && (2 * joined > count || may_stand_alone);
}

/// Those that are neither the border's nor the floor's. Numerals go together, as kinds of wall.
void sort_out_others(const SymbolGrid& grid, const Histogram& all, SymbolsView floors,
                     WallSymbols& found, Warnings& warnings) {
    // There, anything else is a slip that is worth a word.
    const bool of_numbers =
        found.floor == U'0' || found.has(U'0') || grid.text(found.floor) == "-1";
    std::map<Symbol, std::pair<Symbols, int>> kinds;
    for (const auto& [symbol, count] : all) {
        if (!found.has(symbol) && symbol != found.floor &&
            (of_numbers || (symbol != blank && symbol != U'.'))) {
            const bool numeral =
                !among(floors, symbol) && whole_number<std::uint32_t>(grid.text(symbol));
            auto& [kind, total] = kinds[numeral ? U'1' : symbol];
            kind += symbol;
            total += count;
        }
    }
    const Symbols known = found.walls;
    for (const auto& [key, counted] : kinds) {
        const auto& [kind, count] = counted;
        const bool among_numbers = key == U'1' && found.floor != blank;
        if (count <= 2 && !among_numbers && !of_numbers && key != U'X') {
            continue;
        }
        // Other games number their players, each once.
        const bool wall = count > std::ssize(kind) + (among_numbers ? 0 : 1) &&
                          stands_as_walls(grid, known, kind, among(U"1X█", key));
        found.walls += wall ? kind : U"";
        warnings.push_back(fmt::format("'{}'{} read as {}", grid.text(kind[0]),
                                       kind.size() > 1 ? " and the other numbers were" : " was",
                                       wall ? "wall" : "floor"));
    }
}

std::string in_words(const SymbolGrid& grid, const WallSymbols& found) {
    std::vector<std::string> walls;
    for (const Symbol symbol : found.walls) {
        walls.push_back(grid.text(symbol));
    }
    return fmt::format("'{}' {} read as wall, and '{}' as floor", fmt::join(walls, "' and '"),
                       walls.size() > 1 ? "were" : "was", grid.text(found.floor));
}

} // namespace

Result<WallSymbols> find_wall_symbols(const SymbolGrid& grid, Warnings& warnings) {
    const SymbolCounts counts(grid);
    const Histogram& all = counts.all;
    if (all.size() > max_kinds_of_symbol) {
        return fail("line {}: this is not a maze, for it has over {} different symbols",
                    grid.rows.front().line, max_kinds_of_symbol);
    }
    const Symbols floors = usual_floors(grid, counts);
    const bool hashes = all.contains(U'#');
    const Symbol first =
        hashes ? U'#'
               : (counts.rim.commonest(floors) != blank ? counts.rim : all).commonest(floors);
    if (first == blank) {
        return fail("line {}: the grid has no walls", grid.rows.front().line);
    }
    WallSymbols found{border_symbols(first, grid.size(), counts, floors)};
    found.floor = floor_between(found.walls, counts.inner, floors);
    std::erase(found.walls, found.floor);

    bool sure = found.walls == U"#";
    if (!hashes && leaves_floor_joined(grid, found.walls)) {
        sure = counts.fill_border(found.walls, 3, 4) &&
               (first != U'0' || grid.text(found.floor) == "-1");
    } else if (!hashes && !among(floors, found.floor) &&
               counts.inner.of(first) > 2 * counts.inner.of(found.floor) &&
               all.of(found.floor) > 2 && leaves_floor_joined(grid, {&found.floor, 1})) {
        // There is no border: this is open ground, with walls scattered over it.
        found = {.walls = {found.floor}, .floor = first};
    }
    if (!sure) {
        warnings.push_back(in_words(grid, found));
    }
    sort_out_others(grid, all, floors, found, warnings);
    while (found.all.size() < all.size()) {
        found.all += all.commonest(found.all);
    }
    return found;
}

} // namespace mazewars::formats
