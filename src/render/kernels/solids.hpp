// Avatars. Each is a few layers of colour, and each layer's edge is a distance field: the distances
// are interpolated down a patch and cut at every pixel, so edges stay sharp at any size.
#if defined(MAZEWARS_RENDER_SOLIDS) == defined(HWY_TARGET_TOGGLE)
#ifdef MAZEWARS_RENDER_SOLIDS
#undef MAZEWARS_RENDER_SOLIDS
#else
#define MAZEWARS_RENDER_SOLIDS
#endif

#include "render/kernels/decals.hpp"

#include <glm/geometric.hpp>

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

template <Solid::Part Part>
class SolidShader {
    static constexpr bool ball = Part == Solid::Part::Ball;
    static constexpr bool has_eye = ball || Part == Solid::Part::Front;
    static constexpr bool has_mark = Part != Solid::Part::Front;
    /// White, iris, pupil, glint and lash line; the shell; a mark.
    static constexpr int layer_count = (has_eye ? 5 : 0) + 1 + (has_mark ? 1 : 0);

public:
    struct ColourLayer {
        /// Covers nothing at 0 and all at 256, and runs on beyond both.
        Floats cover;
        Paint paint;
    };

    struct End {
        /// From the lowest up. The lowest covers everything.
        std::array<ColourLayer, layer_count> layers;
        /// Above 1 where it is in front of the wall.
        Floats clear;
        Floats opacity;
    };

    SolidShader(const Solid& solid, const FrameSetup& frame)
        : solid_(solid), seconds_(frame.seconds), focal_(frame.lens.focal),
          sharpness_(0.85F * 256 / solid.grain), pen_(std::max(0.05F, 1.1F * solid.grain)),
          lid_(std::cos(solid.gaze * 0.86F), std::sin(solid.gaze * 0.86F)),
          tangent_squared_(glm::dot(solid.centre, solid.centre) - 1), per_grain_(1 / solid.grain),
          swell_(ball ? 1 + std::min(0.9F * std::sqrt(solid.grain), 0.08F) : 1),
          rim_(to_pixels(triples(solid.rim))) {}

    HWY_INLINE bool misses(const Patch& patch) const {
        return all(inside(patch.x, patch.y + patch.span() / 2) < -patch.span() - 1);
    }

    HWY_INLINE End shade(const Patch& patch, float y) const {
        const Triples ray =
            triples(solid_.ray + solid_.ray_down * y) + triples(solid_.ray_across) * patch.x;
        const Floats depth = depth_along(ray);
        const Triples point = within_reach((triples(solid_.eye) + ray * depth) * (1 / swell_));
        const Floats from_axis = sqrt(square(point.y) + square(point.z));
        const Floats lit = light_at(point);

        End end;
        // A Cube's corners stand out beyond its player's radius, and must not sink into walls.
        constexpr float leeway = 0.08F;
        end.clear =
            select(patch.owned, min((patch.wall_depth - depth + leeway) * 1000.0F, 1000.0F), -1.0F);
        end.opacity = solid_.opacity;
        Triples haze = triples(solid_.haze);
        if (solid_.shimmering) {
            const Floats scan = square(wave(point.z * 1.8F + seconds_ * 2));
            haze = haze + scan * (0.4F * solid_.white);
            end.opacity = end.opacity * (0.42F + scan * 0.45F);
        }

        const Triples shell = shell_at(point, lit);
        const Paint dark = to_paint(shell * 0.16F + haze);
        ColourLayer* layer = end.layers.data();
        Floats open = -1.0F;
        if constexpr (has_eye) {
            constexpr float iris = ball ? 0.5F : 0.44F;
            open = opening(point);
            // The lids shade the eye; an iris lit from above is brightest low down and far in.
            const Floats light = (0.64F + lit * 0.46F) * (0.6F + saturate(open * 5.0F) * 0.4F);
            const Floats lustre = saturate(1.75F - from_axis * (1.35F / iris) + point.z * 0.6F);
            *layer++ = {256.0F, to_paint(haze + light * solid_.white)};
            *layer++ = {
                cover(iris - from_axis),
                to_paint(triples(solid_.colour) * ((0.22F + lustre * 1.05F) * light) + haze)};
            *layer++ = {cover(solid_.emblem ? emblem_at(0.0F - point.y, point.z, iris * 0.72F)
                                            : iris * 0.46F - from_axis),
                        to_paint(haze)};
            *layer++ = {cover(0.085F - from_glint(point)), to_paint(haze + solid_.white)};
            *layer++ = {cover(0.0F - open), dark};
        }
        *layer++ = {cover(-pen_ - open), to_paint(shell + haze)};
        if constexpr (has_mark) {
            *layer = {cover(marking(point, from_axis)), dark};
        }
        return end;
    }

