// Text as shapes and widths. The platform supplies real fonts; tests supply blocks.
#pragma once

#include "mazewars/base/image.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mazewars::ui {

enum class Face : std::uint8_t { Text, Bold, Mono, MonoBold };

/// Which way a line runs as a whole. The words in it read their own way in either case.
enum class Direction : std::uint8_t {
    /// The game's sentences, even one that begins with a name in Hebrew.
    LeftToRight,
    /// What a person wrote: as its first letter does.
    OfText,
};

struct Font {
    Face face = Face::Text;
    /// The em, in units.
    float size = 18;
    Direction direction = Direction::LeftToRight;

    /// This font for what a person wrote.
    [[nodiscard]] constexpr Font typed() const { return {face, size, Direction::OfText}; }
    [[nodiscard]] constexpr float line_height() const { return size * 1.3F; }
};

/// How much of each pixel one line of text covers.
struct Lettering {
    int width = 0;
    int height = 0;
    /// The row on which the letters stand.
    int baseline = 0;
    std::vector<std::uint8_t> coverage;
    /// The pixels of its emoji, which keep their own colours. Empty if it has none.
    std::vector<Pixel> colours;
};

class Fonts {
public:
    virtual ~Fonts() = default;

    /// Of one line, in units. Cheap to ask again for the same text.
    [[nodiscard]] virtual float width(std::string_view text, Font font) const = 0;

    /// One line at the window's present scale. Good until the next call.
    [[nodiscard]] virtual const Lettering& lettering(std::string_view text, Font font) const = 0;
};

/// `text`, or as much as fits `width` with an ellipsis.
[[nodiscard]] std::string elided(const Fonts& fonts, std::string_view text, Font font, float width);

/// Lines that fit `width`: broken at line feeds, between words, or within a word that is too long.
[[nodiscard]] std::vector<std::string_view> wrapped(const Fonts& fonts, std::string_view text,
                                                    Font font, float width);

} // namespace mazewars::ui
