// Lays a sprite over the picture. Like the maze, it is cut into tiles one vector wide, shaded in
// floats only at their ends, and stepped in between; and short cuts must not change the result.
#if defined(MAZEWARS_RENDER_OVERLAY) == defined(HWY_TARGET_TOGGLE)
#ifdef MAZEWARS_RENDER_OVERLAY
#undef MAZEWARS_RENDER_OVERLAY
#else
#define MAZEWARS_RENDER_OVERLAY
#endif

#include "render/kernels/paint.hpp"
#include "render/sprites.hpp"

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

inline constexpr int max_patch_rows = 1 << max_sprite_shift;

/// One tile of a sprite.
struct Patch {
    /// Offsets of its columns and of its first row.
    Floats x;
    float y = 0;
    Floats wall_depth;
    /// The lanes that may be written: the others are another patch's, or outside the sprite's box.
    Mask owned;
    /// Its ends are `1 << shift` rows apart, of which `rows` are to be drawn.
    int shift = 0;
    int rows = 0;
    Pixel* pixels = nullptr;
    std::ptrdiff_t stride = 0;

    HWY_INLINE float span() const { return static_cast<float>(1 << shift); }
    HWY_INLINE Pixel* row(int index) const { return pixels + index * stride; }
};

/// A shader has `bool misses(const Patch&)`, `End shade(const Patch&, float y)` and
/// `paint(const Patch&, const End& top, const End& bottom)`.
template <typename Shader>
HWY_NOINLINE void overlay(const FrameSetup& frame, const Sprite& sprite, const Shader shader) {
    // The end that two patches share is shaded once, and kept for a slab of columns at a time.
    constexpr int slab_width = 256;
    struct Shared {
        int row;
        std::array<typename Shader::End, 2> ends;
    };
    std::array<Shared, slab_width / lanes> shared;

    const Canvas canvas = frame.canvas;
    const auto [columns, rows] = sprite.box;
    const int step = 1 << sprite.shift;
    for (int slab = columns.first; slab < columns.end; slab += slab_width) {
        const int count = (std::min(slab_width, columns.end - slab) + lanes - 1) / lanes;
        for (int index = 0; index < count; ++index) {
            shared[index].row = -1;
        }
        for (int row = rows.first, upper = 0; row < rows.end; row += step, upper = 1 - upper) {
            for (int index = 0; index < count; ++index) {
                const int wanted = slab + index * lanes;
                const int first = std::min(wanted, canvas.width - lanes);
                const Floats column = counting_from(first);
                const Patch patch{.x = column + frame.lens.offset_of_column(0),
                                  .y = frame.lens.offset_of_row(row),
                                  .wall_depth = load(&frame.depths[first]),
                                  .owned = both(column > static_cast<float>(wanted - 1),
                                                column < static_cast<float>(columns.end)),
                                  .shift = sprite.shift,
                                  .rows = std::min(step, rows.end - row),
                                  .pixels = canvas.row(row) + first,
                                  .stride = canvas.stride};
                if (shader.misses(patch)) {
                    continue;
                }
                auto& [shaded_row, ends] = shared[index];
                for (int end = shaded_row == row ? 1 : 0; end < 2; ++end) {
                    ends[upper ^ end] =
                        shader.shade(patch, patch.y + static_cast<float>(end * step));
                }
                shaded_row = row + step;
                shader.paint(patch, ends[upper], ends[1 - upper]);
            }
        }
    }
}

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
