#include "mazewars/base/angle.hpp"

#include <array>

namespace mazewars {
namespace {

constexpr int quarter_turn = Angle::turn / 4;
constexpr int units_per_entry = 16;
constexpr int sine_entries = quarter_turn / units_per_entry;

/// The first quarter of the sine, from its Taylor series in Q2.30.
constexpr auto sine_table = [] {
    constexpr std::int64_t half_pi = 1686629713;
    std::array<std::int32_t, sine_entries + 2> table{};
    for (int entry = 0; entry < sine_entries + 2; ++entry) {
        const std::int64_t x = half_pi * entry / sine_entries;
        std::int64_t sum = 0;
        for (std::int64_t term = x, n = 1; term != 0; n += 2) {
            sum += term;
            term = -(((term * x) >> 30) * x >> 30) / ((n + 1) * (n + 2));
        }
        table[entry] = static_cast<std::int32_t>((sum + (1 << 13)) >> 14);
    }
    return table;
}();

Fixed sine(Angle angle) {
    const int in_half = angle.raw % (2 * quarter_turn);
    const int in_quarter = in_half > quarter_turn ? 2 * quarter_turn - in_half : in_half;
    const int low = sine_table[in_quarter / units_per_entry];
    const int high = sine_table[in_quarter / units_per_entry + 1];
    const Fixed size{low + (high - low) * (in_quarter % units_per_entry) / units_per_entry};
    return angle.raw < 2 * quarter_turn ? size : -size;
}

/// The arctangent of `rise` / `run`, where 0 <= rise <= run and run > 0, in Angle units.
int arctangent(std::int64_t rise, std::int64_t run) {
    // t·π/4 + 0.273·t·(1 - t) is within a quarter of a degree; one Newton step does the rest.
    const std::int64_t t = rise * Fixed::one / run;
    const std::int64_t guess = t * (8192 + 2847 * (Fixed::one - t) / Fixed::one) / Fixed::one;
    const Point along = direction(Angle::units(static_cast<int>(guess)));
    constexpr std::int64_t units_per_radian = 10430;
    const std::int64_t across = rise * along.x.raw - run * along.y.raw;
    const std::int64_t ahead = run * along.x.raw + rise * along.y.raw;
    return static_cast<int>(guess + across * units_per_radian / ahead);
}

} // namespace

Point direction(Angle angle) {
    return {sine(angle + Angle::units(quarter_turn)), sine(angle)};
}

Angle bearing(Point offset) {
    const std::int64_t x = abs(offset.x).raw;
    const std::int64_t y = abs(offset.y).raw;
    if (x == 0 && y == 0) {
        return {};
    }
    const int in_quarter = y <= x ? arctangent(y, x) : quarter_turn - arctangent(x, y);
    const int in_half = offset.x.raw < 0 ? 2 * quarter_turn - in_quarter : in_quarter;
    return Angle::units(offset.y.raw < 0 ? -in_half : in_half);
}

} // namespace mazewars
