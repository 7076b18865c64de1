// Which symbols of a grid are walls.
#pragma once

#include "maze/formats/symbols.hpp"

namespace mazewars::formats {

struct WallSymbols {
    Symbols walls;
    /// The commonest of the others.
    Symbol floor = blank;
    /// Every symbol, the commonest first.
    Symbols all;

    [[nodiscard]] bool has(Symbol symbol) const { return among(walls, symbol); }
};

/// Walls are `#` and what the border is made of, unless that leaves the floor in pieces and the
/// other way round does not. A symbol that is only inside is a wall if it stands as walls do, and
/// else a mark.
Result<WallSymbols> find_wall_symbols(const SymbolGrid& grid, Warnings& warnings);

} // namespace mazewars::formats
