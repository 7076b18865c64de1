// The faces of machines. The fill is stepped down a patch, and the edges and the pattern, which are
// too fine for that, are worked out at every pixel.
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
    using End = Paint;

    explicit FacetShader(const Facet& facet)
        : facet_(facet), per_softness_(1 / facet.rim_softness), per_frequency_(1 / facet.frequency),
          mark_(to_pixels(triples(facet.mark))), rim_(to_pixels(triples(facet.rim))) {
        if (facet.pattern == Facet::Pattern::Wheels) {
            const float turn = facet.phase * 2 * std::numbers::pi_v<float>;
            bolt_ = glm::vec2{std::cos(turn), std::sin(turn)} * 0.36F;
        }
    }

    HWY_INLINE bool misses(const Patch& patch) const {
        const auto best = [&](glm::vec3 edge) {
            return at(edge, patch.x, edge.y > 0 ? patch.y + patch.span() : patch.y);
        };
        const auto& edges = facet_.edges;
        return all(min(min(best(edges[0]), best(edges[1])), min(best(edges[2]), best(edges[3]))) <
                   -1.1F);
    }

    HWY_INLINE End shade(const Patch& patch, float y) const {
        const Floats down = at(facet_.down, patch.x, y) / nearness_at(patch.x, y);
        return to_paint(mix(triples(facet_.upper), triples(facet_.lower),
                            saturate(down * facet_.gradient + 0.5F)));
    }

    HWY_INLINE void paint(const Patch& patch, const End& top, const End& bottom) const {
        // Each row is on a cache line of its own, which the processor does not foresee.
        for (int row = 0; row < patch.rows; ++row) {
            __builtin_prefetch(patch.row(row), 1);
            __builtin_prefetch(patch.row(row) + lanes - 1, 1);
        }
        // A barrel may reach a little way into a wall.
        constexpr float leeway = 0.04F;
        const Floats wall = patch.wall_depth + leeway;
        const bool unwalled = all(wall * facet_.nearness_range[0] > 1.0F);
        const bool patterned = facet_.pattern != Facet::Pattern::None;
        // The shape is convex, so what holds at both ends holds in between.
        const bool interior =
            all(min(inside(patch.x, patch.y), inside(patch.x, patch.y + patch.span())) >
                std::max(facet_.rim_width, 0.0F) + 0.1F);
        const bool opaque = interior && unwalled && all(patch.owned) && facet_.opacity == 1 &&
                            facet_.fill_cover == 1;
        const Floats opacity = select(patch.owned, Floats(facet_.opacity), 0.0F);
        Ramp fill = Ramp::between(top, bottom, patch.shift);
        for (int row = 0; row < patch.rows; ++row) {
            const float y = patch.y + static_cast<float>(row);
            Words colour = to_pixels(fill.next());
            Floats solid = facet_.fill_cover;
            if (patterned) {
                const Floats marked = pattern_at(patch.x, y);
                colour = mix_bytes(colour, mark_, to_256ths(marked));
                solid = max(solid, marked);
            }
            if (opaque) {
                store(colour, patch.row(row));
                continue;
            }
            const Floats within = inside(patch.x, y);
            if (facet_.rim_width > 0) {
                const Floats rimmed = saturate((facet_.rim_width - within) * per_softness_);
                colour = mix_bytes(colour, rim_, to_256ths(rimmed));
                solid = max(solid, rimmed);
            }
            // Faces reach half a pixel over their edges, or what is behind would show between them.
            Floats share = saturate(within + 1.0F) * solid * opacity;
            if (!unwalled) {
                share = select(wall * nearness_at(patch.x, y) > 1.0F, share, 0.0F);
            }
            store(mix_bytes(load(patch.row(row)), colour, to_256ths(share)), patch.row(row));
        }
    }

private:
    HWY_INLINE static Floats at(glm::vec3 plane, Floats x, float y) {
        return x * plane.x + (y * plane.y + plane.z);
    }

    /// Pixels from the outline, and below zero outside it.
    HWY_INLINE Floats inside(Floats x, float y) const {
        const auto& edges = facet_.edges;
        return min(min(at(edges[0], x, y), at(edges[1], x, y)),
                   min(at(edges[2], x, y), at(edges[3], x, y)));
    }

    HWY_INLINE Floats nearness_at(Floats x, float y) const {
        return min(max(at(facet_.nearness, x, y), facet_.nearness_range[0]),
                   facet_.nearness_range[1]);
    }

    /// The share of a pixel that the pattern covers.
    HWY_INLINE Floats pattern_at(Floats x, float y) const {
        const Floats nearness = nearness_at(x, y);
        const Floats depth = 1.0F / nearness;
        const Floats into =
            into_pattern(at(facet_.across, x, y) * depth, at(facet_.down, x, y) * depth);
        return saturate(into * nearness * facet_.sharpness + 0.5F);
    }

    /// The distance into bands of which the share `width` is marked.
    HWY_INLINE Floats into_bands(Floats place, float width) const {
        return (width / 2 - abs(fraction(place * facet_.frequency + facet_.phase) - 0.5F)) *
               per_frequency_;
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
        case Ring:
            return per_frequency_ - abs(sqrt(square(x) + square(y)) - (0.97F - per_frequency_));
        case Hull:
            return min(max(0.58F - abs(x), min(into_bands(y, 0.3F), 0.86F - abs(x))),
                       0.98F - abs(y));
        case Badge:
        case None: break;
        }
        constexpr float size = 0.68F;
        return into_emblem(facet_.emblem, x * (1 / size), y * (1 / size)) * size;
    }

    Facet facet_;
    float per_softness_;
    float per_frequency_;
    /// From the middle of a wheel to the hole by which its turning shows.
    glm::vec2 bolt_{};
    Words mark_;
    Words rim_;
};

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
