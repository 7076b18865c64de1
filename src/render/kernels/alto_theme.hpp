// The `alto` theme: black lines on white. Nearly every tile is one colour to a column, so it costs
// little more than filling the canvas. A near wall shows two courses of blocks, which meet at the
// horizon because a line there is free.
#if defined(MAZEWARS_RENDER_ALTO_THEME) == defined(HWY_TARGET_TOGGLE)
#ifdef MAZEWARS_RENDER_ALTO_THEME
#undef MAZEWARS_RENDER_ALTO_THEME
#else
#define MAZEWARS_RENDER_ALTO_THEME
#endif

#include "render/kernels/tiles.hpp"

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

class AltoTheme {
public:
    static constexpr int slab_width = 2048;

    struct Strip {
        /// Rows nearer the horizon than this are nothing but wall; from `floor_from` on, no line
        /// touches them.
        Floats wall_until;
        Floats floor_from;
        Words upper;
        Words lower;
        Words joint;
        Floats half_height;
        /// The edge covers `edge_cover - across * rows from it` of a pixel.
        Floats edge_cover;
        Floats across;
        Words ink;
        Floats spill;
        Floats spill_until;
    };

    struct Band {
        float rise = 0;
        Words ceiling;
        std::array<Words, band_rows> floor;
    };

    explicit AltoTheme(const FrameSetup& frame)
        : frame_(frame), size_(frame.lens.magnification()) {}

    HWY_INLINE void prepare(Strip& strip, int first, const Columns& columns) const {
        const Triples paper = triples(rgb_of(frame_.look->fog));
        const Floats height = columns.half_height;
        const Floats clear = clarity(columns.depth, *frame_.look);
        const Floats half_width = half_width_for(height);
        const Triples black = triples(rgb_of(0x0c0c10));
        const Triples ink = mix(paper, black, clear);

        // The first wall colour is all but black and leaves a grey; the others leave a wash.
        const Floats hue = max(max(columns.colour.x, columns.colour.y), columns.colour.z) - 0.11F;
        const Floats tone = 0.085F + columns.along_x * 0.07F + columns.shimmer * 0.3F + hue * 0.1F;
        // Seams that crowd together would flicker.
        const Floats seam = saturate(half_width * 0.3F + 0.5F - columns.from_seam) *
                            saturate(columns.face_width * (0.1F / size_) - 0.1F) * 0.6F;
        const Floats upright = max(saturate(half_width + 0.5F - columns.from_corner), seam);
        const Floats near = looming(columns);
        const Floats rib = ribs(columns, frame_.lens) * near * 0.5F;
        // The courses end their blocks at every other rib, in turns.
        const Floats block = along_wall(columns, frame_.lens) * 4.0F;
        const Mask upper_ends = fraction(block + 0.25F) < 0.5F;

        const OutlineOverlap spill = spill_at(first, columns, frame_);
        const Floats spill_width = half_width_for(spill.half_height);
        const Floats spill_cover =
            saturate(spill_width + 0.5F - spill.distance) *
            clarity(eye_height * frame_.lens.focal / max(spill.half_height, 0.01F), *frame_.look);
        const Floats spill_until =
            select(spill_cover > 0.0F, spill.half_height + spill_width + 0.5F, 0.0F);

        const Floats across = across_edge(columns);
        const Floats margin = (half_width + 0.5F) / across;
        const Words line = to_pixels(graded(mix(ink, black, spill_cover), frame_.grade));
        const Floats lined = max(upright, spill_cover);
        const auto course = [&](Floats place, Floats cover) HWY_ATTR {
            const Floats shade = (tone + (fraction(place) - 0.3F) * near * 0.09F) * clear;
            return mix_bytes(to_pixels(graded(mix(paper, columns.colour, shade), frame_.grade)),
                             line, to_256ths(max(lined, cover)));
        };
        const Words lower = course(block + 0.5F, select(upper_ends, 0.0F, rib));
        strip = {.wall_until = height - margin,
                 .floor_from = max(height + margin, spill_until),
                 .upper = course(block, select(upper_ends, rib, 0.0F)),
                 .lower = lower,
                 .joint = mix_bytes(lower, line, to_256ths(near * 0.5F)),
                 .half_height = height,
                 .edge_cover = (half_width + 0.5F) * clear,
                 .across = across * clear,
                 .ink = to_pixels(graded(black, frame_.grade)),
                 .spill = spill_cover,
                 .spill_until = spill_until};
    }

    HWY_INLINE Band band(float rise) const {
        const Triples paper = triples(rgb_of(frame_.look->fog));
        Band band;
        band.rise = rise;
        band.ceiling = to_pixels(graded(paper, frame_.grade));
        for (int row = 0; row < band_rows; row += lanes) {
            // The floor pales sooner than the lines do.
            const Floats depth = eye_height * frame_.lens.focal / (counting_from(row) + rise);
            const Triples floor =
                mix(paper, triples(rgb_of(0xdcdad2)), clarity(depth * 4.0F, *frame_.look));
            spread_rows(to_pixels(graded(floor, frame_.grade)), row, band.floor);
        }
        return band;
    }

    HWY_INLINE static void paint(const Strip& strip, const Band& band, TileRows rows) {
        if (all(strip.wall_until > band.rise + (band_rows - 1))) {
            const Words upper = strip.upper;
            const Words lower = strip.lower;
            HWY_UNROLL(8)
            for (int row = 0; row < band_rows; ++row) {
                rows.put(row, upper, lower);
            }
        } else if (all(strip.floor_from < band.rise)) {
            HWY_UNROLL(8)
            for (int row = 0; row < band_rows; ++row) {
                rows.put(row, band.ceiling, band.floor[row]);
            }
        } else {
            paint_edge(strip, band, rows);
        }
        if (band.rise < 1) {
            // A wall that is too low to fill this row is too far off to have a joint.
            store(select(strip.wall_until > 1.0F, strip.joint, load(rows.lower)), rows.lower);
        }
    }

private:
    HWY_INLINE Floats half_width_for(Floats half_height) const {
        return 0.5F + half_height * (3.2F * size_) / (half_height + 420 * size_);
    }

    HWY_INLINE static void paint_edge(const Strip& strip, const Band& band, TileRows rows) {
        for (int row = 0; row < band_rows; ++row) {
            const float rise = band.rise + static_cast<float>(row);
            const Mask on_wall = strip.half_height > rise;
            const Floats edge = strip.edge_cover - abs(rise - strip.half_height) * strip.across;
            const Floats spill = select(on_wall, 0.0F, min(strip.spill_until - rise, strip.spill));
            const Pairs cover = to_256ths(saturate(max(edge, spill)));
            rows.put(row, mix_bytes(select(on_wall, strip.upper, band.ceiling), strip.ink, cover),
                     mix_bytes(select(on_wall, strip.lower, band.floor[row]), strip.ink, cover));
        }
    }

    const FrameSetup& frame_;
    float size_;
};

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
