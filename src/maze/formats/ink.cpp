#include "maze/formats/ink.hpp"

namespace mazewars::formats {
namespace {

/// From 0 to 255, as seen on white paper.
int lightness(Pixel pixel) {
    const Colour colour = Colour::of(pixel);
    const int ink = 255 - (colour.r * 77 + colour.g * 150 + colour.b * 29) / 256;
    return 255 - ink * colour.a / 255;
}

struct Tint {
    /// A bit for each of red, green and blue that is strong; 0 for a grey.
    int hue = 0;
    /// Too strong to be one of the shades in which walls are coloured.
    bool vivid = false;
};

Tint tint_of(Pixel pixel) {
    const Colour colour = Colour::of(pixel);
    const auto [least, most] = std::minmax({colour.r, colour.g, colour.b});
    const auto strong = [middle = (least + most) / 2](int channel) {
        return channel > middle ? 1 : 0;
    };
    const int chroma = (most - least) * colour.a / 255;
    return {chroma < 48 ? 0 : strong(colour.r) + 2 * strong(colour.g) + 4 * strong(colour.b),
            chroma > 126};
}

struct InkBounds {
    Cell first;
    Cell size;
};

/// From the first line with wall in it to the last; or the longest stretch with no clear line.
std::pair<int, int> inked_stretch(const std::vector<bool>& inked, bool unbroken) {
    std::pair best{0, 0};
    for (int at = 0, start = -1; at < std::ssize(inked); ++at) {
        start = inked[at] ? (start < 0 ? at : start) : unbroken ? -1 : start;
        if (inked[at] && at + 1 - start > best.second) {
            best = {start, at + 1 - start};
        }
    }
    return best;
}

InkBounds inked_area(const Raster& raster, bool unbroken) {
    std::vector<bool> rows(raster.size.y);
    for (const Cell pixel : raster.cells()) {
        if (raster.dark(pixel)) {
            rows[pixel.y] = true;
        }
    }
    const auto [top, height] = inked_stretch(rows, unbroken);
    std::vector<bool> columns(raster.size.x);
    for (const Cell pixel : CellRange{raster.size.x, height}) {
        if (raster.dark(pixel + Cell{0, top})) {
            columns[pixel.x] = true;
        }
    }
    const auto [left, width] = inked_stretch(columns, unbroken);
    return {{left, top}, {width, height}};
}

Raster part_of(const Raster& raster, InkBounds area) {
    Raster part{.size = area.size, .threshold = raster.threshold};
    for (int y = 0; y < part.size.y; ++y) {
        std::copy_n(raster.ink.begin() + (area.first.y + y) * raster.size.x + area.first.x,
                    part.size.x, part.ink.begin() + y * part.size.x);
    }
    return part;
}

/// The border tells the walls' colour. What is vivid and of another is a start, a goal or a path.
void erase_marks(const Image& image, bool colours_are_walls, Ink& ink) {
    Raster& raster = ink.raster;
    const InkBounds area = inked_area(raster, false);
    std::array<int, 8> border{};
    int inked = 0;
    Raster{area.size, {}}.for_rim([&](Cell at) {
        if (const Cell pixel = at + area.first; raster.dark(pixel)) {
            ++border[tint_of(image.at(pixel.x, pixel.y)).hue];
            ++inked;
        }
    });
    const auto wall_hue = static_cast<int>(std::ranges::max_element(border) - border.begin());
    if (5 * border[wall_hue] < 4 * inked) {
        return;
    }
    const std::uint8_t paper = std::ranges::min(raster.ink);
    const int faint = (paper + raster.threshold) / 2;
    bool erased = false;
    bool kept = false;
    for (std::size_t at = 0; at < raster.ink.size(); ++at) {
        if (raster.ink[at] < faint) {
            continue;
        }
        const Tint tint = tint_of(image.pixels[at]);
        const bool dark = raster.ink[at] >= raster.threshold;
        if (tint.hue != 0 && tint.hue != wall_hue) {
            const bool is_mark = tint.vivid && !colours_are_walls;
            raster.ink[at] = is_mark || !dark ? paper : raster.ink[at];
            (is_mark ? erased : kept) |= dark;
            ink.has_marks = ink.has_marks || (dark && tint.vivid);
        }
    }
    if (erased || kept) {
        ink.warnings.push_back(fmt::format("what is not of the border's colour was read as {}",
                                           erased ? "a mark on the floor" : "wall"));
    }
}

} // namespace

Ink ink_of(const Image& image, bool light_walls, bool colours_are_walls) {
    Ink ink{{{image.width, image.height}}};
    std::array<bool, 256> used{};
    std::ranges::transform(image.pixels, ink.raster.ink.begin(), [&](Pixel pixel) {
        const int amount = light_walls ? lightness(pixel) : 255 - lightness(pixel);
        used[amount] = true;
        return static_cast<std::uint8_t>(amount);
    });
    const auto [least, most] = std::ranges::minmax(ink.raster.ink);
    ink.shaded = std::ranges::count(used, true) > 2;
    if (constexpr int least_contrast = 48; most - least >= least_contrast) {
        ink.contrast = most - least;
        ink.raster.threshold = (least + most) / 2 + 1;
        // A coloured start, goal and path make three shades between.
        ink.blurred = std::count(&used[least + ink.contrast / 8 + 1],
                                 &used[most - ink.contrast / 8], true) > 3;
        erase_marks(image, colours_are_walls, ink);
    }
    return ink;
}

double walled_share(const Raster& raster) {
    double dark = 0;
    double all = 0;
    raster.for_rim([&](Cell pixel) {
        dark += raster.dark(pixel) ? 1 : 0;
        ++all;
    });
    return all > 0 ? dark / all : 0;
}

Raster without_margin(const Raster& raster, Warnings& warnings) {
    Raster all = part_of(raster, inked_area(raster, false));
    if (walled_share(all) > 0.85) {
        return all;
    }
    Raster main = part_of(all, inked_area(all, true));
    if (main.size == all.size || 3 * main.ink.size() < all.ink.size() || walled_share(main) < 0.8) {
        return all;
    }
    warnings.emplace_back("what stands outside the maze's border was left out");
    return main;
}

} // namespace mazewars::formats
