#include "render/sprites.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace mazewars::render {

int shift_within(float rows) {
    return std::min(std::ilogb(std::max(rows, 1.0F)), max_sprite_shift);
}

ScreenBox clear_of_walls(ScreenBox box, float nearest, const FrameSetup& frame) {
    Extent& columns = box.columns;
    while (!columns.empty() && frame.depths[columns.first] < nearest) {
        ++columns.first;
    }
    while (!columns.empty() && frame.depths[columns.end - 1] < nearest) {
        --columns.end;
    }
    return box;
}

void add_if_seen(Sprite sprite, float nearest, const FrameSetup& frame,
                 std::vector<Sprite>& sprites) {
    sprite.box = clear_of_walls(sprite.box, nearest, frame);
    if (!sprite.box.empty()) {
        sprites.push_back(sprite);
    }
}

void add_on_floor(Sprite sprite, glm::vec3 centre, float reach, const FrameSetup& frame,
                  std::vector<Sprite>& sprites) {
    const CameraProjection& lens = frame.lens;
    const float farthest = centre.z + reach;
    const float nearest = std::max(centre.z - reach, 0.01F);
    if (farthest <= nearest) {
        return;
    }
    sprite.box = {lens.box_around(centre, reach).columns,
                  lens.box_between(lens.project({0, eye_height, farthest}),
                                   lens.project({0, eye_height, nearest}))
                      .rows};
    add_if_seen(sprite, nearest, frame, sprites);
}

void add_quad(Facet facet, const std::array<glm::vec3, 4>& corners, float order,
              const FrameSetup& frame, std::vector<Sprite>& sprites) {
    const CameraProjection& lens = frame.lens;
    const auto [nearest, farthest] =
        std::minmax({corners[0].z, corners[1].z, corners[2].z, corners[3].z});
    if (farthest <= 0.01F || facet.opacity <= 0) {
        return;
    }
    facet.nearness_range = {1 / farthest, 1 / std::max(nearest, 0.005F)};
    for (std::size_t edge = 0; edge < corners.size(); ++edge) {
        // Taking an edge as a plane through the eye needs no clipping when it runs behind the eye.
        const glm::vec3 plane = glm::cross(corners[edge], corners[(edge + 1) % 4] - corners[edge]);
        facet.edges[edge] = glm::vec3{plane.x, plane.y, plane.z * lens.focal} /
                            std::max(glm::length(glm::vec2{plane}), 1e-9F);
    }
    const ScreenBox box = lens.box_around(corners);
    const int shift = box.rows.end - box.rows.first < 100 ? 3 : 4;
    add_if_seen({box, order, shift, facet}, nearest, frame, sprites);
}

bool in_range(glm::vec2 position, const CameraProjection& lens) {
    const glm::vec2 away = position - lens.position;
    // No explosion reaches further than this.
    constexpr float margin = 2;
    const glm::vec2 range =
        lens.from_above ? lens.middle() / lens.focal + margin : glm::vec2{ray_range};
    return std::abs(away.x) < range.x && std::abs(away.y) < range.y;
}

float range_fade(glm::vec3 place) {
    return glm::smoothstep(view_range, 0.85F * view_range, std::hypot(place.x, place.z));
}

float sprite_clarity(float depth, const Look& look) {
    constexpr float least = 0.45F;
    const float thickness = depth / (2 * look.fog_depth);
    return least + (1 - least) / (1 + thickness * thickness);
}

void add_shadow(glm::vec3 centre, float radius, Rgb colour, float strength, const FrameSetup& frame,
                std::vector<Sprite>& sprites) {
    const float reach =
        radius * (frame.look->underglow > 0 && colour != Rgb{} ? underglow_spread : 1);
    const float farthest = std::max(centre.z + reach, 0.01F);
    const Shadow shadow{.aside = centre.x,
                        .depth = centre.z,
                        .radius = radius,
                        .darkness = (frame.look->inked ? 0.4F : 0.8F) * strength,
                        .dark = frame.grade.add,
                        .glow = colour * (frame.look->underglow * strength * frame.grade.keep)};
    const float rows = frame.lens.project({0, eye_height, farthest}).y * radius / farthest;
    add_on_floor({{}, centre.z + 4 * ray_range, shift_within(std::min(rows / 3, 8.0F)), shadow},
                 centre, reach, frame, sprites);
}

} // namespace mazewars::render
