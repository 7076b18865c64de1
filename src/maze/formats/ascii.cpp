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

/// A title, or a remark such as "# drawn on Monday": a word with no wall anywhere after it.
bool ends_in_words(const Line& line) {
    const auto tail = line.text.begin() + static_cast<int>(line.text.rfind('#') + 1);
    return std::search_n(tail, line.text.end(), has_wall(line) ? 3 : 1, true,
                         [](char symbol, bool) { return is_letter_or_digit(symbol); }) !=
           line.text.end();
}

/// Letters are floor, so words would otherwise pass for a row. Only its length gives one away.
Status check_no_prose(Lines rows) {
    std::size_t width = 0;
    for (const Line& row : rows) {
        width = ends_in_words(row) ? width : std::max(width, row.text.size());
    }
    for (const Line& row : rows) {
        if (ends_in_words(row) && row.text.size() != width) {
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
