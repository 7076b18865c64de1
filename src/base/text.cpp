#include "mazewars/base/text.hpp"

#include "base/unicode.hpp"
#include "mazewars/base/bytes.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

namespace mazewars {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

struct Decoded {
    char32_t point;
    std::size_t size;
    bool well_formed;
};

Decoded first_point(std::string_view text) {
    utf8proc_int32_t point = 0;
    const auto size = utf8proc_iterate(bytes_of(text).data(), std::ssize(text), &point);
    if (size <= 0) {
        return {replacement_character, 1, false};
    }
    return {static_cast<char32_t>(point), static_cast<std::size_t>(size), true};
}

} // namespace

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const Decoded first = first_point(text);
        if (!first.well_formed) {
            return false;
        }
        text.remove_prefix(first.size);
    }
    return true;
}

std::u32string code_points(std::string_view text) {
    std::u32string points;
    while (!text.empty()) {
        const Decoded first = first_point(text);
        points += first.point;
        text.remove_prefix(first.size);
    }
    return points;
}

std::string from_code_points(std::u32string_view points) {
    std::string text;
    for (const char32_t point : points) {
        const auto value = static_cast<utf8proc_int32_t>(point);
        std::array<std::uint8_t, 4> bytes{};
        const auto size = utf8proc_encode_char(
            utf8proc_codepoint_valid(value) ? value : utf8proc_int32_t{replacement_character},
            bytes.data());
        text += text_of(ByteView(bytes).first(static_cast<std::size_t>(size)));
    }
    return text;
}

std::string well_formed(std::string_view text) {
    std::string kept;
    while (!text.empty()) {
        const Decoded first = first_point(text);
        kept += text.substr(0, first.well_formed ? first.size : 0);
        text.remove_prefix(first.size);
    }
    return kept;
}

std::vector<std::size_t> character_boundaries(std::string_view text) {
    std::vector<std::size_t> boundaries;
    utf8proc_int32_t previous = 0;
    utf8proc_int32_t state = 0;
    for (std::size_t offset = 0; offset < text.size();) {
        const Decoded first = first_point(text.substr(offset));
        const auto point = static_cast<utf8proc_int32_t>(first.point);
        if (offset == 0 || utf8proc_grapheme_break_stateful(previous, point, &state)) {
            boundaries.push_back(offset);
        }
        previous = point;
        offset += first.size;
    }
    boundaries.push_back(text.size());
    return boundaries;
}

std::string_view truncated(std::string_view text, std::size_t max_bytes) {
    if (text.size() <= max_bytes) {
        return text;
    }
    // One more code point, of at most four bytes, decides whether the limit is a boundary.
    const auto boundaries = character_boundaries(text.substr(0, max_bytes + 4));
    return text.substr(0, *(std::ranges::upper_bound(boundaries, max_bytes) - 1));
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n\f\v";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string normalised(std::string_view text, int options) {
    const std::string valid = from_code_points(code_points(text));
    std::uint8_t* mapped = nullptr;
    const auto size = utf8proc_map(bytes_of(valid).data(), std::ssize(valid), &mapped,
                                   static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<std::uint8_t, void (*)(void*)> owner(mapped, std::free);
    return size < 0 ? valid : std::string(text_of({mapped, static_cast<std::size_t>(size)}));
}

std::pair<std::string, std::string> first_word_and_rest(std::string_view line) {
    line = trimmed(line);
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    return {fold_case(word), std::string(trimmed(line.substr(word.size())))};
}

std::string_view cut_clause(std::string_view& text, std::string_view marker) {
    const std::size_t start = std::min(text.find(marker), text.size());
    const std::string_view clause = text.substr(std::min(start + marker.size(), text.size()));
    text = text.substr(0, start);
    return trimmed(clause);
}

std::string fold_case(std::string_view text) {
    return normalised(text, UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE);
}

std::string composed(std::string_view text) {
    return normalised(text, UTF8PROC_COMPAT | UTF8PROC_COMPOSE);
}

std::string decomposed(std::string_view text) {
    return normalised(text, UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE);
}

bool is_invisible(char32_t point) {
    constexpr char32_t braille_blank = 0x2800;
    constexpr char32_t ogham_space = 0x1680;
    const auto* property = utf8proc_get_property(static_cast<utf8proc_int32_t>(point));
    return property->ignorable != 0 || property->category == UTF8PROC_CATEGORY_CF ||
           property->category == UTF8PROC_CATEGORY_CO || point == braille_blank ||
           point == ogham_space;
}

bool is_emoji(std::string_view character) {
    constexpr char32_t as_text = 0xFE0E;
    constexpr char32_t as_emoji = 0xFE0F;
    const std::u32string points = code_points(character);
    if (points.empty() || points.find(as_text) != points.npos) {
        return false;
    }
    // Unicode makes wide the pictographs that are emoji by default.
    const auto* first = utf8proc_get_property(static_cast<utf8proc_int32_t>(points[0]));
    return points.find(as_emoji) != points.npos ||
           first->boundclass == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR ||
           (first->boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC &&
            (first->charwidth == 2 || points.size() > 1));
}

bool is_control(char32_t point) {
    const auto in = [point](char32_t first, char32_t last) {
        return point >= first && point <= last;
    };
    return point < 0x20 || in(0x7F, 0x9F) || point == 0x061C || in(0x200E, 0x200F) ||
           in(0x2028, 0x202E) || in(0x2066, 0x2069);
}

std::string printable(std::string_view text) {
    std::u32string points = code_points(text);
    for (char32_t& point : points) {
        if (point == '\t' || point == '\n' || point == '\r') {
            point = ' ';
        } else if (is_control(point)) {
            point = replacement_character;
        }
    }
    return from_code_points(points);
}

} // namespace mazewars
