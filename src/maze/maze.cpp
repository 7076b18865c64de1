#include "mazewars/maze/maze.hpp"

#include <cassert>

namespace mazewars {
namespace {

constexpr std::string_view tile_symbols = ".SB#123456789";

} // namespace

char tile_symbol(Tile tile) {
    return tile_symbols[static_cast<std::size_t>(tile)];
}

std::optional<Tile> tile_from_symbol(char symbol) {
    const std::size_t place = tile_symbols.find(symbol);
    return place == std::string_view::npos ? std::nullopt : std::optional(static_cast<Tile>(place));
}

Maze::Maze(int width, int height, Tile fill)
    : width_(width), height_(height), tiles_(static_cast<std::size_t>(width) * height, fill) {
    assert(width >= 0 && width <= max_maze_side && height >= 0 && height <= max_maze_side);
}

int exits(const Maze& maze, Cell cell) {
    int count = 0;
    for (const Cell side : sides) {
        count += maze.is_floor(cell + side) ? 1 : 0;
    }
    return count;
}

std::string_view name_of(Difficulty difficulty) {
    constexpr std::array<std::string_view, 3> names{"easy", "normal", "hard"};
    return names[static_cast<std::size_t>(difficulty)];
}

} // namespace mazewars
