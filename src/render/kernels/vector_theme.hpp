// The `vector` theme: dark glass walls with neon edges, between a polished floor and ceiling.
#if defined(MAZEWARS_RENDER_VECTOR_THEME) == defined(HWY_TARGET_TOGGLE)
#ifdef MAZEWARS_RENDER_VECTOR_THEME
#undef MAZEWARS_RENDER_VECTOR_THEME
#else
#define MAZEWARS_RENDER_VECTOR_THEME
#endif

#include "render/kernels/tiles.hpp"

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

class VectorTheme {
public:
    static constexpr int slab_width = 1024;

    /// A neon tube: a nearly white core in a coloured glow.
    struct NeonLine {
        Floats half_width;
        Floats reach;

        HWY_INLINE Floats core(Floats distance) const {
            return saturate(half_width + 0.5F - distance);
        }
        HWY_INLINE Floats glow(Floats distance) const {
            const Floats near = max(1.0F - distance / reach, 0.0F);
            return square(near) * near;
        }
    };

    struct Strip {
        /// Rows nearer the horizon than this are nothing but wall; from `floor_from` on, no line
        /// touches them.
        Floats wall_until;
        Floats floor_from;
        Floats half_height;
        Floats per_halo;
        /// A band of light that zigzags along a near wall: its rise and the reciprocal of its
        /// width, and how much it is dimmed.
        Floats rail;
        Floats per_rail;
        Floats rail_dimming;
        /// The wall with its upright lines, and the colour that its top and bottom edges shed.
        Triples wall;
        Triples halo;
        PipelinedTile wall_ahead;
        /// For even and odd rows. Without it the dark gradients would show steps.
        std::array<Pairs, 2> dither;
        unsigned wall_lights = 0;
        unsigned floor_lights = 0;
        Floats offset;
        Floats depth;
        Floats clarity;
        PipelinedTile sheen_ahead;
        Triples shed;
        Triples reflection;
        Floats per_reflection;
        Floats ray_x;
        Floats ray_y;
        Floats across;
        NeonLine tube;
        Paint core;
        Paint glow;
        Paint spill;
        Floats spill_until;
        Floats per_spill_end;
    };

    struct Band {
        float rise = 0;
        BandEnds ends;
        std::array<Floats, 3> clarity;
        /// For the width of the grid's lines.
        float grid_across = 0;
        float grid_down = 0;
        std::array<Paint, band_rows> floor;
        std::array<Paint, band_rows> ceiling;
        std::array<Paint, band_rows> grid;
    };

    explicit VectorTheme(const FrameSetup& frame)
        : frame_(frame), size_(frame.lens.magnification()),
          grid_origin_(frame.lens.position * grid_lines_per_cell) {
        grid_origin_ -= glm::vec2{std::floor(grid_origin_.x), std::floor(grid_origin_.y)};
    }

