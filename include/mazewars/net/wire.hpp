// Big-endian serialization. A record's `fields()` serves both reading and writing.
#pragma once

#include "mazewars/base/bytes.hpp"

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>
#include <variant>

namespace mazewars::net {

/// A record that ends in a variable-length `tail`, which the enclosing packet or frame delimits.
template <typename Record>
concept HasTail = requires(Record record) { record.tail; };

class WireWriter {
public:
    explicit WireWriter(Bytes& bytes) : bytes_(bytes) {}

    template <std::unsigned_integral Number>
    void put(Number number) {
        for (int shift = 8 * (static_cast<int>(sizeof number) - 1); shift >= 0; shift -= 8) {
            bytes_.push_back(static_cast<std::uint8_t>(number >> shift));
        }
    }

    void put(ByteView bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }

    template <typename Record>
    void put_fields(Record record) {
        std::apply([&](const auto&... field) { (put(field), ...); }, record.fields());
    }

    /// The index of the alternative, its fields and then any tail, with no length.
    template <typename... Records>
    void put_record(const std::variant<Records...>& any) {
        put(static_cast<std::uint8_t>(any.index()));
        std::visit(
            [&]<typename Record>(const Record& record) {
                put_fields(record);
                if constexpr (HasTail<Record>) {
                    put(record.tail);
                }
            },
            any);
    }

private:
    Bytes& bytes_;
};

/// Errors are sticky: a read past the end returns zeros and clears `ok`, so one check is enough.
class WireReader {
public:
    explicit WireReader(ByteView bytes) : rest_(bytes) {}

    [[nodiscard]] bool ok() const { return ok_; }
    [[nodiscard]] std::size_t left() const { return rest_.size(); }

    ByteView take(std::size_t count) {
        if (count > rest_.size()) {
            ok_ = false;
            return rest_ = {};
        }
        return std::exchange(rest_, rest_.subspan(count)).first(count);
    }

    template <std::unsigned_integral Number>
    Number number() {
        std::uint64_t value = 0;
        for (const std::uint8_t byte : take(sizeof(Number))) {
            value = value << 8 | byte;
        }
        return static_cast<Number>(value);
    }

    template <typename Record>
    void get_fields(Record& record) {
        std::apply([&](auto&... field) { (get(field), ...); }, record.fields());
    }

    /// Reads alternative `index` of `Variant`, with its tail from `take_tail()`. Nothing if the
    /// index is unknown or the input too short.
    template <typename Variant, std::size_t Index = 0>
    std::optional<Variant> record(std::size_t index, auto take_tail) {
        if constexpr (Index == std::variant_size_v<Variant>) {
            return std::nullopt;
        } else {
            if (index != Index) {
                return record<Variant, Index + 1>(index, take_tail);
            }
            std::variant_alternative_t<Index, Variant> found{};
            get_fields(found);
            if constexpr (HasTail<decltype(found)>) {
                found.tail = take_tail();
            }
            return ok_ ? std::optional<Variant>(found) : std::nullopt;
        }
    }

private:
    template <std::unsigned_integral Number>
    void get(Number& field) {
        field = number<Number>();
    }

    template <std::size_t Size>
    void get(std::array<std::uint8_t, Size>& field) {
        const ByteView bytes = take(Size);
        std::copy(bytes.begin(), bytes.end(), field.begin());
    }

    ByteView rest_;
    bool ok_ = true;
};

/// Recovers a 64-bit sequence number from the low `bits` sent on the wire, as QUIC does for packet
/// numbers: the result is the value nearest to `expected` that ends in `low`.
[[nodiscard]] constexpr std::uint64_t expand_sequence(std::uint64_t low, int bits,
                                                      std::uint64_t expected) {
    const std::uint64_t span = std::uint64_t{1} << bits;
    const std::uint64_t ahead = (low - expected) & (span - 1);
    const bool behind = ahead >= span / 2 && expected + ahead >= span;
    return expected + ahead - (behind ? span : 0);
}

} // namespace mazewars::net
