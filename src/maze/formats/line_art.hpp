// Mazes whose walls are strokes: `+--+`, `|_|` or box-drawing characters.
#pragma once

#include "maze/formats/symbols.hpp"

namespace mazewars::formats {

[[nodiscard]] bool is_line_art(const SymbolGrid& grid);
Result<LevelFile> read_line_art(const SymbolGrid& grid, Warnings warnings);

} // namespace mazewars::formats
