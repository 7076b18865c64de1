#pragma once

#include <cstdint>

namespace mazewars::protocol {

/// Every unreliable message opens with the low bits of its match's number, so that one delayed past
/// the end of a match is not taken for part of the next. True if they are those of `match`.
template <typename Stream>
bool code_is_match(Stream& stream, std::uint8_t match) {
    constexpr int bits = 4;
    const std::uint32_t expected = match % (1U << bits);
    std::uint32_t found = expected;
    stream.bits(found, bits);
    return found == expected;
}

} // namespace mazewars::protocol
