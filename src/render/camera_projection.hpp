// The projection from the maze to the picture.
//
// View space has the eye at its origin, x to the right, y down and z (depth) ahead, in cells.
// Picture offsets are in pixels from the point where the horizon crosses the middle.
//
// Seen from above, everything is at a depth of 1, so that the same sums give a picture with no
// perspective.
#pragma once

#include "mazewars/render/renderer.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cmath>

namespace mazewars::render {

/// From the eye to the floor, and to the ceiling.
inline constexpr float eye_height = 0.5F;

/// From above, a thing is drawn this far north for each cell of its height, which shows its south
/// side. What is `overhead_drop` below the eye, as the middle of a tank is, stays in its place.
inline constexpr float overhead_tilt = 0.3F;
inline constexpr float overhead_drop = 0.36F;

/// Columns or rows from `first` up to, and not including, `end`.
struct Extent {
    int first = 0;
    int end = 0;

    [[nodiscard]] bool empty() const { return end <= first; }
};

struct ScreenBox {
    Extent columns;
    Extent rows;

    [[nodiscard]] bool empty() const { return columns.empty() || rows.empty(); }
};

struct CameraProjection {
    int width = 0;
    int height = 0;
    /// Pixels per cell at a depth of one cell.
    float focal = 1;
    glm::vec2 position{};
    glm::vec2 forward{};
    glm::vec2 right{};
    bool from_above = false;

    [[nodiscard]] static CameraProjection of(const Camera& camera, int width, int height);
    [[nodiscard]] static CameraProjection of(MapPlacement placement, int width, int height);

    /// The first row below the horizon.
    [[nodiscard]] int horizon() const { return height / 2; }
    [[nodiscard]] glm::vec2 middle() const {
        return {static_cast<float>(width) / 2, static_cast<float>(horizon())};
    }
    /// The offset of the middle of a column or row.
    [[nodiscard]] float offset_of_column(int column) const {
        return static_cast<float>(column) + 0.5F - middle().x;
    }
    [[nodiscard]] float offset_of_row(int row) const {
        return static_cast<float>(row - horizon()) + 0.5F;
    }
    /// The size of the picture beside one of 1080 rows, by which lines are thickened.
    [[nodiscard]] float magnification() const { return static_cast<float>(height) / 1080; }

    /// A direction or a point on the map, `drop` below the eye, in view space.
    [[nodiscard]] glm::vec3 turn(glm::vec2 direction, float drop = 0) const {
        if (from_above) {
            return {direction.x, direction.y + drop * overhead_tilt, 0};
        }
        return {direction.x * right.x + direction.y * right.y, drop,
                direction.x * forward.x + direction.y * forward.y};
    }
    [[nodiscard]] glm::vec3 to_view(glm::vec2 point, float drop = 0) const {
        return from_above ? turn(point - position, drop - overhead_drop) + glm::vec3{0, 0, 1}
                          : turn(point - position, drop);
    }
    /// How far off a point in view space is along the floor, by which sprites are sorted.
    [[nodiscard]] float range_of(glm::vec3 point) const {
        return from_above ? 1 : std::sqrt(point.x * point.x + point.z * point.z);
    }
    /// The offset of a point that lies ahead of the eye.
    [[nodiscard]] glm::vec2 project(glm::vec3 point) const {
        return glm::vec2{point.x, point.y} * (focal / point.z);
    }

    /// The pixels between two offsets, with one to spare, cut to the picture.
    [[nodiscard]] ScreenBox box_between(glm::vec2 low, glm::vec2 high) const;
    /// The pixels that a ball in view space may cover, wherever it lies.
    [[nodiscard]] ScreenBox box_around(glm::vec3 centre, float radius) const;
    /// The same for a flat face.
    [[nodiscard]] ScreenBox box_around(const std::array<glm::vec3, 4>& corners) const;
};

} // namespace mazewars::render
