// The operations of plain_lanes.hpp, where their contracts are, on a whole vector of pixels.
// None is approximate or fused, so every instruction set gives the same bits.
//
// There is no include guard: paint.hpp alone includes this, once for each instruction set.

#include <hwy/highway.h>

#include <array>
#include <concepts>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::ScalableTag<float>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using IntTag = hn::RebindToSigned<FloatTag>;
using PairTag = hn::Repartition<std::uint16_t, FloatTag>;
using ByteTag = hn::Repartition<std::uint8_t, FloatTag>;

inline constexpr int lanes = static_cast<int>(hn::MaxLanes(FloatTag()));

using Mask = hn::Mask<FloatTag>;

// A single number converts to a vector of itself, so that formulas read as they would on paper.
struct Floats {
    hn::Vec<FloatTag> v;

    Floats() = default;
    HWY_INLINE Floats(hn::Vec<FloatTag> vector) : v(vector) {}
    HWY_INLINE Floats(float number) : v(hn::Set(FloatTag(), number)) {}
};

struct Words {
    hn::Vec<WordTag> v;

    Words() = default;
    HWY_INLINE Words(hn::Vec<WordTag> vector) : v(vector) {}
    template <std::integral Number>
    HWY_INLINE Words(Number number) : v(hn::Set(WordTag(), static_cast<std::uint32_t>(number))) {}
};

struct Pairs {
    hn::Vec<PairTag> v;
};

HWY_INLINE bool any(Mask mask) {
    return !hn::AllFalse(FloatTag(), mask);
}
HWY_INLINE bool all(Mask mask) {
    return hn::AllTrue(FloatTag(), mask);
}
HWY_INLINE Mask both(Mask a, Mask b) {
    return hn::And(a, b);
}

HWY_INLINE Floats load(const float* from) {
    return hn::LoadU(FloatTag(), from);
}
HWY_INLINE void store(Floats value, float* to) {
    hn::StoreU(value.v, FloatTag(), to);
}
HWY_INLINE Floats select(Mask mask, Floats yes, Floats no) {
    return hn::IfThenElse(mask, yes.v, no.v);
}
HWY_INLINE Floats operator+(Floats a, Floats b) {
    return hn::Add(a.v, b.v);
}
HWY_INLINE Floats operator-(Floats a, Floats b) {
    return hn::Sub(a.v, b.v);
}
HWY_INLINE Floats operator*(Floats a, Floats b) {
    return hn::Mul(a.v, b.v);
}
HWY_INLINE Floats operator/(Floats a, Floats b) {
    return hn::Div(a.v, b.v);
}
HWY_INLINE Mask operator<(Floats a, Floats b) {
    return hn::Lt(a.v, b.v);
}
HWY_INLINE Mask operator>(Floats a, Floats b) {
    return hn::Gt(a.v, b.v);
}
HWY_INLINE Floats min(Floats a, Floats b) {
    return hn::Min(a.v, b.v);
}
HWY_INLINE Floats max(Floats a, Floats b) {
    return hn::Max(a.v, b.v);
}
HWY_INLINE Floats abs(Floats a) {
    return hn::Abs(a.v);
}
HWY_INLINE Floats sqrt(Floats a) {
    return hn::Sqrt(a.v);
}
HWY_INLINE Floats floor(Floats a) {
    return hn::Floor(a.v);
}
HWY_INLINE Floats power_of_two_in(Floats a) {
    return hn::And(a.v, hn::BitCast(FloatTag(), hn::Set(WordTag(), 0x7f800000)));
}
HWY_INLINE Words bits_of(Floats a) {
    return hn::BitCast(WordTag(), a.v);
}

