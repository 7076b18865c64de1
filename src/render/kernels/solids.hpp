// Avatars, traced exactly for each pixel. Markings are distance fields, which gives them smooth
// edges at any size.
#if defined(MAZEWARS_RENDER_SOLIDS) == defined(HWY_TARGET_TOGGLE)
#ifdef MAZEWARS_RENDER_SOLIDS
#undef MAZEWARS_RENDER_SOLIDS
#else
#define MAZEWARS_RENDER_SOLIDS
#endif

#include "render/kernels/overlay.hpp"
#include "render/sprites.hpp"

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

template <Shape Form>
class SolidShader {
public:
    SolidShader(const Solid& solid, const Frame& frame)
        : solid_(solid), seconds_(frame.seconds), inked_(frame.look->inked),
          sharpness_(0.8F / solid.grain), pen_(std::max(0.035F, 1.1F * solid.grain)),
          bevel_(std::clamp(2 * solid.grain, 0.11F - 0.09F * solid.morph, 0.5F)),
          lid_(std::cos(solid.gaze * 0.86F), std::sin(solid.gaze * 0.86F)) {}

    HWY_INLINE bool shade(const Spot& spot, Layer& layer) const {
        const Triples ray =
            triples(solid_.ray + solid_.ray_down * spot.y) + triples(solid_.ray_across) * spot.x;
        Surface surface;
        if (!(Form == Shape::Sphere ? trace_sphere(ray, surface)
                                    : trace_cube(spot, ray, surface))) {
            return false;
        }
        const Mask seen = both(surface.depth < spot.wall_depth, surface.depth > 0.0F);
        if (!any(seen)) {
            return false;
        }
        Floats cover = select(seen, saturate(surface.inside + 0.5F) * solid_.opacity, 0.0F);
        Triples colour = colour_of(surface);
        if (solid_.shimmering) {
            const Floats scan = square(wave(surface.point.z * 2.2F + seconds_ * 2));
            colour = mix(colour, triples({0.85F, 0.97F, 1.0F}), scan * 0.55F);
            cover = cover * (0.42F + scan * 0.45F);
        }
        layer = {graded(colour, solid_.grade) * cover, cover};
        return true;
    }

private:
    struct Surface {
        /// Pixels from the outline, and below zero outside it.
        Floats inside;
        Floats depth;
        Triples point;
        Triples normal;
        /// How much of a Cube's edge is here.
        Floats edge;
    };

    HWY_INLINE bool trace_sphere(const Triples& ray, Surface& surface) const {
        const Triples eye = triples(solid_.eye);
        const Floats per_length = 1.0F / dot(ray, ray);
        const Floats closest = dot(triples(-solid_.eye), ray) * per_length;
        const Triples passing = eye + ray * closest;
        const Floats miss = dot(passing, passing);
        surface.inside = (1.0F - miss) * (0.5F / solid_.grain);
        if (!any(surface.inside > -0.5F)) {
            return false;
        }
        surface.depth = closest - sqrt(max(1.0F - miss, 0.0F) * per_length);
        surface.point = clamped(eye + ray * surface.depth);
        surface.normal = surface.point;
        surface.edge = 0.0F;
        return true;
    }

    /// The depth at which a ray enters the slab between a pair of faces.
    HWY_INLINE static Floats entry(float eye, Floats ray) {
        return (std::abs(eye) - 1) / max(ray * (eye < 0 ? 1.0F : -1.0F), 1e-4F);
    }

    HWY_INLINE static Triples clamped(const Triples& point, float limit = 1) {
        return {min(max(point.x, -limit), limit), min(max(point.y, -limit), limit),
                min(max(point.z, -limit), limit)};
    }

    HWY_INLINE bool trace_cube(const Spot& spot, const Triples& ray, Surface& surface) const {
        surface.inside = 1e6F;
        HWY_UNROLL(6)
        for (const glm::vec3& edge : solid_.edges) {
            surface.inside = min(surface.inside, spot.x * edge.x + (spot.y * edge.y + edge.z));
        }
        if (!any(surface.inside > -0.5F)) {
            return false;
        }
        const glm::vec3 eye = solid_.eye;
        surface.depth = max(max(entry(eye.x, ray.x), entry(eye.y, ray.y)), entry(eye.z, ray.z));
        surface.point = clamped(triples(eye) + ray * surface.depth);
        // Shading it as if its edges were rounded also smooths the lines between its faces.
        const Triples outward = surface.point + clamped(surface.point, 1 - bevel_) * -1.0F;
        const Floats length = sqrt(dot(outward, outward) + 1e-9F);
        surface.normal = outward * (1.0F / length);
        surface.edge = saturate((length * (1 / bevel_) - 1.0F) * 4.0F);
        return true;
    }

