// Lays a sprite over the picture.
#if defined(MAZEWARS_RENDER_OVERLAY) == defined(HWY_TARGET_TOGGLE)
#ifdef MAZEWARS_RENDER_OVERLAY
#undef MAZEWARS_RENDER_OVERLAY
#else
#define MAZEWARS_RENDER_OVERLAY
#endif

#include "render/kernels/paint.hpp"

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

/// A vector of pixels that a sprite may cover.
struct Spot {
    Floats x;
    float y = 0;
    /// The wall's depth there.
    Floats wall_depth;
};

/// `colour` is added once `cover` of what was there has been taken away.
struct Layer {
    Triples colour;
    Floats cover;
};

/// A shader has `bool shade(const Spot&, Layer&)`, which may return false if every lane is empty.
template <typename Shader>
HWY_NOINLINE void overlay(const Frame& frame, Box box, const Shader& shader) {
    const Canvas canvas = frame.canvas;
    const float first_offset = frame.lens.offset_of_column(0);
    const float* depths = frame.depths.data();
    for (int row = box.rows.first; row < box.rows.end; ++row) {
        const float y = frame.lens.offset_of_row(row);
        for (int wanted = box.columns.first; wanted < box.columns.end; wanted += lanes) {
            const int first = std::min(wanted, canvas.width - lanes);
            const Floats column = counting_from(first);
            Layer layer;
            if (!shader.shade({column + first_offset, y, load(depths + first)}, layer)) {
                continue;
            }
            Pixel* pixels = canvas.row(row) + first;
            const Words before = load(pixels);
            const Words after = to_pixels(to_paint(before) * rest_of(to_share(layer.cover)) +
                                          to_paint(layer.colour));
            const Mask inside = both(column > static_cast<float>(wanted - 1),
                                     column < static_cast<float>(box.columns.end));
            store(select(inside, after, before), pixels);
        }
    }
}

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
