// Rows of characters to a grid of tiles, which is most of every text format.
#pragma once

#include "maze/formats/lines.hpp"
#include "mazewars/maze/maze.hpp"

#include <optional>
#include <string_view>

namespace mazewars::formats {

/// What a format's characters mean.
struct Legend {
    std::optional<Tile> (*tile_of)(char symbol);
    /// For the message about any other character.
    std::string_view hint;
};

/// For a format in which no space is a cell.
[[nodiscard]] std::vector<Line> without_blanks(Lines lines);

/// One cell for each character. A short row is padded with wall.
Result<Maze> read_grid(Lines rows, const Legend& legend);

/// The same, for a format that has nothing but a maze in it.
Result<Level> read_plain_level(Lines rows, const Legend& legend);

/// Wall if `symbol` is among `walls`, and floor if among `floors`.
[[nodiscard]] std::optional<Tile> wall_or_floor(char symbol, std::string_view walls,
                                                std::string_view floors);

} // namespace mazewars::formats
