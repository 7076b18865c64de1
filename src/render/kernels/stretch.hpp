// Enlarges a picture that was drawn at a render scale below 1. It blends bilinearly to the nearest
// quarter of a pixel, which takes two averages: exact blending would cost more than the scale
// saves.
#if defined(MAZEWARS_RENDER_STRETCH) == defined(HWY_TARGET_TOGGLE)
#ifdef MAZEWARS_RENDER_STRETCH
#undef MAZEWARS_RENDER_STRETCH
#else
#define MAZEWARS_RENDER_STRETCH
#endif

#include "render/kernels/paint.hpp"

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

/// The place in a source line of `from` pixels that pixel `index` of `to` shows, in quarters.
HWY_INLINE std::uint32_t source_place(int index, int from, int to) {
    const float middle =
        (static_cast<float>(index) + 0.5F) * static_cast<float>(from) / static_cast<float>(to);
    return std::clamp(static_cast<int>(middle * 4 - 1.5F), 0, (from - 1) * 4);
}

/// For each column of the target: its first source pixel, and masks of whether the pixel after that
/// supplies a quarter of it and a half of it.
struct StretchColumns {
    std::uint32_t* pixel = nullptr;
    std::uint32_t* quarter = nullptr;
    std::uint32_t* half = nullptr;
};

/// A vector of the target's pixels spans no more than a vector of the source's, so two loads and
/// two shuffles fetch them all.
HWY_INLINE void stretch_row(const Pixel* source, StretchColumns columns, Pixel* target, int width) {
    for (int wanted = 0; wanted < width; wanted += lanes) {
        const int first = std::min(wanted, width - lanes);
        const Pixel* from = source + columns.pixel[first];
        const Words index = load(columns.pixel + first) - columns.pixel[first];
        const Words left = pick(from, index);
        const Words right = pick(from + 1, index);
        store(average_bytes(
                  average_bytes(left, select_bytes(load(columns.quarter + first), right, left)),
                  select_bytes(load(columns.half + first), right, left)),
              target + first);
    }
}

inline void stretch(Canvas source, Canvas target, std::span<std::uint32_t> scratch) {
    const int width = target.width;
    const Canvas tables{scratch.data(), width, stretch_words_per_column, width};
    const StretchColumns columns{tables.row(0), tables.row(1), tables.row(2)};
    Pixel* upper = tables.row(3);
    Pixel* lower = tables.row(4);
    for (int x = 0; x < width; ++x) {
        const std::uint32_t place = source_place(x, source.width, width);
        // Rounding must not make a step longer than one pixel.
        columns.pixel[x] = x == 0 ? place / 4 : std::min(place / 4, columns.pixel[x - 1] + 1);
        columns.quarter[x] = (place & 1) != 0 ? ~0U : 0;
        columns.half[x] = (place & 2) != 0 ? ~0U : 0;
    }

    stretch_row(source.row(0), columns, lower, width);
    int upper_row = -1;
    for (int y = 0; y < target.height; ++y) {
        const std::uint32_t place = source_place(y, source.height, target.height);
        while (upper_row < static_cast<int>(place / 4)) {
            ++upper_row;
            std::swap(upper, lower);
            stretch_row(source.row(std::min(upper_row + 1, source.height - 1)), columns, lower,
                        width);
        }
        const Pixel* quarter = (place & 1) != 0 ? lower : upper;
        const Pixel* half = (place & 2) != 0 ? lower : upper;
        Pixel* row = target.row(y);
        const Pixel* next_row = target.row(std::min(y + 1, target.height - 1));
        for (int wanted = 0; wanted < width; wanted += lanes) {
            const int first = std::min(wanted, width - lanes);
            hwy::Prefetch(next_row + first);
            store(average_bytes(average_bytes(load(upper + first), load(quarter + first)),
                                load(half + first)),
                  row + first);
        }
    }
}

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
