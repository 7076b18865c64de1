// The operations that every pixel loop is written in, as ordinary C++ on one pixel at a time.
// This is their definition: simd_lanes.hpp must give the same bits in every lane. It is also what
// runs on a processor with no usable vectors.
//
// There is no include guard: paint.hpp alone includes this, once for each instruction set.

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

inline constexpr int lanes = 1;

using Floats = float;
using Mask = bool;
using Words = std::uint32_t;

/// Two 16-bit numbers that share a word and never carry into each other.
struct Pairs {
    std::uint16_t low = 0;
    std::uint16_t high = 0;
};

HWY_INLINE bool any(Mask mask) {
    return mask;
}
HWY_INLINE bool all(Mask mask) {
    return mask;
}
HWY_INLINE Mask both(Mask a, Mask b) {
    return a && b;
}

HWY_INLINE Floats load(const float* from) {
    return *from;
}
HWY_INLINE void store(Floats value, float* to) {
    *to = value;
}
HWY_INLINE Floats select(Mask mask, Floats yes, Floats no) {
    return mask ? yes : no;
}
HWY_INLINE Floats min(Floats a, Floats b) {
    return a < b ? a : b;
}
HWY_INLINE Floats max(Floats a, Floats b) {
    return a > b ? a : b;
}
HWY_INLINE Floats abs(Floats a) {
    return std::abs(a);
}
HWY_INLINE Floats sqrt(Floats a) {
    return std::sqrt(a);
}
HWY_INLINE Floats floor(Floats a) {
    return std::floor(a);
}
/// The greatest that is not above `a`, which must be positive.
HWY_INLINE Floats power_of_two_in(Floats a) {
    return std::bit_cast<float>(std::bit_cast<Words>(a) & 0x7f800000);
}
/// The bits that represent `a`.
HWY_INLINE Words bits_of(Floats a) {
    return std::bit_cast<Words>(a);
}

HWY_INLINE Words load(const std::uint32_t* from) {
    return *from;
}
HWY_INLINE void store(Words value, std::uint32_t* to) {
    *to = value;
}
HWY_INLINE Words select(Mask mask, Words yes, Words no) {
    return mask ? yes : no;
}
HWY_INLINE Words load(const std::uint8_t* from) {
    Words word = 0;
    std::memcpy(&word, from, sizeof word);
    return word;
}
HWY_INLINE void store(Words value, std::uint8_t* to) {
    std::memcpy(to, &value, sizeof value);
}
/// The four bytes at a byte offset.
HWY_INLINE Words gather(const std::uint8_t* bytes, Words offset) {
    return load(bytes + offset);
}
/// `from[index]`, where no index is `lanes` or more.
HWY_INLINE Words pick(const std::uint32_t* from, Words index) {
    return from[index];
}
/// Each byte of `mask` is 0 or 255.
HWY_INLINE Words select_bytes(Words mask, Words yes, Words no) {
    return (yes & mask) | (no & ~mask);
}
/// Turns bytes from 0 to 255 into signed ones from -128 to 127, and back.
HWY_INLINE Words flip_signs(Words a) {
    return a ^ 0x80808080;
}
/// Byte by byte, rounding up.
HWY_INLINE Words average_bytes(Words a, Words b) {
    return (a | b) - ((a ^ b) >> 1 & 0x7f7f7f7f);
}
/// Byte by byte, stopping at 255.
HWY_INLINE Words add_bytes(Words a, Words b) {
    Words sum = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        sum |= std::min((a >> shift & 0xff) + (b >> shift & 0xff), Words{0xff}) << shift;
    }
    return sum;
}

