// Micromouse contest mazes: lines of posts and walls (`o---o   o`) between lines of walls and
// cells (`| S |   |`). Each post, wall and cell becomes one block.
#include "maze/formats/grid.hpp"
#include "maze/formats/readers.hpp"
#include "mazewars/base/text.hpp"

namespace mazewars::formats {
namespace {

constexpr std::string_view posts = "oO+";

constexpr Legend block_legend{[](char symbol) { return wall_or_floor(symbol, "#", "."); }, ""};

/// The characters from one post to the next: 4 in contest files, but 2 and 3 are also drawn.
std::size_t post_pitch(const Line& first) {
    return trimmed(first.text).find_first_of(posts, 1);
}

struct Spot {
    std::string_view walls;
    std::string_view floors;
    std::string_view hint;
};

Spot spot_at(bool line_of_posts, bool column_of_posts) {
    if (line_of_posts) {
        return column_of_posts ? Spot{posts, " ", "a post (o) belongs there"}
                               : Spot{"-", " ", "a wall (-) or a space belongs there"};
    }
    return column_of_posts ? Spot{"|", " ", "a wall (|) or a space belongs there"}
                           : Spot{"", " .*", "a space or a mark such as S or G belongs there"};
}

Result<Line> blocks_of(const Line& line, bool line_of_posts, std::size_t pitch) {
    Line blocks{line.number, {}};
    for (std::size_t at = 0; at < line.text.size(); ++at) {
        const Spot spot = spot_at(line_of_posts, at % pitch == 0);
        const bool is_mark = spot.walls.empty() && is_letter_or_digit(line.text[at]);
        const auto tile =
            is_mark ? Tile::Floor : wall_or_floor(line.text[at], spot.walls, spot.floors);
        if (!tile) {
            return unknown_symbol(line, at, spot.hint);
        }
        if (at % pitch == 0 || at % pitch == pitch / 2) {
            blocks.text += tile_symbol(*tile);
        }
    }
    return blocks;
}

} // namespace

bool is_micromouse(Lines lines) {
    const std::string_view first = trimmed(lines.front().text);
    return posts.find(first.front()) != std::string_view::npos &&
           first.find('-') != std::string_view::npos && post_pitch(lines.front()) >= 2 &&
           post_pitch(lines.front()) <= 4 && !is_ascii(lines.first(1));
}

Result<Level> read_micromouse(Lines lines) {
    std::vector<Line> rows;
    for (const Line& line : without_margins(lines)) {
        auto blocks = blocks_of(line, rows.size() % 2 == 0, post_pitch(lines.front()));
        if (!blocks) {
            return blocks.error();
        }
        rows.push_back(std::move(*blocks));
    }
    if (rows.size() % 2 == 0) {
        return fail_at(lines.back(), "the file ends here, before the last line of posts");
    }
    return read_plain_level(rows, block_legend);
}

std::vector<Cell> micromouse_marks(Lines lines) {
    const std::vector<Line> rows = without_margins(lines);
    const std::size_t pitch = post_pitch(lines.front());
    std::vector<Cell> marks;
    for (std::size_t y = 1; y < rows.size(); y += 2) {
        for (std::size_t at = 0; at < rows[y].text.size(); ++at) {
            if (is_letter_or_digit(rows[y].text[at])) {
                marks.push_back({static_cast<int>(at / pitch * 2 + 1), static_cast<int>(y)});
            }
        }
    }
    return marks;
}

} // namespace mazewars::formats
