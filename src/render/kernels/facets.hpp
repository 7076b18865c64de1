// The faces of machines. They are small and have fine patterns, so each pixel is worked out anew.
#if defined(MAZEWARS_RENDER_FACETS) == defined(HWY_TARGET_TOGGLE)
#ifdef MAZEWARS_RENDER_FACETS
#undef MAZEWARS_RENDER_FACETS
#else
#define MAZEWARS_RENDER_FACETS
#endif

#include "render/kernels/decals.hpp"

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

class FacetShader {
public:
    struct End {};

    explicit FacetShader(const Facet& facet)
        : facet_(facet), per_softness_(1 / facet.rim_softness), upper_(packed(facet.upper)),
          lower_(packed(facet.lower)), mark_(packed(facet.mark)), rim_(packed(facet.rim)) {
        if (facet.pattern == Facet::Pattern::Wheels) {
            const float turn = facet.phase * 2 * std::numbers::pi_v<float>;
            bolt_ = glm::vec2{std::cos(turn), std::sin(turn)} * 0.36F;
        }
    }

    HWY_INLINE bool misses(const Patch& patch) const {
        const float half = patch.span() / 2;
        return all(inside(patch.x, patch.y + half) < -half - 2);
    }

    HWY_INLINE static End shade(const Patch& /*patch*/, float /*y*/) { return {}; }

    HWY_INLINE void paint(const Patch& patch, End /*top*/, End /*bottom*/) const {
        for (int row = 0; row < patch.rows; ++row) {
            paint_row(patch, patch.y + static_cast<float>(row), patch.row(row));
        }
    }

private:
    HWY_INLINE static Words packed(Rgb colour) { return to_pixels(triples(colour)); }

    HWY_INLINE static Floats at(glm::vec3 plane, Floats x, float y) {
        return x * plane.x + (y * plane.y + plane.z);
    }

    /// Pixels from the outline, and below zero outside it.
    HWY_INLINE Floats inside(Floats x, float y) const {
        const auto& edges = facet_.edges;
        return min(min(at(edges[0], x, y), at(edges[1], x, y)),
                   min(at(edges[2], x, y), at(edges[3], x, y)));
    }

    HWY_INLINE void paint_row(const Patch& patch, float y, Pixel* pixels) const {
        // A barrel may reach a little way into a wall.
        constexpr float leeway = 0.04F;
        const Floats within = inside(patch.x, y);
        if (!any(within > -1.0F)) {
            return;
        }
        const Floats nearness = min(max(at(facet_.nearness, patch.x, y), facet_.nearness_range[0]),
                                    facet_.nearness_range[1]);
        const Floats depth = 1.0F / nearness;
        const Floats down = at(facet_.down, patch.x, y) * depth;
        Words colour =
            mix_bytes(upper_, lower_, to_256ths(saturate(down * facet_.gradient + 0.5F)));
        Floats solid = saturate((facet_.rim_width - within) * per_softness_);
        const Floats rimmed = solid;
        if (facet_.pattern != Facet::Pattern::None) {
            const Floats marked =
                saturate(into_pattern(at(facet_.across, patch.x, y) * depth, down) * nearness *
                             facet_.sharpness +
                         0.5F);
            colour = mix_bytes(colour, mark_, to_256ths(marked));
            solid = max(solid, marked);
        }
        if (any(rimmed > 0.0F)) {
            colour = mix_bytes(colour, rim_, to_256ths(rimmed));
        }
        // Faces reach half a pixel over their edges, or what is behind would show between them.
        const Floats share =
            select(both(patch.owned, patch.wall_depth + leeway > depth),
                   saturate(within + 1.0F) * max(solid, facet_.fill_cover) * facet_.opacity, 0.0F);
        store(any(share < 1.0F) ? mix_bytes(load(pixels), colour, to_256ths(share)) : colour,
              pixels);
    }

    /// The distance into bands of which the share `width` is marked.
    HWY_INLINE Floats into_bands(Floats place, float width) const {
        return (width / 2 - abs(fraction(place * facet_.frequency + facet_.phase) - 0.5F)) *
               (1 / facet_.frequency);
    }

    HWY_INLINE Floats into_pattern(Floats x, Floats y) const {
        using enum Facet::Pattern;
        switch (facet_.pattern) {
        case Slats: return into_bands(y, 0.36F);
        case Chevrons: return into_bands(abs(x) + y, 0.5F) * 0.7F;
        case Wheels: {
            constexpr float pitch = 1.44F;
            const Floats aside = (fraction(x * (1 / pitch)) - 0.5F) * pitch;
            const Floats wheel = min(0.64F - sqrt(square(aside) + square(y)), 2 * pitch - abs(x));
            return min(wheel, sqrt(square(aside - bolt_.x) + square(y - bolt_.y)) - 0.17F);
        }
        case Lamps: return min(0.3F - abs(abs(x) - 1.45F), 0.2F - abs(y - 0.3F));
        case Ring: {
            const float half_width = 1 / facet_.frequency;
            return half_width - abs(sqrt(square(x) + square(y)) - (0.97F - half_width));
        }
        case Badge:
        case None: break;
        }
        constexpr float size = 0.68F;
        return into_emblem(facet_.emblem, x * (1 / size), y * (1 / size)) * size;
    }

    Facet facet_;
    float per_softness_;
    /// From the middle of a wheel to the hole by which its turning shows.
    glm::vec2 bolt_{};
    Words upper_;
    Words lower_;
    Words mark_;
    Words rim_;
};

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
