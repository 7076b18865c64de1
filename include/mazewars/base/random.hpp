#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace mazewars {

/// Seeded numbers (SplitMix64) that are the same on every platform, which the standard library's
/// distributions and shuffle are not. Not for secrets.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

    constexpr std::uint64_t next() {
        std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
        return mixed ^ (mixed >> 31);
    }

    /// From 0 to `count` - 1.
    constexpr int below(int count) {
        return static_cast<int>(((next() >> 32) * static_cast<std::uint64_t>(count)) >> 32);
    }

    /// From `low` to `high`, both included.
    constexpr int between(int low, int high) { return low + below(high - low + 1); }

    constexpr bool chance(int times, int in) { return below(in) < times; }

    /// One of `items`, which must not be empty.
    template <typename Range>
    constexpr decltype(auto) pick(Range& items) {
        return items[below(static_cast<int>(std::size(items)))];
    }

    template <typename Range>
    constexpr void shuffle(Range& items) {
        for (int left = static_cast<int>(std::size(items)); left > 1; --left) {
            std::swap(items[left - 1], items[below(left)]);
        }
    }

private:
    std::uint64_t state_;
};

/// A different seed at every call, for when the user gave none.
[[nodiscard]] std::uint64_t fresh_seed();

} // namespace mazewars
