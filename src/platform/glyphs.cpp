#include "platform/glyphs.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace mazewars::platform {
namespace {

constexpr int small_em = 20;
/// The height of an emoji, and the part of it above the baseline, in ems.
constexpr float emoji_height = 1.15F;
constexpr float emoji_ascent = 0.92F;

constexpr SDL_Color white{255, 255, 255, 255};

/// Readies the font for `run`, and gives the text to pass with it.
std::string shaped(TTF_Font* font, const TextRun& run) {
    // Both fail where SDL2_ttf was built without a shaper.
    TTF_SetFontScriptName(font, run.script);
    const bool turned = TTF_SetFontDirection(font, run.right_to_left() ? TTF_DIRECTION_RTL
                                                                       : TTF_DIRECTION_LTR) == 0;
    return run.right_to_left() && !turned ? preshaped(run) : run.text;
}

int times_em(int em, float factor) {
    return std::max(1, static_cast<int>(std::lround(static_cast<float>(em) * factor)));
}

/// The mean of a rectangle of pixels, each weighted by its alpha.
Pixel box_filter(const SDL_Surface& source, int left, int top, int right, int bottom) {
    std::array<int, 4> sum{};
    for (int y = top; y < bottom; ++y) {
        const Pixel* row = static_cast<const Pixel*>(source.pixels) + y * source.pitch / 4;
        for (int x = left; x < right; ++x) {
            const auto [r, g, b, a] = Colour::of(row[x]);
            sum = {sum[0] + r * a, sum[1] + g * a, sum[2] + b * a, sum[3] + a};
        }
    }
    const auto mean = [](int total, int count) {
        return static_cast<std::uint8_t>(total / std::max(count, 1));
    };
    return Colour{mean(sum[0], sum[3]), mean(sum[1], sum[3]), mean(sum[2], sum[3]),
                  mean(sum[3], (right - left) * (bottom - top))}
        .pixel();
}

std::vector<Pixel> resampled(const SDL_Surface& source, int width, int height) {
    std::vector<Pixel> pixels;
    pixels.reserve(static_cast<std::size_t>(width) * height);
    for (int y = 0; y < height; ++y) {
        const int top = y * source.h / height;
        for (int x = 0; x < width; ++x) {
            const auto left = static_cast<int>(std::int64_t{x} * source.w / width);
            const auto right = static_cast<int>(std::int64_t{x + 1} * source.w / width);
            pixels.push_back(box_filter(source, left, top, std::max(right, left + 1),
                                        std::max((y + 1) * source.h / height, top + 1)));
        }
    }
    return pixels;
}

} // namespace

OwnedFont open_font(const FontFile& file, int em) {
    OwnedFont font(TTF_OpenFontIndex(to_utf8(file.path).c_str(), em, file.index));
    if (font && !file.colour) {
        // Small letters are unevenly spaced unless they may stand between pixels.
        TTF_SetFontHinting(font.get(),
                           em < small_em ? TTF_HINTING_LIGHT_SUBPIXEL : TTF_HINTING_LIGHT);
    }
    return font;
}

int SizedFont::width(const TextRun& run) const {
    int across = 0;
    int down = 0;
    if (font != nullptr) {
        TTF_SizeUTF8(font, shaped(font, run).c_str(), &across, &down);
    }
    return colour ? across * times_em(em, emoji_height) / std::max(down, 1) : across;
}

ui::Lettering SizedFont::draw(const TextRun& run) const {
    if (font == nullptr) {
        return {};
    }
    const std::string text = shaped(font, run);
    const OwnedSurface drawn(
        colour ? TTF_RenderUTF8_Blended(font, text.c_str(), white)
               : TTF_RenderUTF8_Shaded(font, text.c_str(), white, {0, 0, 0, 255}));
    if (!drawn) {
        return {};
    }
    if (colour) {
        ui::Lettering emoji{width(run), times_em(em, emoji_height), times_em(em, emoji_ascent)};
        emoji.colours = resampled(*drawn, emoji.width, emoji.height);
        return emoji;
    }
    // A shaded surface's palette indices are the coverage itself.
    ui::Lettering letters{drawn->w, drawn->h, TTF_FontAscent(font)};
    for (int y = 0; y < drawn->h; ++y) {
        const auto* row = static_cast<const std::uint8_t*>(drawn->pixels) + y * drawn->pitch;
        letters.coverage.insert(letters.coverage.end(), row, row + drawn->w);
    }
    return letters;
}

ui::Lettering joined(std::span<const ui::Lettering> pieces) {
    ui::Lettering line;
    int descent = 0;
    for (const ui::Lettering& piece : pieces) {
        line.width += piece.width;
        line.baseline = std::max(line.baseline, piece.baseline);
        descent = std::max(descent, piece.height - piece.baseline);
    }
    line.height = line.baseline + descent;
    const std::size_t area = static_cast<std::size_t>(line.width) * line.height;
    line.coverage.resize(area);
    int left = 0;
    for (const ui::Lettering& piece : pieces) {
        const auto copy = [&](const auto& from, auto& to) {
            for (int y = 0; y < piece.height && !from.empty(); ++y) {
                to.resize(area);
                std::copy_n(from.begin() + y * piece.width, piece.width,
                            to.begin() + (line.baseline - piece.baseline + y) * line.width + left);
            }
        };
        copy(piece.coverage, line.coverage);
        copy(piece.colours, line.colours);
        left += piece.width;
    }
    return line;
}

} // namespace mazewars::platform
