// How the fields that several things in a snapshot have are quantized and delta-encoded.
#pragma once

#include "mazewars/protocol/bits.hpp"
#include "mazewars/rules/view.hpp"

namespace mazewars::protocol {

/// Others' positions travel in 128ths of a cell, and decode to the middle of that square.
inline constexpr int quantum_bits = Fixed::fraction_bits - 7;
inline constexpr int far_edge = max_maze_side * Fixed::one - 1;

[[nodiscard]] constexpr int quantize_position(Fixed value) {
    return value.raw >> quantum_bits;
}

[[nodiscard]] constexpr Fixed dequantize_position(int count) {
    return {count << quantum_bits | 1 << (quantum_bits - 1)};
}

[[nodiscard]] constexpr Point rounded(Point point) {
    return {dequantize_position(quantize_position(point.x)),
            dequantize_position(quantize_position(point.y))};
}

/// Anything faster was a jump, and says nothing of where the thing goes next.
[[nodiscard]] inline Point velocity_between(Point from, Point to, int ticks) {
    const Point velocity = (to - from) / ticks;
    return within(velocity, {}, 0.5_fx) ? velocity : Point{};
}

/// One bit says whether the fields differ from the old ones. If not, they are given those.
template <typename Stream, typename Fields, typename OldFields>
[[nodiscard]] bool code_differs(Stream& stream, Fields fields, OldFields old) {
    if (code_if(stream, fields != old)) {
        return true;
    }
    fields = old;
    return false;
}

/// `order` is as for `code_small`.
template <typename Stream>
void code_position(Stream& stream, Point& point, Point guess, int order) {
    for (const auto axis : {&Point::x, &Point::y}) {
        int count = quantize_position(point.*axis);
        code_near(stream, count, quantize_position(guess.*axis), order, 0,
                  far_edge >> quantum_bits);
        point.*axis = dequantize_position(count);
    }
}

template <typename Stream>
void code_heading(Stream& stream, Angle& angle, int bits) {
    std::uint32_t units = angle.raw >> (16 - bits);
    stream.bits(units, bits);
    angle = Angle::units(static_cast<int>(units << (16 - bits)));
}

} // namespace mazewars::protocol
