#include "render/camera_projection.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace mazewars::render {
namespace {

Extent pixels_between(float low, float high, int size) {
    const auto cut = [size](float place) {
        return static_cast<int>(std::clamp(place, 0.0F, static_cast<float>(size)));
    };
    return {cut(low - 1), cut(high + 2)};
}

/// The slopes of the two tangents from the eye to a circle.
glm::vec2 tangent_slopes(float aside, float depth, float radius) {
    constexpr float sideways = 1.57F;
    const float distance = std::hypot(aside, depth);
    const float bearing = distance > radius ? std::atan2(aside, depth) : 0;
    const float spread = distance > radius ? std::asin(radius / distance) : sideways;
    return {std::tan(std::clamp(bearing - spread, -sideways, sideways)),
            std::tan(std::clamp(bearing + spread, -sideways, sideways))};
}

} // namespace

CameraProjection CameraProjection::of(const Camera& camera, int width, int height) {
    constexpr float narrowest_view = 0.2F;
    constexpr float widest_view = 2.8F;
    const float view = std::clamp(camera.field_of_view, narrowest_view, widest_view);
    const float rows = std::min(static_cast<float>(height), static_cast<float>(width) * 3 / 4);
    const glm::vec2 forward{std::cos(camera.heading), std::sin(camera.heading)};
    return {.width = width,
            .height = height,
            .focal = rows * 16 / 9 / 2 / std::tan(view / 2),
            .position = camera.position,
            .forward = forward,
            .right = {-forward.y, forward.x}};
}

CameraProjection CameraProjection::of(MapPlacement placement, int width, int height) {
    CameraProjection lens{
        .width = width, .height = height, .focal = placement.cell, .from_above = true};
    lens.position = (lens.middle() - placement.origin) / placement.cell;
    return lens;
}

ScreenBox CameraProjection::box_between(glm::vec2 low, glm::vec2 high) const {
    low += middle();
    high += middle();
    return {pixels_between(low.x, high.x, width), pixels_between(low.y, high.y, height)};
}

ScreenBox CameraProjection::box_around(glm::vec3 centre, float radius) const {
    const glm::vec2 across = tangent_slopes(centre.x, centre.z, radius) * focal;
    const glm::vec2 down = tangent_slopes(centre.y, centre.z, radius) * focal;
    return box_between({across[0], down[0]}, {across[1], down[1]});
}

ScreenBox CameraProjection::box_around(const std::array<glm::vec3, 4>& corners) const {
    constexpr float least_depth = 0.005F;
    glm::vec2 low{std::numeric_limits<float>::max()};
    glm::vec2 high = -low;
    const auto include = [&](glm::vec3 point) {
        low = glm::min(low, project(point));
        high = glm::max(high, project(point));
    };
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const glm::vec3 here = corners[corner];
        const glm::vec3 next = corners[(corner + 1) % corners.size()];
        if (here.z > least_depth) {
            include(here);
        }
        if ((here.z > least_depth) != (next.z > least_depth)) {
            include(glm::mix(here, next, (least_depth - here.z) / (next.z - here.z)));
        }
    }
    return box_between(low, high);
}

} // namespace mazewars::render