    /// The share of a pixel that lies where `distance` is above zero.
    HWY_INLINE Floats within(Floats distance) const {
        return saturate(distance * sharpness_ + 0.5F);
    }

    /// The distance into the eye's opening. A Sphere's lids meet at its sides, so that from there
    /// the opening is a wedge that points the way it looks.
    HWY_INLINE Floats opening(const Triples& point) const {
        if constexpr (Form == Shape::Sphere) {
            return (point.x - 0.08F) * lid_.y - abs(point.z) * lid_.x;
        }
        const Floats almond = (1.0F - square(point.y) * 1.5F) * (0.6F * solid_.gaze) - abs(point.z);
        return min(min(almond * 0.85F, 0.84F - abs(point.y)), point.x - 0.8F);
    }

    /// The distance into the marks that tell its back and sides: a ring behind, and on a Cube's
    /// other faces an arrow that points forwards.
    HWY_INLINE Floats marking(const Triples& point, Floats from_axis) const {
        const Floats ring = min(0.07F - abs(from_axis - 0.4F), 0.0F - point.x);
        if constexpr (Form == Shape::Sphere) {
            return ring;
        }
        const Floats aside = min(abs(point.y), abs(point.z));
        return max(ring, min((0.17F - abs(point.x + aside - 0.3F)) * 0.7F, 0.5F - aside));
    }

    HWY_INLINE Triples eyeball(Floats from_axis, Floats open, const Triples& point) const {
        constexpr float iris = Form == Shape::Sphere ? 0.5F : 0.42F;
        const Floats outward = from_axis * (1 / iris);
        // Brightest low down and near the pupil, as an iris lit from above is.
        const Floats lustre = saturate(1.75F - outward * 1.35F + point.z * 0.6F);
        const Triples coloured =
            triples(solid_.colour) * (0.22F + lustre * 0.95F) + square(lustre) * 0.12F;
        const Triples inner =
            mix(triples({0.01F, 0.01F, 0.03F}), coloured, within(from_axis - iris * 0.46F));
        const Triples whole = mix(inner, triples({1.0F, 0.99F, 0.97F}), within(from_axis - iris));
        return whole * (0.62F + saturate(open * 5.0F) * 0.38F);
    }

    HWY_INLINE Triples colour_of(const Surface& surface) const {
        const Triples& point = surface.point;
        const Triples own = triples(solid_.colour);
        const Floats from_axis = sqrt(square(point.y) + square(point.z));
        const Floats lit = saturate(dot(surface.normal, triples(solid_.to_light)) * 0.6F + 0.45F);
        const Floats glancing =
            square(saturate(1.0F - dot(surface.normal, triples(solid_.to_viewer))));

        const Floats open = opening(point);
        const Floats dark = max(within(open + pen_ * 1.4F), within(marking(point, from_axis)));
        const Floats rim = Form == Shape::Sphere ? glancing * glancing : surface.edge;
        Triples colour = own * ((0.24F + lit * 0.84F) * (1.0F - dark * 0.82F));
        if (!inked_) {
            colour = colour + (own * 0.6F + 0.22F) * rim;
        }
        const Floats eye = within(open - pen_ * 0.2F);
        if (any(eye > 0.0F)) {
            colour = mix(colour, eyeball(from_axis, open, point) * (0.62F + lit * 0.45F), eye);
        }
        colour = colour + gloss(surface, eye);
        if (inked_) {
            const Floats outline =
                max(within(pen_ * 1.3F - surface.inside * solid_.grain), surface.edge);
            colour = mix(colour, triples({0.04F, 0.04F, 0.06F}), outline);
        }
        if (solid_.morph > 0) {
            colour = mix(colour, mix(triples(solid_.wall), triples(solid_.wall_edge), surface.edge),
                         solid_.morph);
        }
        return colour;
    }

    /// A sharp glint on the wet eye, and a broad one on the shell.
    HWY_INLINE Floats gloss(const Surface& surface, Floats eye) const {
        Floats facing = dot(surface.normal, triples(solid_.highlight));
        Floats glint = saturate((facing - 0.9935F) * std::min(500.0F, 6 / solid_.grain));
        if constexpr (Form == Shape::Cube) {
            glint = within(0.085F -
                           sqrt(square(surface.point.y - 0.14F) + square(surface.point.z + 0.17F)));
        }
        facing = square(square(square(max(facing, 0.0F))));
        return glint * eye * 0.9F + square(square(facing)) * (1.0F - eye) * 0.35F;
    }

    Solid solid_;
    float seconds_;
    bool inked_;
    /// Pixels per unit of distance, a little less to allow for slanting surfaces.
    float sharpness_;
    /// The width of a drawn line, and of a Cube's rounded edge.
    float pen_;
    float bevel_;
    /// The cosine and sine of the angle to which each of a Sphere's lids is open.
    glm::vec2 lid_;
};

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
