#include "maze/formats/grid.hpp"

#include "mazewars/base/text.hpp"

#include <algorithm>

namespace mazewars::formats {

namespace {

/// Names the character that starts at byte `at` of the row.
Error unknown_symbol(const Line& row, std::size_t at, std::string_view hint) {
    const char32_t point = code_points(std::string_view(row.text).substr(at, 4)).front();
    const std::string name =
        point == U'\t'      ? "a tab"
        : point == U' '     ? "a space"
        : is_control(point) ? fmt::format("U+{:04X}", static_cast<unsigned>(point))
                            : fmt::format("'{}'", from_code_points(std::u32string_view(&point, 1)));
    return fail_at(row, "character {} of the row is {}; {}", at + 1, name, hint);
}

} // namespace

std::vector<Line> without_blanks(Lines lines) {
    std::vector<Line> rows;
    for (const Line& line : lines) {
        rows.push_back({line.number, std::string(trimmed(line.text))});
    }
    return rows;
}

Result<Maze> read_grid(Lines rows, const Legend& legend) {
    if (rows.empty()) {
        return fail("the file ends before the first row of the maze");
    }
    constexpr std::size_t limit = max_maze_side;
    std::size_t width = 0;
    for (const Line& row : rows) {
        for (std::size_t at = 0; at < row.text.size(); ++at) {
            if (!legend.tile_of(row.text[at])) {
                return unknown_symbol(row, at, legend.hint);
            }
        }
        if (row.text.size() > limit) {
            return fail_at(row, "the row is {} cells long; a maze is at most {}×{}",
                           row.text.size(), limit, limit);
        }
        width = std::max(width, row.text.size());
    }
    if (rows.size() > limit) {
        return fail_at(rows[limit], "there are {} rows; a maze is at most {}×{}", rows.size(),
                       limit, limit);
    }
    Maze maze(static_cast<int>(width), static_cast<int>(rows.size()));
    for (const Cell cell : maze.cells()) {
        if (const std::string& text = rows[cell.y].text; cell.x < std::ssize(text)) {
            maze.set(cell, *legend.tile_of(text[cell.x]));
        }
    }
    return maze;
}

Result<Level> read_plain_level(Lines rows, const Legend& legend) {
    auto maze = read_grid(rows, legend);
    return maze ? Result(Level{std::move(*maze)}) : maze.error();
}

std::optional<Tile> wall_or_floor(char symbol, std::string_view walls, std::string_view floors) {
    if (walls.find(symbol) != std::string_view::npos) {
        return Tile::Wall;
    }
    return floors.find(symbol) != std::string_view::npos ? std::optional(Tile::Floor)
                                                         : std::nullopt;
}

} // namespace mazewars::formats
