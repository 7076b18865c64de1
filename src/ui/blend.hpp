// Laying a colour over a row of pixels, four at a time in the compiler's portable vectors.
#pragma once

#include "mazewars/base/image.hpp"

#include <cstring>

namespace mazewars::ui {

using FourPixels = std::uint32_t __attribute__((vector_size(16)));
using EightChannels = std::uint16_t __attribute__((vector_size(16)));

inline constexpr Pixel opaque = 0xff000000;

/// An alpha of 0 to 255 as a weight of 0 to 256, so that a shift divides exactly at both ends.
template <typename Alpha>
[[nodiscard]] constexpr Alpha weight_of(Alpha alpha) {
    return alpha + (alpha >> 7);
}

[[nodiscard]] constexpr Pixel blend(Pixel under, Pixel over, std::uint32_t weight) {
    const std::uint32_t rest = 256 - weight;
    const Pixel red_blue = ((under & 0xff00ff) * rest + (over & 0xff00ff) * weight) >> 8;
    const Pixel green = ((under & 0xff00) * rest + (over & 0xff00) * weight) >> 8;
    return opaque | (red_blue & 0xff00ff) | (green & 0xff00);
}

/// The same for the four pixels at `row`.
inline void blend_four(Pixel* row, FourPixels over, FourPixels weights) {
    EightChannels under;
    std::memcpy(&under, row, sizeof under);
    const auto top = reinterpret_cast<EightChannels>(over);
    const auto weight = reinterpret_cast<EightChannels>(weights | weights << 16);
    const EightChannels rest = 256 - weight;
    const EightChannels low = ((under & 0xff) * rest + (top & 0xff) * weight) >> 8;
    const EightChannels high = ((under >> 8) * rest + (top >> 8) * weight) & 0xff00;
    const FourPixels mixed = reinterpret_cast<FourPixels>(low | high) | opaque;
    std::memcpy(row, &mixed, sizeof mixed);
}

inline void blend_run(Pixel* row, int count, Pixel colour, std::uint32_t weight) {
    if (weight == 0) {
        return;
    }
    const FourPixels over = FourPixels{} + (colour | opaque);
    int x = 0;
    for (; weight == 256 && x + 4 <= count; x += 4) {
        std::memcpy(row + x, &over, sizeof over);
    }
    for (; x + 4 <= count; x += 4) {
        blend_four(row + x, over, FourPixels{} + weight);
    }
    for (; x < count; ++x) {
        row[x] = blend(row[x], colour, weight);
    }
}

/// One colour, through a byte of coverage for each pixel.
inline void blend_covered(Pixel* row, const std::uint8_t* coverage, int count, Colour colour) {
    const Pixel pixel = colour.pixel();
    const auto alpha = static_cast<std::uint16_t>(weight_of<std::uint32_t>(colour.a));
    int x = 0;
    for (; x + 4 <= count; x += 4) {
        std::uint32_t any = 0;
        std::memcpy(&any, coverage + x, sizeof any);
        if (any != 0) {
            const FourPixels covered{coverage[x], coverage[x + 1], coverage[x + 2],
                                     coverage[x + 3]};
            const EightChannels scaled = reinterpret_cast<EightChannels>(covered) * alpha >> 8;
            blend_four(row + x, FourPixels{} + pixel,
                       weight_of(reinterpret_cast<FourPixels>(scaled)));
        }
    }
    for (; x < count; ++x) {
        row[x] = blend(row[x], pixel, weight_of(std::uint32_t{coverage[x]} * alpha >> 8));
    }
}

/// Pixels that each have their own alpha.
inline void blend_pixels(Pixel* row, const Pixel* over, int count, std::uint8_t opacity) {
    const auto alpha = static_cast<std::uint16_t>(weight_of<std::uint32_t>(opacity));
    int x = 0;
    for (; x + 4 <= count; x += 4) {
        FourPixels four;
        std::memcpy(&four, over + x, sizeof four);
        const EightChannels scaled = reinterpret_cast<EightChannels>(four >> 24) * alpha >> 8;
        blend_four(row + x, four, weight_of(reinterpret_cast<FourPixels>(scaled)));
    }
    for (; x < count; ++x) {
        row[x] = blend(row[x], over[x], weight_of((over[x] >> 24) * alpha >> 8));
    }
}

} // namespace mazewars::ui
