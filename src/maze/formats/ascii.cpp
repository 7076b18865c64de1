// Plain ASCII: `#` is wall, and spaces and the marks that other games put in a maze are floor.
#include "maze/formats/grid.hpp"
#include "maze/formats/readers.hpp"

#include <algorithm>

namespace mazewars::formats {
namespace {

constexpr Legend ascii_legend{
    [](char symbol) {
        return is_letter_or_digit(symbol) ? Tile::Floor : wall_or_floor(symbol, "#", " .-");
    },
    "use # for a wall, and a space, dot, hyphen, letter or digit for floor"};

bool has_wall(const Line& line) {
    return line.text.find('#') != std::string::npos;
}

/// Letters are floor, so a title or a remark would otherwise pass for a row.
Status check_no_prose(Lines rows) {
    std::size_t width = 0;
    for (const Line& row : rows) {
        width = has_wall(row) ? std::max(width, row.text.size()) : width;
    }
    for (const Line& row : rows) {
        if (!has_wall(row) && row.text.size() != width &&
            std::any_of(row.text.begin(), row.text.end(), is_letter_or_digit)) {
            return fail_at(row, "this looks like words, not a row of the maze; remove the line");
        }
    }
    return {};
}

} // namespace

bool is_ascii(Lines lines) {
    return std::any_of(lines.begin(), lines.end(), has_wall);
}

Result<Level> read_ascii(Lines lines) {
    const std::vector<Line> rows = without_margins(lines);
    const Status prose = check_no_prose(rows);
    return prose ? read_plain_level(rows, ascii_legend) : prose.error();
}

} // namespace mazewars::formats
