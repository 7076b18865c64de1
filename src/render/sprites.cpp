#include "render/sprites.hpp"

#include <algorithm>
#include <cmath>

namespace mazewars::render {

int shift_within(float rows) {
    return std::min(std::ilogb(std::max(rows, 1.0F)), max_sprite_shift);
}

void add_if_seen(Sprite sprite, float nearest, const FrameSetup& frame,
                 std::vector<Sprite>& sprites) {
    Extent& columns = sprite.box.columns;
    while (!columns.empty() && frame.depths[columns.first] < nearest) {
        ++columns.first;
    }
    while (!columns.empty() && frame.depths[columns.end - 1] < nearest) {
        --columns.end;
    }
    if (!sprite.box.empty()) {
        sprites.push_back(sprite);
    }
}

bool in_range(glm::vec2 position, const CameraProjection& lens) {
    const glm::vec2 away = position - lens.position;
    return std::abs(away.x) < ray_range && std::abs(away.y) < ray_range;
}

float sprite_clarity(float depth, const Look& look) {
    constexpr float least = 0.45F;
    const float thickness = depth / (2 * look.fog_depth);
    return least + (1 - least) / (1 + thickness * thickness);
}

} // namespace mazewars::render
