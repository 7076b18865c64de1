#include "maze/formats/wall_symbols.hpp"

#include "mazewars/base/text.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace mazewars::formats {
namespace {

constexpr std::size_t max_kinds_of_symbol = 128;

/// How often each symbol occurs.
struct Census : std::map<Symbol, int> {
    [[nodiscard]] int of(Symbol symbol) const { return contains(symbol) ? at(symbol) : 0; }

    /// The commonest but for those left out; blank if there is none.
    [[nodiscard]] Symbol commonest(std::u32string_view left_out = {}) const {
        std::pair<int, Symbol> best{0, blank};
        for (const auto& [symbol, count] : *this) {
            if (left_out.find(symbol) == std::u32string_view::npos) {
                best = std::max(best, {count, symbol});
            }
        }
        return best.second;
    }
};

bool is_numeral(const SymbolGrid& grid, Symbol symbol) {
    return symbol != U'0' && whole_number<std::uint32_t>(grid.text(symbol)).has_value();
}

/// What makes a good part of any side. A lone letter there marks a way in.
std::u32string border_symbols(const SymbolGrid& grid, std::u32string_view floors) {
    std::array<Census, 4> along;
    for (const SymbolRow& row : grid.rows) {
        ++along[0][row.symbols.empty() ? blank : row.symbols.front()];
        ++along[1][row.symbols.empty() ? blank : row.symbols.back()];
    }
    std::ranges::for_each(grid.rows.front().symbols, [&](Symbol one) { ++along[2][one]; });
    std::ranges::for_each(grid.rows.back().symbols, [&](Symbol one) { ++along[3][one]; });
    std::u32string symbols;
    for (std::size_t side = 0; side < along.size(); ++side) {
        for (const auto& [symbol, count] : along[side]) {
            if (count >= 3 && 5 * count > (side < 2 ? grid.size().y : grid.size().x) &&
                (symbols + std::u32string(floors)).find(symbol) == std::u32string::npos) {
                symbols += symbol;
            }
        }
    }
    return symbols;
}

/// Walls join each other, and without them there would be open ground. Marks stand alone, and the
/// line of a solution fills a corridor.
bool stands_as_walls(const SymbolGrid& grid, const WallSymbols& known, std::u32string_view kind) {
    const auto is_one = [&](Cell cell) {
        return kind.find(grid.at(cell)) != std::u32string_view::npos;
    };
    int count = 0;
    int joined = 0;
    int in_the_open = 0;
    for (const Cell cell : CellRange{grid.size().x, grid.size().y}) {
        if (!is_one(cell)) {
            continue;
        }
        ++count;
        joined += std::ranges::any_of(sides, [&](Cell side) { return is_one(cell + side); });
        in_the_open += std::ranges::any_of(sides, [&](Cell side) {
            const Cell turned{-side.y, side.x};
            return !known.has(grid.at(cell + side)) && !known.has(grid.at(cell + turned)) &&
                   !known.has(grid.at(cell + side + turned));
        });
    }
    const bool usual_wall = is_numeral(grid, kind[0]) || kind == U"X" || kind == U"\u2588";
    return 2 * in_the_open > count && (2 * joined > count || usual_wall);
}

/// Those that are neither the border's nor the floor's. Numerals go together, as kinds of wall.
void sort_out_others(const SymbolGrid& grid, const Census& all, WallSymbols& found,
                     Warnings& warnings) {
    // There, anything else is a slip that is worth a word.
    const bool of_numbers = found.floor == U'0' || found.has(U'0');
    std::map<Symbol, std::pair<std::u32string, int>> kinds;
    for (const auto& [symbol, count] : all) {
        if (!found.has(symbol) && symbol != found.floor &&
            (of_numbers || (symbol != blank && symbol != U'.'))) {
            auto& [kind, total] = kinds[is_numeral(grid, symbol) ? U'1' : symbol];
            kind += symbol;
            total += count;
        }
    }
    const WallSymbols known = found;
    for (const auto& [key, counted] : kinds) {
        const auto& [kind, count] = counted;
        const bool among_numbers = key == U'1' && found.floor != blank;
        if (count <= 2 && !among_numbers && !of_numbers && key != U'X') {
            continue;
        }
        // Other games number their players, each once.
        const bool wall = count > std::ssize(kind) + (among_numbers ? 0 : 1) &&
                          stands_as_walls(grid, known, kind);
        found.walls += wall ? kind : U"";
        warnings.push_back(fmt::format("'{}'{} read as {}", grid.text(kind[0]),
                                       kind.size() > 1 ? " and the other numbers were" : " was",
                                       wall ? "wall" : "floor"));
    }
}

} // namespace

Result<WallSymbols> find_wall_symbols(const SymbolGrid& grid, Warnings& warnings) {
    Census all;
    Census rim;
    Census inner;
    for (const SymbolRow& row : grid.rows) {
        for (std::size_t x = 0; x < row.symbols.size(); ++x) {
            const bool outermost = &row == &grid.rows.front() || &row == &grid.rows.back() ||
                                   x == 0 || x + 1 == row.symbols.size();
            ++all[row.symbols[x]];
            ++(outermost ? rim : inner)[row.symbols[x]];
        }
    }
    if (all.size() > max_kinds_of_symbol) {
        return fail("line {}: this is not a maze, for it has over {} different symbols",
                    grid.rows.front().line, max_kinds_of_symbol);
    }
    const int perimeter = 2 * (grid.size().x + grid.size().y - 2);
    const auto fills_border = [&](Symbol symbol) { return 6 * rim.of(symbol) >= 5 * perimeter; };
    const bool hashes = all.contains(U'#');
    const bool walls_of_zero = fills_border(U'0') && !hashes;
    const std::u32string floors = hashes ? U" .-_0" : walls_of_zero ? U" ._" : U" ._0";

    WallSymbols found{border_symbols(grid, floors)};
    const Symbol first =
        hashes ? U'#' : (rim.commonest(floors) != blank ? rim : all).commonest(floors);
    const int walled = std::accumulate(found.walls.begin(), found.walls.end(), 0,
                                       [&](int sum, Symbol one) { return sum + rim.of(one); });
    // Where there is no border, floor lies along the sides too.
    const bool all_wall =
        found.has(inner.commonest()) && inner.of(inner.commonest(found.walls)) <= 2;
    if (all_wall || !found.has(first)) {
        found.walls = (all_wall ? U"" : found.walls) + first;
    }
    if (first == blank) {
        return fail("line {}: the grid has no walls", grid.rows.front().line);
    }
    found.floor = inner.commonest(found.walls);
    for (const Symbol usual_floor : floors) {
        // Inner walls can outnumber the floor.
        if (3 * inner.of(usual_floor) > 2 * inner.of(found.floor) &&
            floors.find(found.floor) == std::u32string::npos) {
            found.floor = usual_floor;
        }
    }
    const bool sure = hashes || (walls_of_zero ? grid.text(found.floor) == "-1"
                                               : !all_wall && 4 * walled > 3 * perimeter);
    if (!sure) {
        warnings.push_back(fmt::format("'{}' was read as wall, and '{}' as floor", grid.text(first),
                                       grid.text(found.floor)));
    }
    sort_out_others(grid, all, found, warnings);
    while (found.all.size() < all.size()) {
        found.all += all.commonest(found.all);
    }
    return found;
}

} // namespace mazewars::formats
