// Directions as 16-bit fractions of a turn, with trigonometry in integers alone.
#pragma once

#include "mazewars/base/fixed.hpp"

#include <cstdint>
#include <numbers>

namespace mazewars {

/// Zero is east. It grows clockwise on the map, which is to the right for a player.
struct Angle {
    static constexpr int turn = 1 << 16;

    std::uint16_t raw = 0;

    /// Any number of 65,536ths of a turn, wrapped.
    [[nodiscard]] static constexpr Angle units(int count) {
        return {static_cast<std::uint16_t>(count)};
    }
    [[nodiscard]] static constexpr Angle degrees(int count) {
        return units(count % 360 * turn / 360);
    }

    [[nodiscard]] constexpr float to_radians() const {
        return static_cast<float>(raw) * (2 * std::numbers::pi_v<float> / turn);
    }

    friend constexpr bool operator==(Angle, Angle) = default;
    friend constexpr Angle operator+(Angle a, Angle b) { return units(a.raw + b.raw); }
    friend constexpr Angle operator-(Angle a, Angle b) { return units(a.raw - b.raw); }
};

/// The shorter way round in Angle units, positive to the right.
[[nodiscard]] constexpr int turn_between(Angle from, Angle to) {
    return static_cast<std::int16_t>((to - from).raw);
}

/// The unit vector along `angle`.
[[nodiscard]] Point direction(Angle angle);

/// The direction of `offset`, to within two units; east for no offset.
[[nodiscard]] Angle bearing(Point offset);

} // namespace mazewars
