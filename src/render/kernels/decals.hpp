// The flat parts of props. As with avatars, the distances to the outline and to the emblem are
// interpolated down a patch and cut at every pixel.
#if defined(MAZEWARS_RENDER_DECALS) == defined(HWY_TARGET_TOGGLE)
#ifdef MAZEWARS_RENDER_DECALS
#undef MAZEWARS_RENDER_DECALS
#else
#define MAZEWARS_RENDER_DECALS
#endif

#include "render/kernels/overlay.hpp"

#include <algorithm>

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

/// The distance into an emblem that reaches about 1 from its middle, with y down.
HWY_INLINE Floats into_emblem(Emblem emblem, Floats x, Floats y) {
    const Floats rightward = x;
    const auto from = [](Floats across, Floats down) {
        return sqrt(square(across) + square(down));
    };
    x = abs(x);
    switch (emblem) {
    case Emblem::Disc: break;
    case Emblem::Triangle: return min(0.75F - y, (y + 1.05F) * 0.5F - x * 0.866F);
    case Emblem::Diamond: return (1.1F - abs(y)) * 0.6F - x * 0.8F;
    case Emblem::Cross: return min(0.3F - min(x, abs(y)), 1.0F - max(x, abs(y)));
    case Emblem::Ring: return 0.22F - abs(from(x, y) - 0.74F);
    case Emblem::Heart:
        return max(0.54F - from(x - 0.47F, y + 0.35F),
                   min((0.98F - y) * 0.67F - x * 0.74F, y + 0.1F));
    case Emblem::Moon: return min(1.0F - from(x, y), from(rightward - 0.55F, y + 0.2F) - 0.78F);
    case Emblem::Bars: return min(0.27F - abs(x - 0.53F), 0.9F - abs(y));
    }
    return 0.88F - from(x, y);
}

class DecalShader {
public:
    /// Lengths are in units of the decal's size.
    struct End {
        Floats inside;
        Floats emblem;
        /// The width of a pixel.
        float pixel = 0;
        /// 0 behind a wall.
        Floats opacity;
        Paint fill;
        Paint mark;
        Paint halo;
    };

    DecalShader(const Decal& decal, const CameraProjection& lens)
        : decal_(decal), focal_(lens.focal), origin_(decal.origin / decal.size),
          per_depth_(1 / (lens.focal * decal.size)), rim_width_(decal.rim_width / decal.size),
          per_halo_width_(decal.size / std::max(decal.halo_width, 1e-6F)),
          rim_(to_pixels(triples(decal.rim + decal.haze))) {}

    HWY_INLINE static bool misses(const Patch& /*patch*/) { return false; }

    HWY_INLINE End shade(const Patch& patch, float y) const {
        const bool pad = decal_.shape == Decal::Shape::Pad;
        const float depth = pad ? eye_height * focal_ / std::max(y, 0.01F) : decal_.origin.z;
        const float pixel = depth * per_depth_;
        const Floats aside = patch.x * pixel - origin_.x;
        const float down = y * pixel - origin_.y;
        const Sample at = pad ? pad_at(aside, pixel * focal_ - origin_.z)
                          : decal_.shape == Decal::Shape::Cloth ? cloth_at(aside, down)
                                                                : pole_at(aside, down);
        const Floats opacity =
            select(both(patch.owned, patch.wall_depth > depth), Floats(decal_.opacity), 0.0F);
        const Floats light = 1.0F - at.shade * decal_.shading;
        const Floats halo = max(1.0F - abs(at.inside - rim_width_ / 2) * per_halo_width_, 0.0F);
        const Triples haze = triples(decal_.haze);
        return {.inside = at.inside,
                .emblem = at.emblem,
                .pixel = pixel,
                .opacity = opacity,
                .fill = to_paint(triples(decal_.fill) * light + haze),
                .mark = to_paint(triples(decal_.mark) * (light * 0.5F + 0.5F) + haze),
                .halo = to_paint(triples(decal_.halo) * (square(halo) * halo * opacity))};
    }

    HWY_INLINE void paint(const Patch& patch, const End& top, const End& bottom) const {
        const Floats inside = max(top.inside, bottom.inside);
        // An edge is blurred over less than this.
        const Floats blur = abs(bottom.inside - top.inside) + top.pixel;
        if (any(inside + blur > 0.0F)) {
            paint_body(patch, top, bottom);
        }
        if (decal_.halo_width > 0) {
            Ramp halo = Ramp::between(top.halo, bottom.halo, patch.shift);
            for (int row = 0; row < patch.rows; ++row) {
                store(add_bytes(load(patch.row(row)), to_pixels(halo.next())), patch.row(row));
            }
        }
    }

private:
    struct Sample {
        Floats inside;
        Floats emblem;
        /// From 0 in full light to 1.
        Floats shade;
    };