HWY_INLINE Pairs pair_of(Words low, Words high) {
    return {static_cast<std::uint16_t>(low), static_cast<std::uint16_t>(high)};
}
/// The low half of a word, in both halves.
HWY_INLINE Pairs twice(Words a) {
    return pair_of(a, a);
}
HWY_INLINE Pairs as_pairs(Words a) {
    return pair_of(a, a >> 16);
}
HWY_INLINE Words as_words(Pairs a) {
    return Words{a.high} << 16 | a.low;
}
HWY_INLINE Pairs operator+(Pairs a, Pairs b) {
    return pair_of(a.low + b.low, a.high + b.high);
}
HWY_INLINE Pairs operator-(Pairs a, Pairs b) {
    return pair_of(a.low - b.low, a.high - b.high);
}
HWY_INLINE Pairs operator*(Pairs a, Pairs b) {
    return pair_of(Words{a.low} * b.low, Words{a.high} * b.high);
}
HWY_INLINE Pairs operator>>(Pairs a, int bits) {
    return pair_of(a.low >> bits, a.high >> bits);
}
/// `a` times `share` / 65536.
HWY_INLINE Pairs scale(Pairs a, Pairs share) {
    return pair_of(Words{a.low} * share.low >> 16, Words{a.high} * share.high >> 16);
}
/// Rounding up.
HWY_INLINE Pairs average(Pairs a, Pairs b) {
    return pair_of((a.low + b.low + 1) / 2, (a.high + b.high + 1) / 2);
}
HWY_INLINE Pairs add_clamped(Pairs a, Pairs b) {
    return pair_of(std::min(a.low + b.low, 0xffff), std::min(a.high + b.high, 0xffff));
}
HWY_INLINE Pairs subtract_clamped(Pairs a, Pairs b) {
    return pair_of(std::max(a.low - b.low, 0), std::max(a.high - b.high, 0));
}
/// The distance to the nearest multiple of 65536.
HWY_INLINE Pairs distance_from_zero(Pairs a) {
    return pair_of(std::min<int>(a.low, 0x10000 - a.low), std::min<int>(a.high, 0x10000 - a.high));
}
/// The high bytes of `even` as bytes 0 and 2, and those of `odd` as bytes 1 and 3.
HWY_INLINE Words high_bytes(Pairs even, Pairs odd) {
    return as_words(even >> 8) | (as_words(odd) & 0xff00ff00);
}
/// The same with whole halves, which must be below 32768, stopping at 255.
HWY_INLINE Words clamped_bytes(Pairs even, Pairs odd) {
    const auto clamped = [](Pairs a) {
        return as_words(pair_of(std::min<Words>(a.low, 255), std::min<Words>(a.high, 255)));
    };
    return clamped(even) | clamped(odd) << 8;
}
/// One byte of a word, in all four.
template <int Byte>
HWY_INLINE Pairs spread_byte(Words a) {
    return as_pairs((a >> 8 * Byte & 0xff) * 0x01010101);
}
/// The same, where each two lanes both take the byte from the first or second of them.
template <int Byte, int Lane>
HWY_INLINE Pairs spread_shared_byte(Words a) {
    return spread_byte<Byte>(a);
}

/// Samples a run of two-byte texels at eight even steps, blending each texel with the next.
/// The run's bytes are signed, as by `flip_signs`, and the samples are not.
/// A lane's run begins at its one of `offsets`. `start` and `step` are in 256ths of a texel, and
/// the last step must lie within seven texels. Each word of the result holds two samples.
HWY_INLINE std::array<Words, 4> sample_run(const std::uint8_t* texels, const std::uint32_t* offsets,
                                           Words start, Words step) {
    std::array<Words, 4> samples{};
    for (Words byte = 0; byte < 16; ++byte) {
        const Words place = start + step * (byte / 2);
        const std::uint8_t* texel = texels + *offsets + place / 256 * 2 + byte % 2;
        const int share = static_cast<int>(place % 256);
        const int blended = static_cast<std::int8_t>(texel[0]) * (255 - share) +
                            static_cast<std::int8_t>(texel[2]) * share;
        samples[byte / 4] |= static_cast<Words>((blended >> 8) + 128) << byte % 4 * 8;
    }
    return samples;
}

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
