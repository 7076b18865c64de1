// Moving AI's path-finding benchmarks: `type`, `height` and `width` lines, `map`, then the rows.
#include "maze/formats/grid.hpp"
#include "maze/formats/readers.hpp"
#include "mazewars/base/text.hpp"

#include <algorithm>

namespace mazewars::formats {
namespace {

// Warehouse maps in this format mark their stations with E.
constexpr Legend movingai_legend{
    [](char symbol) { return wall_or_floor(symbol, "@OTWotw", ".GSEgse"); },
    "use @, O, T or W for a wall, and ., G or S for floor"};

struct KeyAndValue {
    std::string key;
    std::string_view value;
};

KeyAndValue split_at_blank(const Line& line) {
    const std::string_view text = trimmed(line.text);
    const std::size_t blank = std::min(text.find_first_of(" \t"), text.size());
    return {fold_case(text.substr(0, blank)), trimmed(text.substr(blank))};
}

/// The size is stated, so rows that disagree with it mean a file that was cut or badly edited.
Result<Level> read_stated_size(const Line& map_line, Lines rows, int width, int height) {
    std::vector<Line> padded = without_blanks(rows);
    // Programs that write this format often mix up the two.
    if (std::ssize(padded) == width && std::ssize(padded.front().text) == height) {
        std::swap(width, height);
    }
    if (std::ssize(padded) != height) {
        return fail_at(std::ssize(rows) > height ? rows[height]
                       : rows.empty()            ? map_line
                                                 : rows.back(),
                       "the map has {} rows, but its height is given as {}", rows.size(), height);
    }
    for (Line& row : padded) {
        if (std::ssize(code_points(row.text)) > width) {
            return fail_at(row, "the row is longer than the width, which is given as {}", width);
        }
        row.text.resize(std::max<std::size_t>(row.text.size(), width), '@');
    }
    return read_plain_level(padded, movingai_legend);
}

} // namespace

bool is_movingai(Lines lines) {
    const std::string key = split_at_blank(lines.front()).key;
    return key == "type" || key == "height" || key == "width";
}

Result<Level> read_movingai(Lines lines) {
    int width = 0;
    int height = 0;
    for (std::size_t place = 0; place < lines.size(); ++place) {
        const Line& line = lines[place];
        const auto [key, value] = split_at_blank(line);
        if (key == "map") {
            if (width == 0 || height == 0) {
                return fail_at(line, "the map starts before its height and width are given");
            }
            return read_stated_size(line, lines.subspan(place + 1), width, height);
        }
        if (key == "height" || key == "width") {
            const int side = whole_number(value).value_or(0);
            if (side < 1 || side > max_maze_side) {
                return fail_at(line, "the {} must be a whole number from 1 to {}", key,
                               max_maze_side);
            }
            (key == "height" ? height : width) = side;
        } else if (key != "type") {
            return fail_at(line, "expected \"type\", \"height\", \"width\" or \"map\"");
        }
    }
    return fail_at(lines.back(), "the file ends here, before the line \"map\"");
}

} // namespace mazewars::formats
