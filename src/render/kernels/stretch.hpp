// Enlarges a picture that was drawn at a render scale below 1.
#if defined(MAZEWARS_RENDER_STRETCH) == defined(HWY_TARGET_TOGGLE)
#ifdef MAZEWARS_RENDER_STRETCH
#undef MAZEWARS_RENDER_STRETCH
#else
#define MAZEWARS_RENDER_STRETCH
#endif

#include "render/kernels/paint.hpp"

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

/// The place in a source line of `from` pixels that pixel `index` of `to` shows, in 256ths.
HWY_INLINE std::uint32_t source_place(int index, int from, int to) {
    const std::int64_t middle = (2 * std::int64_t{index} + 1) * from * 128 / to - 128;
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(middle, 0, (from - 1) * 256));
}

/// A vector of the target's pixels spans no more than a vector of the source's, so two loads and
/// two shuffles fetch them all.
HWY_INLINE void stretch_row(const Pixel* source, const std::uint32_t* places,
                            const std::uint32_t* shares, Pixel* target, int width) {
    for (int wanted = 0; wanted < width; wanted += lanes) {
        const int first = std::min(wanted, width - lanes);
        const Pixel* from = source + places[first];
        const Words index = load(places + first) - places[first];
        store(mix_bytes(pick(from, index), pick(from + 1, index), as_pairs(load(shares + first))),
              target + first);
    }
}

inline void stretch(Canvas source, Canvas target, std::span<std::uint32_t> scratch) {
    const int width = target.width;
    std::uint32_t* places = scratch.data();
    std::uint32_t* shares = places + width;
    Pixel* upper = shares + width;
    Pixel* lower = upper + width;
    for (int x = 0; x < width; ++x) {
        const std::uint32_t place = source_place(x, source.width, width);
        places[x] = place / 256;
        shares[x] = place % 256 * 0x00010001;
    }

    stretch_row(source.row(0), places, shares, lower, width);
    int upper_row = -1;
    for (int y = 0; y < target.height; ++y) {
        const std::uint32_t place = source_place(y, source.height, target.height);
        while (upper_row < static_cast<int>(place / 256)) {
            ++upper_row;
            std::swap(upper, lower);
            stretch_row(source.row(std::min(upper_row + 1, source.height - 1)), places, shares,
                        lower, width);
        }
        const Pairs share = as_pairs(place % 256 * 0x00010001);
        Pixel* row = target.row(y);
        for (int wanted = 0; wanted < width; wanted += lanes) {
            const int first = std::min(wanted, width - lanes);
            store(mix_bytes(load(upper + first), load(lower + first), share), row + first);
        }
    }
}

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
