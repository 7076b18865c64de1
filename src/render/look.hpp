// A theme's colours, and the few switches by which it changes avatars and shots. How it paints
// walls, floor and ceiling is code: see kernels/.
#pragma once

#include "mazewars/render/theme.hpp"

#include <glm/vec3.hpp>

namespace mazewars::render {

/// Red, green and blue, from 0 to 1 or beyond for what is overexposed.
using Rgb = glm::vec3;

[[nodiscard]] constexpr Rgb rgb_of(Colour colour) {
    constexpr float full = 255;
    return {static_cast<float>(colour.r) / full, static_cast<float>(colour.g) / full,
            static_cast<float>(colour.b) / full};
}

[[nodiscard]] constexpr Rgb rgb_of(std::uint32_t hex) {
    return rgb_of(Colour::rgb(hex));
}

struct Look {
    /// 0xRRGGBB, by wall colour.
    std::array<std::uint32_t, wall_colours> walls{};
    /// The floor on a map.
    std::uint32_t floor = 0;
    std::uint32_t fog = 0;
    /// The depth at which the fog hides half.
    float fog_depth = 1;
    /// Drawn in ink on paper: avatars are outlined, and shots darken instead of shining.
    bool inked = false;
    /// How strongly an avatar's colour shows on the floor below it.
    float underglow = 0;
    /// How bright a wall's face is beside its colour on a map, for a Cube that turns into one.
    float wall_brightness = 1;
};

[[nodiscard]] const Look& look_of(Theme theme);

} // namespace mazewars::render