    /// The share of each pixel, down a patch, in which a distance is above `level`.
    struct Coverage {
        Floats share;
        Floats step;

        HWY_INLINE static Coverage of(Floats top, Floats bottom, float level, float pixel,
                                      float per_row) {
            const Floats change = (bottom - top) * per_row;
            // On the floor, a pixel reaches much farther down the picture than across.
            const Floats sharpness = 1.0F / max(abs(change), pixel);
            return {(top - level) * sharpness + 0.5F, change * sharpness};
        }

        HWY_INLINE Floats next() {
            const Floats now = saturate(share);
            share = share + step;
            return now;
        }
    };

    HWY_INLINE void paint_body(const Patch& patch, const End& top, const End& bottom) const {
        const float per_row = 1 / patch.span();
        Coverage body = Coverage::of(top.inside, bottom.inside, 0, top.pixel, per_row);
        Coverage inner = Coverage::of(top.inside, bottom.inside, rim_width_, top.pixel, per_row);
        Coverage emblem = Coverage::of(top.emblem, bottom.emblem, 0, top.pixel, per_row);
        Ramp fill = Ramp::between(top.fill, bottom.fill, patch.shift);
        Ramp mark = Ramp::between(top.mark, bottom.mark, patch.shift);
        const Floats opacity = min(top.opacity, bottom.opacity);
        const float clearness = 1 - decal_.fill_cover;
        for (int row = 0; row < patch.rows; ++row) {
            const Floats marked = emblem.next();
            const Floats within = rim_width_ > 0 ? inner.next() : Floats(1);
            const Words face =
                mix_bytes(to_pixels(fill.next()), to_pixels(mark.next()), to_256ths(marked));
            const Floats share =
                body.next() * opacity * (1.0F - within * (1.0F - marked) * clearness);
            store(mix_bytes(load(patch.row(row)), mix_bytes(rim_, face, to_256ths(within)),
                            to_256ths(share)),
                  patch.row(row));
        }
    }

    HWY_INLINE Sample pole_at(Floats aside, float down) const {
        const Floats across = aside - down * decal_.slant;
        const float beyond = down - std::clamp(down, 0.0F, decal_.length);
        const Floats shaft = 1.0F - sqrt(square(across) + beyond * beyond);
        const Floats knob = knob_radius - sqrt(square(aside) + down * down);
        return {max(shaft, knob), -1e6F, saturate(across * 0.5F + 0.5F)};
    }

    HWY_INLINE Sample cloth_at(Floats aside, float level) const {
        constexpr float emblem_size = 0.64F;
        constexpr float notch = 0.5F;
        const Floats along = aside - level * decal_.slant;
        // The wave runs away from the pole, which holds its own edge still.
        const Floats slack = saturate(along * (1 / cloth_length));
        const Floats phase = along * 0.5F + (level * 0.07F - decal_.phase);
        const Floats lift = (wave(phase) - 0.5F) * slack * (2 * cloth_sway);
        const Floats from_hem = 1.0F - abs(level - lift);
        const Floats from_tail = (cloth_length - from_hem * notch - along) * 0.9F;
        // The emblem waves less than the hems, so that it keeps its shape.
        const Floats emblem = into_emblem(decal_.emblem, (along - 1.1F) * (1 / emblem_size),
                                          (level - lift * 0.5F) * (1 / emblem_size));
        return {min(min(along, from_hem), from_tail), emblem * emblem_size,
                wave(phase + 0.25F) * (0.4F + slack * 0.6F)};
    }

    HWY_INLINE Sample pad_at(Floats aside, float ahead) const {
        constexpr float emblem_size = 0.56F;
        const glm::vec2 up = decal_.facing * (1 / emblem_size);
        const Floats inside = 1.0F - sqrt(square(aside) + ahead * ahead);
        const Floats emblem =
            into_emblem(decal_.emblem, aside * up.y - ahead * up.x, aside * -up.x - ahead * up.y);
        return {inside, emblem * emblem_size, saturate(inside * 2.0F)};
    }

    Decal decal_;
    float focal_;
    /// These are in units of the decal's size. `per_depth_` is a pixel's width, one cell deep.
    glm::vec3 origin_;
    float per_depth_;
    float rim_width_;
    float per_halo_width_;
    Words rim_;
};

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