    HWY_INLINE void prepare(Strip& strip, int first, const Columns& columns) const {
        const Floats height = columns.half_height;
        const Floats clear = clarity(columns.depth, *frame_.look);
        const Triples colour = columns.colour * neon(columns.depth);
        const Triples core = white_hot(columns.colour, columns.depth);
        const NeonLine tube = tube_for(height);

        // Seams that crowd together would flicker.
        const Floats seams = saturate(columns.face_width * (0.1F / size_) - 0.1F);
        const Floats seam = saturate(tube.half_width * 0.45F + 0.5F - columns.from_seam) * 0.42F +
                            tube.glow(columns.from_seam) * 0.12F;
        const Floats per_halo = 1.0F / (height * 0.13F + 7.0F);
        const Floats corner_halo = 1.0F / (1.0F + square(columns.from_corner * per_halo));
        const Floats rib = ribs(columns, frame_.lens);
        const Floats near = looming(columns);
        const Floats panel = fraction(along_wall(columns, frame_.lens) * 4.0F);
        const Floats face = (0.045F + columns.along_x * 0.035F + columns.shimmer * 0.4F) +
                            corner_halo * 0.17F + tube.glow(columns.from_corner) * glow_strength +
                            seam * seams + near * (0.03F + rib * 0.2F + panel * 0.05F);
        const Triples dark =
            mix(triples(rgb_of(frame_.look->fog)), triples(rgb_of(0x02030c)), clear);

        const Floats per_blur = 1.0F / (height * 0.022F + 2.0F);
        const Floats reflected = 0.07F + corner_halo * 0.07F +
                                 0.42F / (1.0F + square(columns.from_corner * per_blur)) +
                                 seams * 0.1F / (1.0F + square(columns.from_seam * per_blur));

        const OutlineOverlap spill = spill_at(first, columns, frame_);
        const NeonLine spilt = tube_for(spill.half_height);
        const Floats spill_depth = eye_height * frame_.lens.focal / max(spill.half_height, 0.01F);
        const Triples spill_light =
            white_hot(spill.colour, spill_depth) * spilt.core(spill.distance) +
            spill.colour * (neon(spill_depth) * spilt.glow(spill.distance) * glow_strength);
        const Floats spill_until =
            select(spill.distance < spilt.reach,
                   spill.half_height + spilt.half_width + spill.distance, 0.0F);

        const Floats odd = fraction(counting_from(first) * 0.5F);
        const Floats across = across_edge(columns);
        const Floats margin = tube.reach / across + 1.0F;
        strip = {.wall_until = height - margin,
                 .floor_from = max(height + margin, spill_until + 1.0F),
                 .half_height = height,
                 .per_halo = per_halo,
                 .rail = height * (0.06F + abs(panel - 0.5F) * 0.22F),
                 .per_rail = 1.0F / (height * 0.012F + 5.0F),
                 .rail_dimming = 1.0F / (square(near) + 0.002F) - 0.5F,
                 .wall = graded(dark, frame_.grade) + colour * face +
                         core * tube.core(columns.from_corner) + spill_light,
                 .halo = colour * (0.22F + rib * 0.16F),
                 .dither = {rounded_twice(odd * 256.0F), rounded_twice(192.0F - odd * 256.0F)},
                 .wall_lights = columns.wall_lights,
                 .floor_lights = columns.floor_lights,
                 .offset = columns.offset,
                 .depth = columns.depth,
                 .clarity = clear * (0.55F * frame_.grade.keep),
                 .shed = colour * 0.2F,
                 .reflection = colour * reflected,
                 .per_reflection = 1.0F / (height * 1.1F + 4.0F),
                 .ray_x = columns.ray_x,
                 .ray_y = columns.ray_y,
                 .across = across,
                 .tube = tube,
                 .core = to_paint(core),
                 .glow = to_paint(colour * glow_strength),
                 .spill = to_paint(spill_light),
                 .spill_until = spill_until,
                 .per_spill_end = 1.0F / (spill.distance * 2.0F + 1.0F)};
    }

    HWY_INLINE Band band(float rise) const {
        const CameraProjection& lens = frame_.lens;
        Band band;
        band.rise = rise;
        band.ends = band_ends(rise, lens);
        for (int end = 0; end < 3; ++end) {
            band.clarity[end] =
                clarity(band.ends.depth[end], *frame_.look) * (0.6F * frame_.grade.keep);
        }
        const float middle = rise + band_rows / 2.0F;
        const float reach = 1.3F + 0.0055F * middle;
        band.grid_across = reach * grid_lines_per_cell * floor_depth(lens, middle) / lens.focal;
        band.grid_down = reach * grid_lines_per_cell * floor_depth(lens, middle) / middle;

        const Triples fog = triples(rgb_of(frame_.look->fog));
        for (int row = 0; row < band_rows; row += lanes) {
            const Floats here = counting_from(row) + rise;
            const Floats depth = eye_height * lens.focal / here;
            const Floats clear = clarity(depth, *frame_.look);
            // The grid fades out before its lines come close enough to flicker.
            const Floats grid = saturate(here / depth * (0.12F / grid_lines_per_cell) - 0.25F);
            spread_rows(
                to_paint(graded(mix(fog, triples(rgb_of(0x05081a)), square(clear)), frame_.grade)),
                row, band.floor);
            spread_rows(
                to_paint(graded(mix(fog, triples(rgb_of(0x020208)), square(clear)), frame_.grade)),
                row, band.ceiling);
            spread_rows(to_paint(triples(rgb_of(0x4a48c8) * frame_.grade.keep) * (clear * grid)),
                        row, band.grid);
        }
        return band;
    }

