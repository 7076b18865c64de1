#include "maze/formats/lines.hpp"

#include "mazewars/base/encodings.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/maze/maze.hpp"

#include <algorithm>
#include <cctype>

namespace mazewars::formats {
namespace {

/// Enough for the largest maze as JSON with a cell to a line.
constexpr std::size_t max_lines = 300'000;

constexpr char32_t byte_order_mark = 0xfeff;

Result<std::vector<Line>> split_lines(std::u32string_view points) {
    std::vector<Line> lines;
    for (int number = 1; !points.empty(); ++number) {
        const std::size_t length = std::min(points.find_first_of(U"\r\n"), points.size());
        Line line{number, from_code_points(points.substr(0, length))};
        points.remove_prefix(length);
        points.remove_prefix(points.starts_with(U"\r\n") ? 2
                                                         : std::min<std::size_t>(1, points.size()));
        if (trimmed(line.text).empty()) {
            continue;
        }
        if (line.text.find('\0') != std::string::npos) {
            return fail_at(line, "this is binary data, not a maze as text or a PNG picture");
        }
        if (lines.size() == max_lines) {
            return fail_at(line, "there are too many lines; a maze has at most {} rows",
                           max_maze_side);
        }
        lines.push_back(std::move(line));
    }
    return lines;
}

/// Mail and source code put a mark before every line.
std::vector<Line> unquoted(std::vector<Line> lines) {
    for (const std::string_view mark : {">", "//"}) {
        const auto is_marked = [&](const Line& line) {
            return trimmed(line.text).starts_with(mark);
        };
        if (std::ranges::all_of(lines, is_marked)) {
            for (Line& line : lines) {
                line.text.erase(0, line.text.find(mark) + mark.size());
            }
            std::erase_if(lines, [](const Line& line) { return trimmed(line.text).empty(); });
        }
    }
    return lines;
}

/// Whether what follows an opening fence names a language, as in "```text".
bool is_language_tag(std::string_view text) {
    const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-'; };
    return text.empty() || (std::isalpha(static_cast<unsigned char>(text.front())) != 0 &&
                            std::all_of(text.begin(), text.end(), in_word) &&
                            text.find("--") == std::string_view::npos);
}

/// Chat programs let the first and last lines share a line with the fence.
Result<std::vector<Line>> inside_fence(std::vector<Line> lines) {
    const auto opens = [](const Line& line) {
        return trimmed(line.text).starts_with("```") || trimmed(line.text).starts_with("~~~");
    };
    const auto opening = std::find_if(lines.begin(), lines.end(), opens);
    if (opening == lines.end()) {
        return lines;
    }
    const char mark = trimmed(opening->text).front();
    opening->text.erase(0, opening->text.find_first_not_of(mark, opening->text.find(mark)));
    const auto first = is_language_tag(trimmed(opening->text)) ? opening + 1 : opening;
    auto last = std::find_if(first, lines.end(), [&](const Line& line) {
        return trimmed(line.text).ends_with(std::string(3, mark));
    });
    if (last != lines.end()) {
        if (const auto second = std::find_if(last + 1, lines.end(), opens); second != lines.end()) {
            return fail_at(*second, "a second code block starts here; keep one maze in a file");
        }
        last->text.erase(last->text.find_last_not_of(mark, last->text.rfind(mark)) + 1);
        last += trimmed(last->text).empty() ? 0 : 1;
    }
    return std::vector(first, last);
}

} // namespace

Result<std::vector<Line>> decode_lines(ByteView bytes) {
    std::u32string points = code_points(decode_text(bytes));
    // Old systems end a file with Ctrl-Z, or pad it with zeros to a whole block.
    points.erase(std::min(points.find(U'\x1a'), points.size()));
    points.erase(points.find_last_not_of(std::u32string_view(U"\0 \t\r\n", 5)) + 1);
    std::erase(points, byte_order_mark);
    // Web pages keep their spacing with no-break spaces.
    std::replace(points.begin(), points.end(), U'\u00a0', U' ');
    auto lines = split_lines(points);
    return lines ? inside_fence(unquoted(std::move(*lines))) : lines;
}

} // namespace mazewars::formats