    HWY_INLINE void paint(const Patch& patch, const End& top, const End& bottom) const {
        if (all(max(top.clear, bottom.clear) < 0.0F)) {
            return;
        }
        // The shape is convex, so what holds at both ends holds in between.
        const bool interior =
            all(min(inside(patch.x, patch.y), inside(patch.x, patch.y + patch.span())) >
                solid_.rim_width + 2.5F);
        const bool opaque = interior && solid_.opacity == 1 && !solid_.shimmering &&
                            all(min(top.clear, bottom.clear) > 1.5F);
        if (opaque) {
            lay_layers(patch, top, bottom, patch.pixels, patch.stride);
            return;
        }
        std::array<Pixel, max_patch_rows * lanes> layered;
        lay_layers(patch, top, bottom, layered.data(), lanes);
        const float per_softness = 1 / solid_.rim_softness;
        const float per_row = 1 / patch.span();
        for (int row = 0; row < patch.rows; ++row) {
            const float down = static_cast<float>(row) * per_row;
            Words pixels = load(&layered[row * lanes]);
            Floats shown = mix(top.clear, bottom.clear, down);
            if (!interior) {
                const Floats within = inside(patch.x, patch.y + static_cast<float>(row));
                pixels = mix_bytes(pixels, rim_,
                                   to_256ths(saturate((solid_.rim_width - within) * per_softness)));
                shown = min(shown, within + 0.5F);
            }
            const Floats share = saturate(shown) * mix(top.opacity, bottom.opacity, down);
            store(mix_bytes(load(patch.row(row)), pixels, to_256ths(share)), patch.row(row));
        }
    }

private:
    /// Starts from the highest layer that covers the whole patch, and skips those that miss it.
    HWY_INLINE static void lay_layers(const Patch& patch, const End& top, const End& bottom,
                                      Pixel* pixels, std::ptrdiff_t stride) {
        int base = layer_count - 1;
        while (base > 0 && !all(min(top.layers[base].cover, bottom.layers[base].cover) > 257.0F)) {
            --base;
        }
        Ramp ramp = Ramp::between(top.layers[base].paint, bottom.layers[base].paint, patch.shift);
        const int rows = patch.rows;
        for (int row = 0; row < rows; ++row) {
            store(to_pixels(ramp.next()), pixels + row * stride);
        }
        for (int index = base + 1; index < layer_count; ++index) {
            const ColourLayer& from = top.layers[index];
            const ColourLayer& to = bottom.layers[index];
            if (all(max(from.cover, to.cover) < -1.0F)) {
                continue;
            }
            ramp = Ramp::between(from.paint, to.paint, patch.shift);
            const Floats step = (to.cover - from.cover) * (1 / patch.span());
            Floats cover = from.cover;
            for (int row = 0; row < rows; ++row) {
                const Pairs share = rounded_twice(min(max(cover, 0.0F), 256.0F));
                store(mix_bytes(load(pixels + row * stride), to_pixels(ramp.next()), share),
                      pixels + row * stride);
                cover = cover + step;
            }
        }
    }

    /// Pixels from the outline, and below zero outside it.
    HWY_INLINE Floats inside(Floats x, float y) const {
        if constexpr (ball) {
            const glm::vec3 centre = solid_.centre;
            const Floats along = x * centre.x + (y * centre.y + focal_ * centre.z);
            return (along * abs(along) / (square(x) + (y * y + focal_ * focal_)) -
                    tangent_squared_) *
                   (0.5F * per_grain_);
        }
        const auto& edges = solid_.edges;
        return min(min(x * edges[0].x + (y * edges[0].y + edges[0].z),
                       x * edges[1].x + (y * edges[1].y + edges[1].z)),
                   min(x * edges[2].x + (y * edges[2].y + edges[2].z),
                       x * edges[3].x + (y * edges[3].y + edges[3].z)));
    }

    /// A ray that misses gives the nearest point of the ball, or a point in the plane of the face.
    HWY_INLINE Floats depth_along(const Triples& ray) const {
        if constexpr (ball) {
            const Floats per_length = 1.0F / dot(ray, ray);
            const Floats closest = dot(triples(-solid_.eye), ray) * per_length;
            const Triples passing = triples(solid_.eye) + ray * closest;
            return closest - sqrt(max(swell_ * swell_ - dot(passing, passing), 0.0F) * per_length);
        }
        return (glm::dot(solid_.eye, solid_.normal) - 1) /
               max(dot(triples(-solid_.normal), ray), 1e-4F);
    }

    HWY_INLINE static Triples within_reach(const Triples& point) {
        constexpr float reach = 1.5F;
        return {min(max(point.x, -reach), reach), min(max(point.y, -reach), reach),
                min(max(point.z, -reach), reach)};
    }

    HWY_INLINE Floats cover(Floats distance) const { return distance * sharpness_ + 128.0F; }

