#pragma once

#include "mazewars/maze/maze.hpp"

#include <algorithm>
#include <vector>

namespace mazewars::formats {

/// How much wall there is at each pixel of a picture, or at each character of a drawing.
struct Raster {
    static constexpr std::uint8_t solid = 255;

    Cell size;
    /// In reading order.
    std::vector<std::uint8_t> ink = std::vector<std::uint8_t>(std::size_t{1} * size.x * size.y);
    /// The least ink that is wall.
    int threshold = 128;

    [[nodiscard]] CellRange cells() const { return {size.x, size.y}; }
    [[nodiscard]] int at(Cell pixel) const { return ink[pixel.y * size.x + pixel.x]; }
    [[nodiscard]] bool dark(Cell pixel) const { return at(pixel) >= threshold; }
    void paint(Cell pixel, std::uint8_t amount = solid) {
        ink[pixel.y * size.x + pixel.x] = amount;
    }

    /// Calls `visit` with each pixel of the outermost ring.
    void for_rim(const auto& visit) const {
        for (int y = 0; y < size.y; ++y) {
            const bool whole = y == 0 || y == size.y - 1;
            for (int x = 0; x < size.x; x += whole ? 1 : std::max(1, size.x - 1)) {
                visit(Cell{x, y});
            }
        }
    }

    /// Calls `visit(line, start, length, dark)` with each stretch of one shade, along the rows if
    /// `across` and else down the columns.
    void for_runs(bool across, const auto& visit) const {
        const auto [length, lines] = across ? size : Cell{size.y, size.x};
        for (int line = 0; line < lines; ++line) {
            const auto shade = [&](int at) {
                return dark(across ? Cell{at, line} : Cell{line, at});
            };
            for (int start = 0, end = 0; start < length; start = end) {
                const bool inked = shade(start);
                while (end < length && shade(end) == inked) {
                    ++end;
                }
                visit(line, start, end - start, inked);
            }
        }
    }
};

} // namespace mazewars::formats
