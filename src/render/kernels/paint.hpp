// Colours and points, one to a lane.
#if defined(MAZEWARS_RENDER_PAINT) == defined(HWY_TARGET_TOGGLE)
#ifdef MAZEWARS_RENDER_PAINT
#undef MAZEWARS_RENDER_PAINT
#else
#define MAZEWARS_RENDER_PAINT
#endif

#include "render/frame_setup.hpp"

#include <hwy/highway.h>

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
#include "render/kernels/plain_lanes.hpp"
#else
#include "render/kernels/simd_lanes.hpp"
#endif

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

static_assert(lanes <= least_canvas_side);

/// `first`, `first` + 1 and so on.
HWY_INLINE Floats counting_from(int first) {
    static constexpr std::array<float, 16> steps{0, 1, 2,  3,  4,  5,  6,  7,
                                                 8, 9, 10, 11, 12, 13, 14, 15};
    return load(steps.data()) + static_cast<float>(first);
}

HWY_INLINE Floats saturate(Floats a) {
    return min(max(a, 0.0F), 1.0F);
}
HWY_INLINE Floats square(Floats a) {
    return a * a;
}
HWY_INLINE Floats fraction(Floats a) {
    return a - floor(a);
}
HWY_INLINE Floats mix(Floats from, Floats to, Floats share) {
    return from + (to - from) * share;
}
/// Rises from 0 to 1 and falls back, smoothly, once in each whole unit.
HWY_INLINE Floats wave(Floats phase) {
    const Floats ramp = abs(fraction(phase) - 0.5F) * 2.0F;
    return square(ramp) * (3.0F - ramp * 2.0F);
}

/// A colour from 0 to 1, or a point.
struct Triples {
    Floats x;
    Floats y;
    Floats z;
};

HWY_INLINE Triples triples(glm::vec3 a) {
    return {a.x, a.y, a.z};
}
HWY_INLINE Triples operator+(const Triples& a, const Triples& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Triples operator+(const Triples& a, Floats b) {
    return {a.x + b, a.y + b, a.z + b};
}
HWY_INLINE Triples operator*(const Triples& a, const Triples& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}
HWY_INLINE Triples operator*(const Triples& a, Floats b) {
    return {a.x * b, a.y * b, a.z * b};
}
HWY_INLINE Floats dot(const Triples& a, const Triples& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
HWY_INLINE Triples mix(const Triples& from, const Triples& to, Floats share) {
    return {mix(from.x, to.x, share), mix(from.y, to.y, share), mix(from.z, to.z, share)};
}
HWY_INLINE Triples select(Mask mask, const Triples& yes, const Triples& no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}
HWY_INLINE Triples graded(const Triples& colour, const Grade& grade) {
    return colour * grade.keep + triples(grade.add);
}

/// Adding this leaves a float's nearest whole number in its low bits, in two's complement, which is
/// quicker than converting. The number must be within four million of zero.
inline constexpr float rounder = 0x1.8p23F;

HWY_INLINE Words rounded(Floats a) {
    return bits_of(a + rounder) - bits_of(rounder);
}
/// Each modulo 65536.
HWY_INLINE Pairs rounded_pair(Floats low, Floats high) {
    return pair_of(bits_of(low + rounder), bits_of(high + rounder));
}
HWY_INLINE Pairs rounded_twice(Floats a) {
    return twice(bits_of(a + rounder));
}

/// A number from 0 to 1 in both halves, to `scale` two channels at once.
HWY_INLINE Pairs to_share(Floats share) {
    return rounded_twice(share * 65535.0F);
}
HWY_INLINE Pairs rest_of(Pairs share) {
    return as_pairs(0xffffffff) - share;
}

/// A colour with 16 bits to a channel, laid out so that two operations make it a pixel.
struct Paint {
    Pairs blue_red;
    Pairs green_alpha;
};

/// Opaque. A channel may be above 1 but not below 0.
HWY_INLINE Paint to_paint(const Triples& colour) {
    constexpr float full = 65535;
    return {rounded_pair(min(colour.z * full, full), min(colour.x * full, full)),
            as_pairs(bits_of(min(colour.y * full, full) + rounder) | 0xffff0000)};
}
/// Each channel lies in the middle of its step, so that scaling by all but 1 changes no pixel.
HWY_INLINE Paint to_paint(Words pixel) {
    return {as_pairs((pixel << 8 & 0xff00ff00) | 0x00800080),
            as_pairs((pixel & 0xff00ff00) | 0x00800080)};
}
HWY_INLINE Words to_pixels(const Paint& paint) {
    return high_bytes(paint.blue_red, paint.green_alpha);
}
HWY_INLINE Words to_pixels(const Triples& colour) {
    return to_pixels(to_paint(colour));
}

HWY_INLINE Paint operator+(const Paint& a, const Paint& b) {
    return {add_clamped(a.blue_red, b.blue_red), add_clamped(a.green_alpha, b.green_alpha)};
}
HWY_INLINE Paint operator*(const Paint& paint, Pairs share) {
    return {scale(paint.blue_red, share), scale(paint.green_alpha, share)};
}

/// Byte by byte, with `share` in 256ths in both halves.
HWY_INLINE Words mix_bytes(Words from, Words to, Pairs share) {
    const Pairs rest = as_pairs(0x01000100) - share;
    const Pairs even = as_pairs(from & 0x00ff00ff) * rest + as_pairs(to & 0x00ff00ff) * share;
    const Pairs odd = (as_pairs(from) >> 8) * rest + (as_pairs(to) >> 8) * share;
    return high_bytes(even, odd);
}
HWY_INLINE Pairs to_256ths(Floats share) {
    return rounded_twice(share * 256.0F);
}

/// A colour that changes evenly down `1 << shift` rows, reaching `to` in the row after the last.
struct Ramp {
    Paint paint;
    Paint step;

    HWY_INLINE static Ramp between(const Paint& from, const Paint& to, int shift) {
        return {from,
                {(to.blue_red >> shift) - (from.blue_red >> shift),
                 (to.green_alpha >> shift) - (from.green_alpha >> shift)}};
    }

    HWY_INLINE Paint next() {
        const Paint now = paint;
        paint = {paint.blue_red + step.blue_red, paint.green_alpha + step.green_alpha};
        return now;
    }
};

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