    HWY_INLINE Floats light_at(const Triples& point) const {
        const Floats towards = dot(point, triples(solid_.to_light));
        if constexpr (ball) {
            return saturate(towards * 0.6F + 0.45F);
        }
        // A flat face would be one flat colour: shade it as if it bulged a little.
        return saturate(towards * 0.2F + (glm::dot(solid_.normal, solid_.to_light) * 0.45F + 0.4F));
    }

    HWY_INLINE Triples shell_at(const Triples& point, Floats lit) const {
        if constexpr (ball) {
            const Floats rim =
                square(square(saturate(1.0F - dot(point, triples(solid_.to_viewer)))));
            const Floats gloss =
                square(square(square(square(saturate(dot(point, triples(solid_.highlight)))))));
            return triples(solid_.colour) * (0.24F + lit * 0.84F + rim * 0.5F) +
                   (rim * 0.2F + square(gloss) * 0.4F) * solid_.white;
        }
        return triples(solid_.colour) * (0.2F + lit * 0.85F);
    }

    /// The distance into the eye's opening. A Sphere's lids meet at its sides, so that from there
    /// the opening is a wedge that points the way it looks.
    HWY_INLINE Floats opening(const Triples& point) const {
        if constexpr (ball) {
            return (point.x - 0.08F) * lid_.y - abs(point.z) * lid_.x - 0.01F;
        }
        const Floats almond = (1.0F - square(point.y) * 1.5F) * (0.6F * solid_.gaze) - abs(point.z);
        return min(almond * 0.8F - 0.01F, 0.84F - abs(point.y));
    }

    HWY_INLINE Floats from_glint(const Triples& point) const {
        const Triples away =
            point + triples(ball ? -solid_.highlight : glm::vec3{-1, -0.14F, 0.17F});
        return sqrt(dot(away, away));
    }

    HWY_INLINE Floats emblem_at(Floats across, Floats down, float size) const {
        return into_emblem(*solid_.emblem, across * (1 / size), down * (1 / size)) * size;
    }

    /// The distance into the emblem on the back or a flank, or into a Cube's arrow beside it.
    HWY_INLINE Floats emblem_marking(const Triples& point) const {
        if constexpr (Part == Solid::Part::Side) {
            const Floats aside = abs(solid_.normal.y == 0 ? point.y : point.z);
            const Floats arrow = min((0.14F - abs(point.x + aside - 0.72F)) * 0.7F, 0.36F - aside);
            const Floats down = solid_.normal.y == 0 ? point.y : point.z;
            return max(arrow, emblem_at((point.x + 0.33F) * (solid_.normal.y < 0 ? -1.0F : 1.0F),
                                        down, 0.46F));
        }
        const Floats back = min(emblem_at(point.y, point.z, ball ? 0.46F : 0.6F), 0.0F - point.x);
        if constexpr (ball) {
            // Each flank's lies just behind the corner of the eye.
            const Floats ahead = point.x * 0.95F + abs(point.y) * 0.31F;
            const Floats flank =
                emblem_at(select(point.y < 0.0F, 0.0F - ahead, ahead), point.z, 0.27F);
            return max(back, min(flank, abs(point.y) - 0.6F));
        }
        return back;
    }

    /// The same, or with no emblem into a ring on the back or an arrow that points forwards.
    HWY_INLINE Floats marking(const Triples& point, Floats from_axis) const {
        if (solid_.emblem) {
            return emblem_marking(point);
        }
        if constexpr (Part == Solid::Part::Side) {
            const Floats aside = abs(solid_.normal.y == 0 ? point.y : point.z);
            return min((0.19F - abs(point.x + aside - 0.28F)) * 0.7F, 0.5F - aside);
        }
        return min(0.08F - abs(from_axis - 0.42F), 0.0F - point.x);
    }

    Solid solid_;
    float seconds_;
    float focal_;
    /// Cover per unit of distance: a little under a pixel's worth, to allow for slanting surfaces.
    float sharpness_;
    /// The width of the lash line.
    float pen_;
    /// The cosine and sine of the angle to which each of a Sphere's lids is open.
    glm::vec2 lid_;
    float tangent_squared_;
    float per_grain_;
    /// A ball is painted as if it were this much larger, which leaves its very rim, where markings
    /// change too fast to interpolate, outside the outline.
    float swell_;
    Words rim_;
};

inline void draw_solid(const FrameSetup& frame, const Sprite& sprite, const Solid& solid) {
    using enum Solid::Part;
    switch (solid.part) {
    case Ball: overlay(frame, sprite, SolidShader<Ball>(solid, frame)); break;
    case Front: overlay(frame, sprite, SolidShader<Front>(solid, frame)); break;
    case Side: overlay(frame, sprite, SolidShader<Side>(solid, frame)); break;
    case Back: overlay(frame, sprite, SolidShader<Back>(solid, frame)); break;
    }
}

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
