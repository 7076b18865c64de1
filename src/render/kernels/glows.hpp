// The soft sprites: shots, sparks and shadows.
#if defined(MAZEWARS_RENDER_GLOWS) == defined(HWY_TARGET_TOGGLE)
#ifdef MAZEWARS_RENDER_GLOWS
#undef MAZEWARS_RENDER_GLOWS
#else
#define MAZEWARS_RENDER_GLOWS
#endif

#include "render/kernels/overlay.hpp"
#include "render/sprites.hpp"

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

struct StreakShader {
    Streak streak;
    /// Dotted with an offset from the head, it gives the share of the way to the tail.
    glm::vec2 towards_tail = streak.to_tail / (streak.to_tail.x * streak.to_tail.x +
                                               streak.to_tail.y * streak.to_tail.y + 1);

    HWY_INLINE bool shade(const Spot& spot, Layer& layer) const {
        const Floats x = spot.x - streak.head.x;
        const float y = spot.y - streak.head.y;
        const Floats back = saturate(x * towards_tail.x + y * towards_tail.y);
        const Floats radius = streak.head_radius + back * (streak.tail_radius - streak.head_radius);
        const Floats distance =
            abs(sqrt(square(x - back * streak.to_tail.x) + square(y - back * streak.to_tail.y)) -
                streak.ring);
        // It is the reciprocal of depth that changes evenly across the picture.
        const Floats nearness =
            1 / streak.head_depth + back * (1 / streak.tail_depth - 1 / streak.head_depth);
        const Mask seen = both(distance < radius, nearness * spot.wall_depth > 1.0F);
        if (!any(seen)) {
            return false;
        }
        const Floats strength = select(seen, (1.0F - back) * streak.opacity, 0.0F);
        const Floats core =
            saturate(radius * streak.core_share + 0.5F - distance) * strength * (1.0F - back);
        const Floats near = max(1.0F - distance / radius, 0.0F);
        const Floats halo = square(near) * near * strength * (1.0F - core);
        layer = {triples(streak.core) * core + triples(streak.halo) * halo,
                 core + halo * streak.halo_cover};
        return true;
    }
};

struct ShadowShader {
    Shadow shadow;
    float focal = 1;

    HWY_INLINE bool shade(const Spot& spot, Layer& layer) const {
        const float depth = eye_height * focal / std::max(spot.y, 0.01F);
        const float per_radius = 1 / shadow.radius;
        const float beyond = (depth - shadow.depth) * per_radius;
        const Floats spread =
            square(spot.x * (depth / focal * per_radius) - shadow.aside * per_radius) +
            beyond * beyond;
        const Mask seen =
            both(spot.wall_depth > depth, spread < underglow_spread * underglow_spread);
        if (!any(seen)) {
            return false;
        }
        const Floats dark = select(seen, square(max(1.0F - spread, 0.0F)) * shadow.darkness, 0.0F);
        const Floats pool =
            select(seen, 1.0F - spread * (1 / (underglow_spread * underglow_spread)), 0.0F);
        layer = {triples(shadow.dark) * dark +
                     triples(shadow.glow) * (square(pool) * pool * (1.0F - dark)),
                 dark};
        return true;
    }
};

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
