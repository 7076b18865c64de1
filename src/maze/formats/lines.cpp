#include "maze/formats/lines.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/maze/maze.hpp"

#include <algorithm>
#include <cctype>

namespace mazewars::formats {
namespace {

/// Far more than the tallest maze and its headers, yet little enough to cost no memory.
constexpr std::size_t max_lines = 4096;

constexpr char32_t byte_order_mark = 0xfeff;

enum class Encoding { Narrow, Utf16Little, Utf16Big };

/// Every format starts in ASCII, so UTF-16 with no mark shows in every other byte being zero.
Encoding guess_encoding(ByteView bytes) {
    if (bytes.size() < 4) {
        return Encoding::Narrow;
    }
    if ((bytes[0] == 0xff && bytes[1] == 0xfe) ||
        (bytes[0] != 0 && bytes[1] == 0 && bytes[3] == 0)) {
        return Encoding::Utf16Little;
    }
    if ((bytes[0] == 0xfe && bytes[1] == 0xff) ||
        (bytes[1] != 0 && bytes[0] == 0 && bytes[2] == 0)) {
        return Encoding::Utf16Big;
    }
    return Encoding::Narrow;
}

std::u32string from_utf16(ByteView bytes, bool big_endian) {
    const auto is_lead = [](char32_t unit) { return unit >= 0xd800 && unit < 0xdc00; };
    const auto is_trail = [](char32_t unit) { return unit >= 0xdc00 && unit < 0xe000; };
    std::u32string points;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        const char32_t unit =
            big_endian ? bytes[at] << 8 | bytes[at + 1] : bytes[at + 1] << 8 | bytes[at];
        if (is_trail(unit) && !points.empty() && is_lead(points.back())) {
            points.back() = 0x10000 + ((points.back() - 0xd800) << 10) + (unit - 0xdc00);
        } else {
            points += unit;
        }
    }
    std::replace_if(
        points.begin(), points.end(),
        [&](char32_t point) { return is_lead(point) || is_trail(point); }, U'\ufffd');
    return points;
}

std::u32string from_windows_1252(ByteView bytes) {
    // Elsewhere it agrees with Unicode.
    constexpr std::u32string_view from_0x80 =
        U"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
    std::u32string points;
    for (const std::uint8_t byte : bytes) {
        points += byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : char32_t{byte};
    }
    return points;
}

std::u32string decode_points(ByteView bytes) {
    if (const Encoding encoding = guess_encoding(bytes); encoding != Encoding::Narrow) {
        return from_utf16(bytes, encoding == Encoding::Utf16Big);
    }
    return is_utf8(text_of(bytes)) ? code_points(text_of(bytes)) : from_windows_1252(bytes);
}

Result<std::vector<Line>> split_lines(std::u32string_view points) {
    std::vector<Line> lines;
    for (int number = 1; !points.empty(); ++number) {
        const std::size_t length = std::min(points.find_first_of(U"\r\n"), points.size());
        Line line{number, to_utf8(points.substr(0, length))};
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

/// Whether what follows an opening fence names a language, as in "```text".
bool is_language_tag(std::string_view text) {
    const auto in_word = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '-' || c == '+';
    };
    return text.empty() || (std::isalpha(static_cast<unsigned char>(text.front())) != 0 &&
                            std::all_of(text.begin(), text.end(), in_word));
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
    std::u32string points = decode_points(bytes);
    // Old systems end a file with Ctrl-Z, or pad it with zeros to a whole block.
    points.erase(std::min(points.find(U'\x1a'), points.size()));
    points.erase(points.find_last_not_of(std::u32string_view(U"\0 \t\r\n", 5)) + 1);
    std::erase(points, byte_order_mark);
    // Web pages keep their spacing with no-break spaces.
    std::replace(points.begin(), points.end(), U'\u00a0', U' ');
    auto lines = split_lines(points);
    return lines ? inside_fence(std::move(*lines)) : lines;
}

} // namespace mazewars::formats
