// The game's own format: a line with the version, "key: value" lines, then the rows.
#include "maze/formats/grid.hpp"
#include "maze/formats/readers.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/maze/formats.hpp"

#include <algorithm>
#include <map>

namespace mazewars {
namespace formats {
namespace {

constexpr std::string_view signature = "mazewars-maze";
constexpr int first_version = 1;
/// Adds `B`. Only a maze with bases is written so, and older games open all the others.
constexpr int version_with_bases = 2;
constexpr int newest_version = version_with_bases;

constexpr Legend native_legend{
    [](char symbol) {
        const bool lower_case = symbol >= 'a' && symbol <= 'z';
        return tile_from_symbol(lower_case ? static_cast<char>(symbol - 'a' + 'A') : symbol);
    },
    "use # or 1 to 9 for a wall, . for floor, S for a spawn and B for a base"};

int version_for(const Maze& maze) {
    for (const Cell cell : maze.cells()) {
        if (maze.at(cell) == Tile::Base) {
            return version_with_bases;
        }
    }
    return first_version;
}

Status check_version(const Line& line) {
    const auto version =
        whole_number(trimmed(std::string_view(line.text).substr(signature.size())));
    if (!version || *version == 0) {
        return fail_at(line, "the first line should be \"{} {}\"", signature, first_version);
    }
    if (*version > newest_version) {
        return fail_at(line,
                       "this is version {} of the format, from a newer Maze Wars; update the "
                       "game to open it",
                       *version);
    }
    return {};
}

Status read_header(const Line& line, Level& level) {
    const std::string_view text = line.text;
    const std::size_t colon = text.find(':');
    std::string key = printable(trimmed(text.substr(0, colon)));
    std::string value = printable(trimmed(text.substr(colon + 1)));
    const std::string known = fold_case(key);
    if (known == "name" || known == "author") {
        std::string& field = known == "name" ? level.name : level.author;
        if (!field.empty() && field != value) {
            return fail_at(line, "the {} is given twice; remove one", known);
        }
        if (value.size() > max_level_name_bytes) {
            return fail_at(line, "the {} is over {} bytes; shorten it", known,
                           max_level_name_bytes);
        }
        field = std::move(value);
        return {};
    }
    if (key.size() + value.size() > max_header_bytes) {
        return fail_at(line, "the header is over {} bytes; shorten it", max_header_bytes);
    }
    if (level.other_headers.size() == max_other_headers) {
        return fail_at(line, "there are over {} headers; remove some", max_other_headers);
    }
    level.other_headers.emplace_back(std::move(key), std::move(value));
    return {};
}

/// In a typed maze a row of another length is a slip that has moved some of its cells.
Status check_rows_match(Lines rows) {
    std::map<std::size_t, int> rows_of_length;
    std::size_t usual = rows.front().text.size();
    for (const Line& row : rows) {
        if (const int count = ++rows_of_length[row.text.size()]; count > rows_of_length[usual]) {
            usual = row.text.size();
        }
    }
    for (const Line& row : rows) {
        if (row.text.size() != usual) {
            return fail_at(row, "the row has {} cells where the others have {}", row.text.size(),
                           usual);
        }
    }
    return {};
}

} // namespace

bool is_native(Lines lines) {
    const std::string_view start = trimmed(lines.front().text).substr(0, signature.size());
    return fold_case(start) == signature;
}

std::string name_in_header(Lines lines) {
    Level level;
    for (const Line& line : is_native(lines) ? lines.subspan(1) : Lines{}) {
        if (line.text.find(':') == std::string::npos || !read_header(line, level)) {
            break;
        }
    }
    return level.name;
}

Result<Level> read_native(Lines lines) {
    const std::vector<Line> bare = without_blanks(lines);
    if (const Status version = check_version(bare.front()); !version) {
        return version.error();
    }
    Level level;
    Lines rows = Lines(bare).subspan(1);
    for (; !rows.empty() && rows.front().text.find(':') != std::string::npos;
         rows = rows.subspan(1)) {
        if (const Status header = read_header(rows.front(), level); !header) {
            return header.error();
        }
    }
    if (rows.empty()) {
        return fail_at(bare.back(), "the file ends here, before the first row of the maze");
    }
    auto maze = read_grid(rows, native_legend);
    if (!maze) {
        return maze.error();
    }
    if (const Status match = check_rows_match(rows); !match) {
        return match.error();
    }
    level.maze = std::move(*maze);
    return level;
}

} // namespace formats

std::string format_level(const Level& level) {
    std::string text = fmt::format("{} {}\n", formats::signature, formats::version_for(level.maze));
    const auto add_header = [&](std::string_view key, std::string_view value) {
        text += trimmed(fmt::format("{}: {}", printable(key), printable(value)));
        text += '\n';
    };
    const auto add_name = [&](std::string_view key, std::string_view name) {
        if (!trimmed(name).empty()) {
            add_header(key, truncated(printable(name), max_level_name_bytes));
        }
    };
    add_name("name", level.name);
    add_name("author", level.author);
    for (const auto& [key, value] : level.other_headers) {
        add_header(key, value);
    }
    for (const Cell cell : level.maze.cells()) {
        if (cell.x == 0) {
            text += '\n';
        }
        text += tile_symbol(level.maze.at(cell));
    }
    return text + '\n';
}

} // namespace mazewars