HWY_INLINE Words load(const std::uint32_t* from) {
    return hn::LoadU(WordTag(), from);
}
HWY_INLINE void store(Words value, std::uint32_t* to) {
    hn::StoreU(value.v, WordTag(), to);
}
HWY_INLINE Words select(Mask mask, Words yes, Words no) {
    return hn::IfThenElse(hn::RebindMask(WordTag(), mask), yes.v, no.v);
}
HWY_INLINE Words operator+(Words a, Words b) {
    return hn::Add(a.v, b.v);
}
HWY_INLINE Words operator-(Words a, Words b) {
    return hn::Sub(a.v, b.v);
}
HWY_INLINE Words operator&(Words a, Words b) {
    return hn::And(a.v, b.v);
}
HWY_INLINE Words operator|(Words a, Words b) {
    return hn::Or(a.v, b.v);
}
HWY_INLINE Words operator<<(Words a, int bits) {
    return hn::ShiftLeftSame(a.v, bits);
}
HWY_INLINE Words operator>>(Words a, int bits) {
    return hn::ShiftRightSame(a.v, bits);
}
HWY_INLINE Words load(const std::uint8_t* from) {
    return hn::BitCast(WordTag(), hn::LoadU(ByteTag(), from));
}
HWY_INLINE void store(Words value, std::uint8_t* to) {
    hn::StoreU(hn::BitCast(ByteTag(), value.v), ByteTag(), to);
}
HWY_INLINE Words gather(const std::uint8_t* bytes, Words offset) {
    return hn::GatherOffset(WordTag(), reinterpret_cast<const std::uint32_t*>(bytes),
                            hn::BitCast(IntTag(), offset.v));
}
#if HWY_ARCH_WASM
// Highway 1.0.3 looks each byte up by itself, from before every browser had the instruction.
HWY_INLINE Words look_up_bytes(Words table, Words order) {
    return hn::Vec<WordTag>{wasm_i8x16_swizzle(table.v.raw, order.v.raw)};
}
HWY_INLINE Words pick(const std::uint32_t* from, Words index) {
    return look_up_bytes(load(from), Words(hn::Mul(index.v, Words(0x04040404).v)) + 0x03020100);
}
#else
/// Each byte of `order` picks one from the same 16-byte block of `table`.
HWY_INLINE Words look_up_bytes(Words table, Words order) {
    return hn::TableLookupBytes(table.v, order.v);
}
HWY_INLINE Words pick(const std::uint32_t* from, Words index) {
    return hn::TableLookupLanes(load(from).v, hn::IndicesFromVec(WordTag(), index.v));
}
#endif
HWY_INLINE Words select_bytes(Words mask, Words yes, Words no) {
    const ByteTag bytes;
    return hn::BitCast(WordTag(),
                       hn::IfVecThenElse(hn::BitCast(bytes, mask.v), hn::BitCast(bytes, yes.v),
                                         hn::BitCast(bytes, no.v)));
}
HWY_INLINE Words flip_signs(Words a) {
    return hn::Xor(a.v, Words(0x80808080).v);
}
HWY_INLINE Words average_bytes(Words a, Words b) {
    return hn::BitCast(WordTag(),
                       hn::AverageRound(hn::BitCast(ByteTag(), a.v), hn::BitCast(ByteTag(), b.v)));
}
HWY_INLINE Words add_bytes(Words a, Words b) {
    return hn::BitCast(WordTag(),
                       hn::SaturatedAdd(hn::BitCast(ByteTag(), a.v), hn::BitCast(ByteTag(), b.v)));
}

HWY_INLINE Pairs as_pairs(Words a) {
    return {hn::BitCast(PairTag(), a.v)};
}
HWY_INLINE Words as_words(Pairs a) {
    return hn::BitCast(WordTag(), a.v);
}
HWY_INLINE Pairs pair_of(Words low, Words high) {
    return {hn::OddEven(as_pairs(high << 16).v, as_pairs(low).v)};
}
/// Rearranges the bytes of each 16-byte block. Each argument lists where a word's bytes come from.
template <std::uint32_t First, std::uint32_t Second = First + 0x04040404,
          std::uint32_t Third = First + 0x08080808, std::uint32_t Fourth = Second + 0x08080808>
HWY_INLINE Pairs shuffle_bytes(Words a) {
    alignas(16) static constexpr std::array<std::uint32_t, 4> order{First, Second, Third, Fourth};
    return as_pairs(look_up_bytes(a, hn::LoadDup128(WordTag(), order.data())));
}
HWY_INLINE Pairs twice(Words a) {
    return shuffle_bytes<0x01000100>(a);
}
HWY_INLINE Pairs operator+(Pairs a, Pairs b) {
    return {hn::Add(a.v, b.v)};
}
HWY_INLINE Pairs operator-(Pairs a, Pairs b) {
    return {hn::Sub(a.v, b.v)};
}
HWY_INLINE Pairs operator*(Pairs a, Pairs b) {
    return {hn::Mul(a.v, b.v)};
}
HWY_INLINE Pairs operator>>(Pairs a, int bits) {
    return {hn::ShiftRightSame(a.v, bits)};
}
HWY_INLINE Pairs scale(Pairs a, Pairs share) {
    return {hn::MulHigh(a.v, share.v)};
}
HWY_INLINE Pairs average(Pairs a, Pairs b) {
    return {hn::AverageRound(a.v, b.v)};
}
HWY_INLINE Pairs add_clamped(Pairs a, Pairs b) {
    return {hn::SaturatedAdd(a.v, b.v)};
}
HWY_INLINE Pairs subtract_clamped(Pairs a, Pairs b) {
    return {hn::SaturatedSub(a.v, b.v)};
}
HWY_INLINE Pairs distance_from_zero(Pairs a) {
    return {hn::BitCast(PairTag(), hn::Abs(hn::BitCast(hn::RebindToSigned<PairTag>(), a.v)))};
}
HWY_INLINE Words high_bytes(Pairs even, Pairs odd) {
    return select_bytes(0xff00ff00, as_words(odd), as_words(even >> 8));
}
template <int Byte>
HWY_INLINE Pairs spread_byte(Words a) {
    return shuffle_bytes<0x01010101U * Byte>(a);
}
template <int Byte, int Lane>
HWY_INLINE Pairs spread_shared_byte(Words a) {
    constexpr std::uint32_t order = 0x01010101U * (Byte + 4 * Lane);
    return shuffle_bytes<order, order>(a);
}

