// Text cut into a grid of symbols, whatever stands between them and around them.
#pragma once

#include "maze/formats/lines.hpp"
#include "mazewars/maze/formats.hpp"

#include <string>
#include <vector>

namespace mazewars::formats {

/// A character, or a number past Unicode's that stands for a longer word such as "-1".
using Symbol = char32_t;
using Symbols = std::u32string;
using SymbolsView = std::u32string_view;

[[nodiscard]] inline bool among(SymbolsView symbols, Symbol symbol) {
    return symbols.find(symbol) != SymbolsView::npos;
}

inline constexpr Symbol blank = U' ';
/// In a row, before thin walls are reduced.
inline constexpr std::size_t max_symbols = 8 * max_maze_side + 1;

struct SymbolRow {
    int line = 0;
    Symbols symbols;
};

struct SymbolGrid {
    static constexpr Symbol first_word = 0x110000;

    /// At least one. Their lengths may differ.
    std::vector<SymbolRow> rows;
    /// Cut short, and fit to be shown.
    std::vector<std::string> words;

    [[nodiscard]] Cell size() const;
    [[nodiscard]] CellRange cells() const { return {size().x, size().y}; }
    /// Blank outside the rows.
    [[nodiscard]] Symbol at(Cell cell) const;
    [[nodiscard]] std::string text(Symbol symbol) const;
};

/// Leaves out titles, row numbers, the brackets and quotes of source code, and separators.
Result<SymbolGrid> cut_into_symbols(Lines lines, Warnings& warnings);

} // namespace mazewars::formats
