// The soft sprites: shots, sparks and shadows.
#if defined(MAZEWARS_RENDER_GLOWS) == defined(HWY_TARGET_TOGGLE)
#ifdef MAZEWARS_RENDER_GLOWS
#undef MAZEWARS_RENDER_GLOWS
#else
#define MAZEWARS_RENDER_GLOWS
#endif

#include "render/kernels/overlay.hpp"

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

class GlowShader {
public:
    /// `light` is added to the share `keep` of what was there.
    struct End {
        Paint light;
        Pairs keep;
        bool empty = false;
    };

    /// Finding that out costs as much as finding an empty end.
    HWY_INLINE static bool misses(const Patch& /*patch*/) { return false; }

    HWY_INLINE static End nothing() { return {to_paint(triples({})), to_share(1.0F), true}; }

    HWY_INLINE static End glow(const Patch& patch, const Triples& light, Floats cover,
                               Floats strength) {
        strength = select(patch.owned, strength, 0.0F);
        return {to_paint(light * strength), rest_of(to_share(cover * strength))};
    }

    HWY_INLINE void paint(const Patch& patch, const End& top, const End& bottom) const {
        if (top.empty && bottom.empty) {
            return;
        }
        Ramp light = Ramp::between(top.light, bottom.light, patch.shift);
        if (pure_light_) {
            for (int row = 0; row < patch.rows; ++row) {
                store(add_bytes(load(patch.row(row)), to_pixels(light.next())), patch.row(row));
            }
            return;
        }
        Ramp keep = Ramp::between({top.keep, top.keep}, {bottom.keep, bottom.keep}, patch.shift);
        for (int row = 0; row < patch.rows; ++row) {
            const Paint before = to_paint(load(patch.row(row)));
            store(to_pixels(before * keep.next().blue_red + light.next()), patch.row(row));
        }
    }

protected:
    explicit GlowShader(bool pure_light) : pure_light_(pure_light) {}

private:
    bool pure_light_;
};

class StreakShader : public GlowShader {
public:
    explicit StreakShader(const Streak& streak)
        : GlowShader(streak.cover == 0), streak_(streak),
          towards_tail_(streak.to_tail / (streak.to_tail.x * streak.to_tail.x +
                                          streak.to_tail.y * streak.to_tail.y + 1)),
          // It is the reciprocal of depth that changes evenly across the picture.
          nearness_(1 / streak.head_depth, 1 / streak.tail_depth - 1 / streak.head_depth),
          per_thickness_(1 / streak.thickness) {}

    HWY_INLINE End shade(const Patch& patch, float y) const {
        const auto [back, distance] = place_of(patch.x, y);
        const Floats radius =
            streak_.head_radius + back * (streak_.tail_radius - streak_.head_radius);
        const Mask within = distance < radius;
        if (!any(within)) {
            return nothing();
        }
        const Floats near = max(1.0F - distance / radius, 0.0F);
        const Floats depth = 1.0F / (nearness_[0] + back * nearness_[1]);
        const Floats clear = saturate((patch.wall_depth - depth) * per_thickness_ + 1.0F);
        const Floats blend = max(radius * streak_.core_blend, 1.0F);
        const Floats core =
            saturate((radius * streak_.core_share - distance) / blend + 0.5F) * (1.0F - back);
        const Floats halo = square(near) * near * (1.0F - core * streak_.cover);
        return glow(patch, triples(streak_.core) * core + triples(streak_.halo) * halo,
                    (core + halo) * streak_.cover,
                    select(within, (1.0F - back) * clear * streak_.opacity, 0.0F));
    }

private:
    struct Place {
        /// The share of the way from head to tail, and the pixels from there.
        Floats back;
        Floats distance;
    };

    HWY_INLINE Place place_of(Floats x, float y) const {
        x = x - streak_.head.x;
        y -= streak_.head.y;
        const Floats back = saturate(x * towards_tail_.x + y * towards_tail_.y);
        return {back, abs(sqrt(square(x - back * streak_.to_tail.x) +
                               square(y - back * streak_.to_tail.y)) -
                          streak_.ring)};
    }

    Streak streak_;
    glm::vec2 towards_tail_;
    glm::vec2 nearness_;
    float per_thickness_;
};

class ShadowShader : public GlowShader {
public:
    ShadowShader(const Shadow& shadow, const CameraProjection& lens)
        : GlowShader(false), shadow_(shadow), focal_(lens.focal) {}

    HWY_INLINE End shade(const Patch& patch, float y) const {
        const auto [spread, pool] = pool_at(patch, y);
        if (!any(pool > 0.0F)) {
            return nothing();
        }
        const Floats dark = square(max(1.0F - spread, 0.0F)) * shadow_.darkness;
        return glow(patch,
                    triples(shadow_.dark) * dark +
                        triples(shadow_.glow) * (square(pool) * pool * (1.0F - dark)),
                    dark, select(pool > 0.0F, Floats(1), 0.0F));
    }

private:
    struct Falloff {
        /// The square of the distance from the middle, in radii of the dark spot.
        Floats spread;
        /// From 1 in the middle to 0 at the edge of the colour, and 0 behind a wall.
        Floats pool;
    };

    HWY_INLINE Falloff pool_at(const Patch& patch, float y) const {
        const float scale = eye_height / std::max(y, 0.01F);
        const float beyond = scale * focal_ - shadow_.depth;
        const Floats spread =
            (square(patch.x * scale - shadow_.aside) + beyond * beyond) * per_area_;
        const Floats pool = max(1.0F - spread * (1 / (underglow_spread * underglow_spread)), 0.0F);
        return {spread, select(patch.wall_depth > scale * focal_, pool, 0.0F)};
    }

    Shadow shadow_;
    float focal_;
    float per_area_ = 1 / (shadow_.radius * shadow_.radius);
};

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