    HWY_INLINE void paint(Strip& strip, const Band& band, TileRows rows) const {
        if (all(strip.wall_until > band.rise + band_rows)) {
            Ramp wall = wall_ramp(strip, band);
            HWY_UNROLL(8)
            for (int row = 0; row < band_rows; ++row) {
                const Words pixels = to_pixels(dithered(wall.next(), strip, row));
                rows.put(row, pixels, pixels);
            }
        } else if (all(strip.floor_from < band.rise)) {
            Ground ground = ground_at(strip, band);
            HWY_UNROLL(8)
            for (int row = 0; row < band_rows; ++row) {
                const auto [ceiling, floor] = ground.next(strip, band, row);
                rows.put(row, ceiling, floor);
            }
        } else {
            paint_edge(strip, band, rows);
        }
    }

private:
    static constexpr float grid_lines_per_cell = 2;
    static constexpr float glow_strength = 0.7F;

    struct MirroredPixels {
        Words above;
        Words below;
    };

    HWY_INLINE static Paint dithered(const Paint& paint, const Strip& strip, int row) {
        return paint + Paint{strip.dither[row % 2], strip.dither[row % 2]};
    }

    /// The floor and ceiling of a tile.
    struct Ground {
        Ramp sheen;
        FloorWalk walk;
        /// How far the grid's lines reach from their middles, and 65536 over that.
        Pairs reach;
        Pairs gain;

        HWY_INLINE MirroredPixels next(const Strip& strip, const Band& band, int row) {
            const Pairs near = subtract_clamped(reach, distance_from_zero(walk.next())) * gain;
            const Words lines = as_words(scale(near, near));
            const Pairs line = add_clamped(as_pairs(lines), pair_of(lines >> 16, lines));
            const Paint light = dithered(sheen.next(), strip, row);
            const Paint dimmer{light.blue_red >> 1, light.green_alpha >> 1};
            return {to_pixels(band.ceiling[row] + dimmer),
                    to_pixels(band.floor[row] + light + band.grid[row] * line)};
        }
    };

    HWY_INLINE NeonLine tube_for(Floats half_height) const {
        const Floats half_width = 0.4F + half_height * (2.7F * size_) / (half_height + 520 * size_);
        return {half_width, half_width * 6.0F + 1.0F};
    }

    /// Lines carry farther through the fog than surfaces do.
    HWY_INLINE Floats neon(Floats depth) const {
        const Floats clear = clarity(depth, *frame_.look);
        return clear * (2.0F - clear) * frame_.grade.keep;
    }

    HWY_INLINE Triples white_hot(const Triples& colour, Floats depth) const {
        return (colour * 0.45F + square(clarity(depth, *frame_.look)) * 0.6F) * neon(depth);
    }

    HWY_INLINE static Floats halo_at(const Strip& strip, float rise) {
        return 1.0F / (1.0F + square((rise - strip.half_height) * strip.per_halo));
    }

