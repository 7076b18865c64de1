// Q16.16 numbers. Whatever decides a match is computed in these, so that every platform agrees.
#pragma once

#include <compare>
#include <cstdint>

namespace mazewars {

struct Fixed {
    static constexpr int fraction_bits = 16;
    static constexpr std::int32_t one = 1 << fraction_bits;

    std::int32_t raw = 0;

    [[nodiscard]] static constexpr Fixed whole(int value) { return {value * one}; }
    [[nodiscard]] static constexpr Fixed ratio(std::int64_t top, std::int64_t bottom) {
        return {static_cast<std::int32_t>(top * one / bottom)};
    }

    [[nodiscard]] constexpr int floor() const { return raw >> fraction_bits; }
    [[nodiscard]] constexpr float to_float() const { return static_cast<float>(raw) / one; }

    friend constexpr auto operator<=>(Fixed, Fixed) = default;

    friend constexpr Fixed operator-(Fixed a) { return {-a.raw}; }
    friend constexpr Fixed operator+(Fixed a, Fixed b) { return {a.raw + b.raw}; }
    friend constexpr Fixed operator-(Fixed a, Fixed b) { return {a.raw - b.raw}; }
    friend constexpr Fixed operator*(Fixed a, int b) { return {a.raw * b}; }
    friend constexpr Fixed operator/(Fixed a, int b) { return {a.raw / b}; }
    /// Rounds toward zero, so that no direction is faster than its opposite.
    friend constexpr Fixed operator*(Fixed a, Fixed b) {
        return {static_cast<std::int32_t>(std::int64_t{a.raw} * b.raw / one)};
    }
    friend constexpr Fixed operator/(Fixed a, Fixed b) { return ratio(a.raw, b.raw); }

    constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
    constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
};

consteval Fixed operator""_fx(long double value) {
    const auto doubled = static_cast<std::int64_t>(value * 2 * Fixed::one);
    return {static_cast<std::int32_t>((doubled + 1) / 2)};
}

consteval Fixed operator""_fx(unsigned long long value) {
    return Fixed::whole(static_cast<int>(value));
}

[[nodiscard]] constexpr Fixed abs(Fixed value) {
    return value.raw < 0 ? -value : value;
}

/// A position or an offset, in cells. x grows to the east and y to the south, as on the map.
struct Point {
    Fixed x;
    Fixed y;

    friend constexpr bool operator==(Point, Point) = default;

    friend constexpr Point operator-(Point a) { return {-a.x, -a.y}; }
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Point operator*(Point a, Fixed b) { return {a.x * b, a.y * b}; }
    friend constexpr Point operator*(Point a, int b) { return {a.x * b, a.y * b}; }
    friend constexpr Point operator/(Point a, int b) { return {a.x / b, a.y / b}; }

    constexpr Point& operator+=(Point other) { return *this = *this + other; }
};

/// The product must fit a Fixed, as it does when either side is a unit vector.
[[nodiscard]] constexpr Fixed dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

/// `offset` turned a quarter to the right.
[[nodiscard]] constexpr Point right_of(Point offset) {
    return {-offset.y, offset.x};
}

/// In Q32.32, since the square of a distance across a large maze outgrows a Fixed.
[[nodiscard]] constexpr std::int64_t length_squared(Point offset) {
    return std::int64_t{offset.x.raw} * offset.x.raw + std::int64_t{offset.y.raw} * offset.y.raw;
}

[[nodiscard]] constexpr bool within(Point a, Point b, Fixed reach) {
    return length_squared(a - b) <= std::int64_t{reach.raw} * reach.raw;
}

/// The root of a square in Q32.32, rounded down.
[[nodiscard]] Fixed square_root(std::int64_t square);

/// Rounded down.
[[nodiscard]] inline Fixed length(Point offset) {
    return square_root(length_squared(offset));
}

} // namespace mazewars
