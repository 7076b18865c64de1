// What the pixel loops are given to draw one frame.
#pragma once

#include "render/camera_projection.hpp"
#include "render/faces.hpp"
#include "render/look.hpp"

#include <span>

namespace mazewars::render {

/// The pixel loops need a canvas at least this wide and this high.
inline constexpr int least_canvas_side = 16;

/// The scene's tint. It is folded into colours before they reach a pixel loop.
struct Grade {
    /// What remains of any light.
    float keep = 1;
    Rgb add{};

    [[nodiscard]] Rgb operator()(Rgb colour) const { return colour * keep + add; }
};

/// A point of light at eye height.
struct Light {
    float aside = 0;
    float depth = 0;
    Rgb colour{};
};

/// Short enough that hardly any light comes out on the other side of a wall.
inline constexpr float light_range = 1.15F;
inline constexpr std::size_t max_lights = 12;

/// Room for what a theme works out about its columns, which is too much for the stack.
struct alignas(64) StripMemory {
    std::array<std::byte, std::size_t{896} * 1024> bytes;
};

struct FrameSetup {
    Canvas canvas;
    CameraProjection lens;
    Theme theme = Theme::Vector;
    const Look* look = nullptr;
    Grade grade;
    /// The scene's time, wrapped so that a float holds it finely.
    float seconds = 0;
    /// As in `Scene`.
    bool flashes = true;
    std::span<const WallFace> faces;
    std::span<const Outline> outlines;
    std::span<const Light> lights;

    /// The depth of the wall in each column. Drawing the maze fills it in.
    std::span<float> depths;
    /// The columns of the maze that one thread is to paint, and its own memory. Both ends are even,
    /// so that a theme may pair its lanes, and at least `least_canvas_side` apart.
    Extent painted;
    StripMemory* strip_memory = nullptr;
};

} // namespace mazewars::render
