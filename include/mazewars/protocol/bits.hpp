// Bit packing. Writer and reader have the same calls, each taking a reference, so that one function
// describes a format in both directions.
#pragma once

#include "mazewars/base/bytes.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace mazewars::protocol {

class BitWriter {
public:
    static constexpr bool reading = false;

    /// The low `count` bits of `value`, at most 32.
    void bits(std::uint32_t& value, int count) {
        pending_ |= (value & ((std::uint64_t{1} << count) - 1)) << pending_count_;
        for (pending_count_ += count; pending_count_ >= 8; pending_count_ -= 8) {
            bytes_.push_back(static_cast<std::uint8_t>(pending_));
            pending_ >>= 8;
        }
    }

    /// What we write is ours, and taken to be right.
    static void require(bool /*condition*/) {}
    static void expect_bits(std::size_t /*count*/) {}
    [[nodiscard]] static bool ok() { return true; }

    /// Pads to a whole byte with zeros.
    [[nodiscard]] Bytes finish() {
        if (pending_count_ > 0) {
            bytes_.push_back(static_cast<std::uint8_t>(pending_));
        }
        return std::move(bytes_);
    }

private:
    Bytes bytes_;
    std::uint64_t pending_ = 0;
    int pending_count_ = 0;
};

/// Never reads out of bounds or throws. Once it has failed it gives zeros, so a format need only
/// check `finish` at the end, and `ok` in any loop whose length came from the stream.
class BitReader {
public:
    static constexpr bool reading = true;

    explicit BitReader(ByteView bytes) : bytes_(bytes) {}

    void bits(std::uint32_t& value, int count) {
        for (; pending_count_ < count && !bytes_.empty(); pending_count_ += 8) {
            pending_ |= std::uint64_t{bytes_.front()} << pending_count_;
            bytes_ = bytes_.subspan(1);
        }
        require(pending_count_ >= count);
        value = 0;
        if (ok_) {
            value = static_cast<std::uint32_t>(pending_ & ((std::uint64_t{1} << count) - 1));
            pending_ >>= count;
            pending_count_ -= count;
        }
    }

    void require(bool condition) { ok_ = ok_ && condition; }
    /// Fails unless so many are left: call it before making room for what they describe.
    void expect_bits(std::size_t count) { require(count <= bits_left()); }
    [[nodiscard]] bool ok() const { return ok_; }
    [[nodiscard]] std::size_t bits_left() const { return bytes_.size() * 8 + pending_count_; }

    /// Whether all went well and nothing but padding is left.
    [[nodiscard]] bool finish() const { return ok_ && bytes_.empty() && pending_ == 0; }

private:
    ByteView bytes_;
    std::uint64_t pending_ = 0;
    int pending_count_ = 0;
    bool ok_ = true;
};

template <typename Stream>
void code_flag(Stream& stream, bool& flag) {
    std::uint32_t bit = flag ? 1 : 0;
    stream.bits(bit, 1);
    flag = bit != 0;
}

/// Writes `condition`, or reads what was written in its place.
template <typename Stream>
[[nodiscard]] bool code_if(Stream& stream, bool condition) {
    code_flag(stream, condition);
    return condition;
}

/// An integer or enumerator from `low` to `high`, in the fewest whole bits. The range has at most
/// 2^32 values. Writing brings the value into it; reading fails if it is outside.
template <typename Stream, typename Value>
void code_range(Stream& stream, Value& value, std::int64_t low, std::int64_t high) {
    const auto widest = static_cast<std::uint32_t>(high - low);
    auto offset =
        static_cast<std::uint32_t>(std::clamp(static_cast<std::int64_t>(value), low, high) - low);
    stream.bits(offset, static_cast<int>(std::bit_width(widest)));
    stream.require(offset <= widest);
    value = static_cast<Value>(low + std::min(offset, widest));
}

/// A number that is usually below 2^`order`, which then takes `order` + 1 bits; each doubling
/// costs two more (an exponential Golomb code). It must be below 2^31.
template <typename Stream>
void code_small(Stream& stream, std::uint32_t& value, int order) {
    const int wanted = static_cast<int>(std::bit_width(value + (1U << order))) - 1;
    int width = order;
    while (width < 31 && code_if(stream, width < wanted)) {
        ++width;
    }
    const std::uint32_t least = (1U << width) - (1U << order);
    std::uint32_t rest = value - least;
    stream.bits(rest, width);
    value = least + rest;
}

/// An integer from `low` to `high` that is usually near `guess`, and less than 2^30 from it.
template <typename Stream, typename Value>
void code_near(Stream& stream, Value& value, std::int64_t guess, int order, std::int64_t low,
               std::int64_t high) {
    const std::int64_t miss = std::clamp(static_cast<std::int64_t>(value), low, high) - guess;
    auto folded = static_cast<std::uint32_t>(miss >= 0 ? 2 * miss : -2 * miss - 1);
    code_small(stream, folded, order);
    const std::int64_t half = folded / 2;
    const std::int64_t whole = guess + (folded % 2 == 0 ? half : -half - 1);
    stream.require(whole >= low && whole <= high);
    value = static_cast<Value>(std::clamp(whole, low, high));
}

/// The number nearest to `reference` whose low `count` bits are `low_bits`.
[[nodiscard]] constexpr std::int64_t widen(std::uint32_t low_bits, int count,
                                           std::int64_t reference) {
    const std::int64_t period = std::int64_t{1} << count;
    return reference + ((low_bits - reference + period / 2) & (period - 1)) - period / 2;
}

} // namespace mazewars::protocol
