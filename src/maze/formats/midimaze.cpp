// MIDI Maze and netmaze: a line with the size, then the rows. The size is often wrong.
#include "maze/formats/grid.hpp"
#include "maze/formats/readers.hpp"
#include "mazewars/base/text.hpp"

#include <algorithm>

namespace mazewars::formats {
namespace {

constexpr Legend midimaze_legend{[](char symbol) { return wall_or_floor(symbol, "Xx*", "."); },
                                 "use X or * for a wall and . for floor"};

} // namespace

bool is_midimaze(Lines lines) {
    return whole_number(trimmed(lines.front().text)).has_value() &&
           std::ranges::all_of(lines.subspan(1), [](const Line& line) {
               return trimmed(line.text).find_first_not_of("Xx*.") == std::string_view::npos;
           });
}

bool is_netmaze(Lines lines) {
    return is_midimaze(lines) && std::any_of(lines.begin(), lines.end(), [](const Line& line) {
               return line.text.find('*') != std::string::npos;
           });
}

Result<Level> read_midimaze(Lines lines) {
    return read_plain_level(without_blanks(lines.subspan(1)), midimaze_legend);
}

} // namespace mazewars::formats
