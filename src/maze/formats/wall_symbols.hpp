// Which symbols of a grid are walls.
#pragma once

#include "maze/formats/symbols.hpp"

namespace mazewars::formats {

struct WallSymbols {
    std::u32string walls;
    /// The commonest of the others.
    Symbol floor = blank;
    /// Every symbol, the commonest first.
    std::u32string all;

    [[nodiscard]] bool has(Symbol symbol) const {
        return walls.find(symbol) != std::u32string::npos;
    }
};

/// The border tells. A symbol that is only inside is a wall if it stands as walls do, and else a
/// mark.
Result<WallSymbols> find_wall_symbols(const SymbolGrid& grid, Warnings& warnings);

} // namespace mazewars::formats