// x86 has one instruction for each of these two, which Highway 1.0.3 does not offer.
#if HWY_ARCH_X86
#if HWY_TARGET <= HWY_AVX3
#define MAZEWARS_X86(name) _mm512_##name
#elif HWY_TARGET == HWY_AVX2
#define MAZEWARS_X86(name) _mm256_##name
#else
#define MAZEWARS_X86(name) _mm_##name
#endif
// NOLINTBEGIN(portability-simd-intrinsics)
HWY_INLINE Words clamped_bytes(Pairs even, Pairs odd) {
    const hn::Vec<WordTag> packed{MAZEWARS_X86(packus_epi16)(even.v.raw, odd.v.raw)};
    return as_words(shuffle_bytes<0x09010800, 0x0b030a02, 0x0d050c04, 0x0f070e06>(packed));
}
/// In each half, the sum of its two signed bytes times their unsigned weights.
HWY_INLINE Pairs weigh_bytes(Pairs weights, Pairs bytes) {
    return {{MAZEWARS_X86(maddubs_epi16)(weights.v.raw, bytes.v.raw)}};
}
// NOLINTEND(portability-simd-intrinsics)
#undef MAZEWARS_X86
#else
HWY_INLINE Words clamped_bytes(Pairs even, Pairs odd) {
    const auto most = hn::Set(PairTag(), 255);
    return as_words({hn::Or(hn::Min(even.v, most), hn::ShiftLeft<8>(hn::Min(odd.v, most)))});
}
HWY_INLINE Pairs weigh_bytes(Pairs weights, Pairs bytes) {
    const auto both = hn::BitCast(hn::RebindToSigned<PairTag>(), bytes.v);
    const Pairs low{hn::BitCast(PairTag(), hn::ShiftRight<8>(hn::ShiftLeft<8>(both)))};
    const Pairs high{hn::BitCast(PairTag(), hn::ShiftRight<8>(both))};
    return low * as_pairs(as_words(weights) & 0x00ff00ff) + high * (weights >> 8);
}
#endif

/// Fills each 16-byte block of a vector from the offset of that block's first lane.
template <typename Tag>
HWY_INLINE hn::Vec<Tag> load_blocks(Tag tag, const std::uint8_t* bytes,
                                    const std::uint32_t* offsets) {
    if constexpr (hn::MaxLanes(Tag()) == 16) {
        return hn::LoadU(tag, bytes + *offsets);
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_blocks(half, bytes, offsets + hn::MaxLanes(half) / 4),
                           load_blocks(half, bytes, offsets));
    }
}

/// All of `sample_run` for lane `Lane` of every block, each filling its block: one load holds
/// the eight texels that its steps can touch, and shuffles put them in place.
template <int Lane>
HWY_INLINE hn::Vec<WordTag> sample_lane(const std::uint8_t* texels, const std::uint32_t* offsets,
                                        Words starts, Words steps) {
    alignas(16) static constexpr std::array<std::uint16_t, 8> counting{0, 1, 2, 3, 4, 5, 6, 7};
    const Pairs place =
        as_pairs(hn::Broadcast<Lane>(starts.v)) +
        as_pairs(hn::Broadcast<Lane>(steps.v)) * Pairs{hn::LoadDup128(PairTag(), counting.data())};
    const auto run = hn::BitCast(WordTag(), load_blocks(ByteTag(), texels, offsets + Lane));
    // Each half of `order` picks the first bytes of a texel and of the next.
    const Pairs texel = shuffle_bytes<0x03030101>(as_words(place));
    const Words order = as_words(texel + texel) + 0x02000200;
    const Pairs weights = as_pairs(
        hn::Xor(as_words(shuffle_bytes<0x02020000>(as_words(place))).v, Words(0x00ff00ff).v));
    const Pairs low = weigh_bytes(weights, as_pairs(look_up_bytes(run, order)));
    const Pairs high = weigh_bytes(weights, as_pairs(look_up_bytes(run, order + 0x01010101)));
    return flip_signs(high_bytes(low, high)).v;
}

HWY_INLINE std::array<Words, 4> sample_run(const std::uint8_t* texels, const std::uint32_t* offsets,
                                           Words start, Words step) {
    const Words starts = as_words(twice(start));
    const Words steps = as_words(twice(step));
    const auto a = sample_lane<0>(texels, offsets, starts, steps);
    const auto b = sample_lane<1>(texels, offsets, starts, steps);
    const auto c = sample_lane<2>(texels, offsets, starts, steps);
    const auto d = sample_lane<3>(texels, offsets, starts, steps);

    // Transposes the words of each block, so that a lane is one run again.
    const WordTag tag;
    const auto early_ac = hn::InterleaveLower(tag, a, c);
    const auto early_bd = hn::InterleaveLower(tag, b, d);
    const auto late_ac = hn::InterleaveUpper(tag, a, c);
    const auto late_bd = hn::InterleaveUpper(tag, b, d);
    return {hn::InterleaveLower(tag, early_ac, early_bd),
            hn::InterleaveUpper(tag, early_ac, early_bd),
            hn::InterleaveLower(tag, late_ac, late_bd), hn::InterleaveUpper(tag, late_ac, late_bd)};
}

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
