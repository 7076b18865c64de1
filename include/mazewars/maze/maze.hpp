// The grid that everything happens on.
#pragma once

#include "mazewars/base/fixed.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace mazewars {

inline constexpr int max_maze_side = 512;

struct Cell {
    int x = 0;
    int y = 0;

    friend constexpr auto operator<=>(Cell, Cell) = default;
    friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
};

/// The offsets to a cell's neighbours: east, south, west, north, so the n-th is n quarter turns.
inline constexpr std::array<Cell, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

[[nodiscard]] constexpr Cell cell_at(Point point) {
    return {point.x.floor(), point.y.floor()};
}

[[nodiscard]] constexpr Point centre_of(Cell cell) {
    return {Fixed::whole(cell.x) + 0.5_fx, Fixed::whole(cell.y) + 0.5_fx};
}

/// `Spawn` and `Base` are marked floor. `Wall` is colour 0; the values up to `LastWall` are the
/// other colours.
enum class Tile : std::uint8_t { Floor, Spawn, Base, Wall, LastWall = Wall + 9 };

inline constexpr int wall_colours = 10;

[[nodiscard]] constexpr bool is_wall(Tile tile) {
    return tile >= Tile::Wall;
}

[[nodiscard]] constexpr bool is_marked_floor(Tile tile) {
    return tile == Tile::Spawn || tile == Tile::Base;
}

[[nodiscard]] constexpr Tile wall_tile(int colour) {
    return static_cast<Tile>(static_cast<int>(Tile::Wall) + colour);
}

[[nodiscard]] constexpr int wall_colour(Tile wall) {
    return static_cast<int>(wall) - static_cast<int>(Tile::Wall);
}

/// A tile's character in a maze file, and back.
[[nodiscard]] char tile_symbol(Tile tile);
[[nodiscard]] std::optional<Tile> tile_from_symbol(char symbol);

/// Every cell of a grid in reading order, for a range-based `for`.
struct CellRange {
    struct Iterator {
        Cell cell;
        int width = 0;

        constexpr Cell operator*() const { return cell; }
        constexpr Iterator& operator++() {
            cell = cell.x + 1 < width ? Cell{cell.x + 1, cell.y} : Cell{0, cell.y + 1};
            return *this;
        }
        friend constexpr bool operator==(Iterator, Iterator) = default;
    };

    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr Iterator begin() const { return {{0, 0}, width}; }
    [[nodiscard]] constexpr Iterator end() const { return {{0, width > 0 ? height : 0}, width}; }
};

/// A rectangle of tiles. All that lies outside it is wall, so no walk or ray can leave.
class Maze {
public:
    Maze() = default;
    /// Each side is at most `max_maze_side`.
    Maze(int width, int height, Tile fill = Tile::Wall);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] int area() const { return width_ * height_; }
    [[nodiscard]] CellRange cells() const { return {width_, height_}; }

    [[nodiscard]] bool contains(Cell cell) const {
        return static_cast<unsigned>(cell.x) < static_cast<unsigned>(width_) &&
               static_cast<unsigned>(cell.y) < static_cast<unsigned>(height_);
    }
    [[nodiscard]] bool on_border(Cell cell) const {
        return cell.x == 0 || cell.y == 0 || cell.x == width_ - 1 || cell.y == height_ - 1;
    }

    /// A cell's place in reading order, for tables that lie beside the maze; and back.
    [[nodiscard]] int index(Cell cell) const { return cell.y * width_ + cell.x; }
    [[nodiscard]] Cell cell(int place) const { return {place % width_, place / width_}; }

    [[nodiscard]] Tile at(Cell cell) const {
        return contains(cell) ? tiles_[index(cell)] : Tile::Wall;
    }
    [[nodiscard]] bool is_wall(Cell cell) const { return mazewars::is_wall(at(cell)); }
    [[nodiscard]] bool is_floor(Cell cell) const { return !is_wall(cell); }

    /// Does nothing outside the maze.
    void set(Cell cell, Tile tile) {
        if (contains(cell)) {
            tiles_[index(cell)] = tile;
        }
    }

    friend bool operator==(const Maze&, const Maze&) = default;

private:
    int width_ = 0;
    int height_ = 0;
    std::vector<Tile> tiles_;
};

/// How many of the cell's four neighbours are floor. A floor cell with one is a dead end.
[[nodiscard]] int exits(const Maze& maze, Cell cell);

/// A maze with what its file says about it.
struct Level {
    Maze maze;
    std::string name;
    std::string author;
    /// Header lines that this version does not know, kept in order so that saving loses nothing.
    std::vector<std::pair<std::string, std::string>> other_headers;

    friend bool operator==(const Level&, const Level&) = default;
};

/// How many dead ends a maze has for its size.
enum class Difficulty : std::uint8_t { Easy, Normal, Hard };

inline constexpr std::array difficulties{Difficulty::Easy, Difficulty::Normal, Difficulty::Hard};

[[nodiscard]] std::string_view name_of(Difficulty difficulty);

} // namespace mazewars
