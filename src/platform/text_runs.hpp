// Itemisation: cutting a line into runs that a shaper can take, and putting them in visual order.
#pragma once

#include "mazewars/ui/fonts.hpp"

#include <functional>
#include <string>
#include <vector>

namespace mazewars::platform {

/// Text in one font, one script and one direction.
struct TextRun {
    /// In reading order.
    std::string text;
    std::size_t font = 0;
    /// An ISO 15924 tag.
    const char* script = "Latn";
    /// The embedding level of the Unicode bidirectional algorithm.
    int level = 0;

    [[nodiscard]] bool right_to_left() const { return level % 2 == 1; }
};

/// The runs of `line`, which is printable, from left to right. `font_for` is given each character
/// with its marks, which therefore stay in one font.
[[nodiscard]] std::vector<TextRun>
visual_runs(std::string_view line, ui::Direction direction,
            const std::function<std::size_t(std::string_view)>& font_for);

/// A right-to-left run reversed and with its letters joined, for drawing where there is no shaper.
[[nodiscard]] std::string preshaped(const TextRun& run);

} // namespace mazewars::platform