    HWY_INLINE Paint wall_at(const Strip& strip, float rise) const {
        // The edge and the rail share one division.
        const Floats falloff =
            min(1.0F + square((rise - strip.half_height) * strip.per_halo),
                strip.rail_dimming + square((rise - strip.rail) * strip.per_rail));
        Triples colour = strip.wall + strip.halo * (1.0F / falloff);
        if (strip.wall_lights != 0) {
            colour =
                colour + wall_light(frame_, strip.wall_lights, strip.offset, rise, strip.depth) *
                             strip.clarity;
        }
        return to_paint(colour);
    }

    HWY_INLINE Ramp wall_ramp(Strip& strip, const Band& band) const {
        if (strip.wall_ahead.rise != band.rise) {
            strip.wall_ahead = {band.rise, wall_at(strip, band.rise),
                                wall_at(strip, band.ends.rise[1])};
        }
        return strip.wall_ahead.advance(wall_at(strip, band.ends.rise[2])).ramp();
    }

    HWY_INLINE Paint sheen_at(const Strip& strip, const Band& band, int end) const {
        const float rise = band.ends.rise[end];
        const Floats mirrored = saturate(1.0F - (rise - strip.half_height) * strip.per_reflection);
        Triples colour = strip.reflection * square(mirrored) + strip.shed * halo_at(strip, rise);
        if (strip.floor_lights != 0) {
            colour = colour + floor_light(frame_, strip.floor_lights, strip.offset,
                                          band.ends.depth[end], strip.depth) *
                                  band.clarity[end];
        }
        return to_paint(colour);
    }

    HWY_INLINE Ground ground_at(Strip& strip, const Band& band) const {
        const glm::vec2 across = frame_.lens.right * band.grid_across;
        const Floats reach_x =
            min(sqrt(square(strip.ray_x * band.grid_down) + (across.x * across.x + 1e-7F)), 0.5F);
        const Floats reach_y =
            min(sqrt(square(strip.ray_y * band.grid_down) + (across.y * across.y + 1e-7F)), 0.5F);
        if (strip.sheen_ahead.rise != band.rise) {
            strip.sheen_ahead = {band.rise, sheen_at(strip, band, 0), sheen_at(strip, band, 1)};
        }
        return {strip.sheen_ahead.advance(sheen_at(strip, band, 2)).ramp(),
                FloorWalk::along(strip.ray_x, strip.ray_y, grid_origin_,
                                 band.ends.depth[0] * grid_lines_per_cell,
                                 band.ends.depth[1] * grid_lines_per_cell),
                rounded_pair(reach_x * 65000.0F, reach_y * 65000.0F),
                rounded_pair(1.0F / reach_x - 0.5F, 1.0F / reach_y - 0.5F)};
    }

    HWY_NOINLINE void paint_edge(Strip& strip, const Band& band, TileRows rows) const {
        Ramp wall = wall_ramp(strip, band);
        Ground ground = ground_at(strip, band);
        const Floats per_reach = 1.0F / strip.tube.reach;
        const bool spills = any(strip.spill_until > band.rise);
        for (int row = 0; row < band_rows; ++row) {
            const float rise = band.rise + static_cast<float>(row);
            const Floats distance = abs(rise - strip.half_height) * strip.across;
            const Pairs near = to_share(max(1.0F - distance * per_reach, 0.0F));
            const Words line = to_pixels(strip.glow * scale(scale(near, near), near) +
                                         strip.core * to_share(strip.tube.core(distance)));
            MirroredPixels beyond = ground.next(strip, band, row);
            if (spills) {
                const Words spill =
                    to_pixels(strip.spill *
                              to_share(saturate((strip.spill_until - rise) * strip.per_spill_end)));
                beyond = {add_bytes(beyond.above, spill), add_bytes(beyond.below, spill)};
            }
            const Mask on_wall = strip.half_height > rise;
            const Words face = to_pixels(dithered(wall.next(), strip, row));
            rows.put(row, add_bytes(select(on_wall, face, beyond.above), line),
                     add_bytes(select(on_wall, face, beyond.below), line));
        }
    }

    const FrameSetup& frame_;
    float size_;
    glm::vec2 grid_origin_;
};

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
