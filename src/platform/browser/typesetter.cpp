// The browser sets the game's fonts, and so brings its own shaping and the system's fonts for every
// other script and for emoji, with nothing to download.
#include "platform/typesetter.hpp"

#include <algorithm>
#include <cmath>

// In typesetter.js.
extern "C" {
int line_width(const char* line, int face, int em);
/// Draws in pure green, so that any other colour is an emoji's own.
void line_draw(const char* line, int face, int em, int baseline, int width, int height, void* rgba);
}

namespace mazewars::platform {
namespace {

/// In ems, with room for accents and emoji.
constexpr float line_ascent = 1.1F;
constexpr float line_descent = 0.35F;
/// Browsers refuse a canvas that is much larger.
constexpr int widest_line = 8192;

struct Rgba {
    std::uint8_t r, g, b, a;
};

std::string with_direction(std::string_view line, ui::Direction direction) {
    // Between the isolates FSI and PDI, a line runs as its first letter does.
    return direction == ui::Direction::OfText ? "\xe2\x81\xa8" + std::string(line) + "\xe2\x81\xa9"
                                              : std::string(line);
}

class CanvasTypesetter : public Typesetter {
public:
    int width(std::string_view line, ui::Font style, int em) override {
        return line_width(with_direction(line, style.direction).c_str(),
                          static_cast<int>(style.face), em);
    }

    ui::Lettering draw(std::string_view line, ui::Font style, int em) override {
        const auto rows = [em](float ems) {
            return static_cast<int>(std::ceil(ems * static_cast<float>(em)));
        };
        ui::Lettering drawn{std::min(width(line, style, em), widest_line),
                            rows(line_ascent) + rows(line_descent), rows(line_ascent)};
        if (drawn.width == 0) {
            return {};
        }
        std::vector<Rgba> pixels(static_cast<std::size_t>(drawn.width) * drawn.height);
        line_draw(with_direction(line, style.direction).c_str(), static_cast<int>(style.face), em,
                  drawn.baseline, drawn.width, drawn.height, pixels.data());
        drawn.coverage.resize(pixels.size());
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            // Not exactly: some browsers add faint noise, against fingerprinting.
            if (const auto [r, g, b, a] = pixels[i]; a < 16 || (r < 24 && g > 231 && b < 24)) {
                drawn.coverage[i] = a;
            } else {
                drawn.colours.resize(pixels.size());
                drawn.colours[i] = Colour{r, g, b, a}.pixel();
            }
        }
        return drawn;
    }
};

} // namespace

// page.js has handed the fonts to the browser, which loads them in its own time.
std::unique_ptr<Typesetter> make_typesetter(const Path& /*folder*/) {
    return std::make_unique<CanvasTypesetter>();
}

} // namespace mazewars::platform
