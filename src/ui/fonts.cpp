#include "mazewars/ui/fonts.hpp"

#include "mazewars/base/text.hpp"

#include <algorithm>

namespace mazewars::ui {
namespace {

/// A width that was measured and then laid out may come back a rounding error smaller.
constexpr float width_tolerance = 0.01F;

/// The bytes in the longest start of `text` that fits `width`.
std::size_t fitting(const Fonts& fonts, std::string_view text, Font font, float width) {
    const std::vector<std::size_t> ends = character_boundaries(text);
    const auto too_long = std::partition_point(ends.begin() + 1, ends.end(), [&](std::size_t end) {
        return fonts.width(text.substr(0, end), font) <= width + width_tolerance;
    });
    return *(too_long - 1);
}

/// The bytes of `text`, which has no line feed, that belong on its first line.
std::size_t first_line(const Fonts& fonts, std::string_view text, Font font, float width) {
    if (text.empty() || fonts.width(text, font) <= width + width_tolerance) {
        return text.size();
    }
    const std::size_t fits = fitting(fonts, text, font, width);
    if (const std::size_t space = text.rfind(' ', fits); space != text.npos && space > 0) {
        return space;
    }
    return fits > 0 ? fits : character_boundaries(text)[1];
}

} // namespace

std::string elided(const Fonts& fonts, std::string_view text, Font font, float width) {
    if (text.empty() || fonts.width(text, font) <= width + width_tolerance) {
        return std::string(text);
    }
    constexpr std::string_view ellipsis = "…";
    const float room = width - fonts.width(ellipsis, font);
    if (room < 0) {
        return {};
    }
    return std::string(text.substr(0, fitting(fonts, text, font, room))).append(ellipsis);
}

std::vector<std::string_view> wrapped(const Fonts& fonts, std::string_view text, Font font,
                                      float width) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(
            text.substr(0, first_line(fonts, text.substr(0, text.find('\n')), font, width)));
        text.remove_prefix(lines.back().size());
        text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ')));
        if (text.starts_with('\n')) {
            text.remove_prefix(1);
        }
    }
    return lines;
}

} // namespace mazewars::ui
