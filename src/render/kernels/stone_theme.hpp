// The `stone` theme: lamplit masonry in a cold mist. A pixel is its texel's brightness times the
// light that falls there, plus the fog.
#if defined(MAZEWARS_RENDER_STONE_THEME) == defined(HWY_TARGET_TOGGLE)
#ifdef MAZEWARS_RENDER_STONE_THEME
#undef MAZEWARS_RENDER_STONE_THEME
#else
#define MAZEWARS_RENDER_STONE_THEME
#endif

#include "render/kernels/tiles.hpp"
#include "render/masonry.hpp"

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

class StoneTheme {
public:
    static constexpr int slab_width = 1024;

    struct Strip {
        Floats half_height;
        Floats across;
        /// How many texels there are from the eye to the wall's edge, and to a row.
        Floats steps;
        Floats steps_per_row;
        /// The band that these are ready for: the byte of `runs` at which each column's part
        /// begins, and its place within that texel.
        float sought = -1;
        std::array<std::uint32_t, lanes> run_offsets;
        Words run_start;
        Words run_step;
        Words fog;
        Paint lamplight;
        unsigned wall_lights = 0;
        unsigned floor_lights = 0;
        PipelinedTile wall_ahead;
        PipelinedTile ground_ahead;
        Triples albedo;
        Floats offset;
        Floats depth;
        /// The ground is seen at such a slant that its texels are two or more columns wide, so each
        /// two columns share one ray to it.
        Floats ray_x;
        Floats ray_y;
        Floats per_shadow;
        /// Each column's own line of texels, blended from the two nearest in the texture.
        alignas(64) std::array<std::uint8_t, std::size_t{lanes} * Masonry::run_bytes> runs;
    };

    struct Band {
        float rise = 0;
        BandEnds ends;
        std::array<Floats, 3> clarity;
        /// Of the level of the ground texture: its side, and the log of its bytes to a row.
        Pairs side;
        int row_shift = 0;
        const std::uint8_t* texels = nullptr;
        std::array<Words, band_rows> fog;
    };

    explicit StoneTheme(const FrameSetup& frame)
        : frame_(frame), masonry_(masonry()), origin_(frame.lens.position / pattern) {
        origin_ -= glm::vec2{std::floor(origin_.x), std::floor(origin_.y)};
    }

    HWY_INLINE void prepare(Strip& strip, int first, const Columns& columns) const {
        const Floats height = columns.half_height;
        const Floats clear = clarity(columns.depth, *frame_.look);
        // A dark line at each corner parts two faces whose courses would run together.
        const Floats corner =
            1.0F / (1.0F + square(columns.from_corner / (height * 0.022F + 1.0F)));
        const Floats shade = (0.76F + columns.along_x * 0.24F) * (1.0F - corner * 0.5F);
        strip.half_height = height;
        strip.across = across_edge(columns);
        strip.steps = power_of_two_in(
            min(max(height * longest_step, Masonry::least_steps), Masonry::most_steps));
        strip.steps_per_row = min(strip.steps / height, longest_step);
        strip.albedo = columns.colour * (clear * shade * (frame_.grade.keep * white));
        strip.lamplight = to_light(strip.albedo * triples(lamp));
        strip.fog = fog_for(clear, columns.shimmer * 0.3F);
        strip.wall_lights = columns.wall_lights;
        strip.floor_lights = columns.floor_lights;
        strip.sought = strip.wall_ahead.rise = strip.ground_ahead.rise = -1;
        strip.run_step = rounded(strip.steps_per_row * 256.0F);
        strip.offset = columns.offset;
        strip.depth = columns.depth;
        const CameraProjection& lens = frame_.lens;
        const Floats pair_middle =
            floor(counting_from(first) * 0.5F) * 2.0F + (lens.offset_of_column(0) + 0.5F);
        strip.ray_x = lens.forward.x + pair_middle * (lens.right.x / lens.focal);
        strip.ray_y = lens.forward.y + pair_middle * (lens.right.y / lens.focal);
        strip.per_shadow = 1.0F / (height * 0.3F + 8.0F);
        fetch_runs(strip, columns);
    }

    HWY_INLINE Band band(float rise) const {
        const CameraProjection& lens = frame_.lens;
        Band band;
        band.rise = rise;
        band.ends = band_ends(rise, lens);
        for (int end = 0; end < 3; ++end) {
            band.clarity[end] =
                clarity(band.ends.depth[end], *frame_.look) * (frame_.grade.keep * white);
        }
        // A pixel of floor is longer than it is wide; the level suits a size between the two.
        const float middle = rise + band_rows / 2.0F;
        const float cells_per_pixel =
            floor_depth(lens, middle) / std::sqrt(middle * std::sqrt(middle * lens.focal));
        const float texels_per_pixel = cells_per_pixel * (1.6F * Masonry::side / pattern);
        const int level = std::clamp(std::ilogb(texels_per_pixel), 0, Masonry::ground_levels - 1);
        band.side = twice(Masonry::side >> level);
        band.row_shift = std::countr_zero<unsigned>(2 * Masonry::side) - level;
        band.texels = masonry_.ground[level].data();
        for (int row = 0; row < band_rows; row += lanes) {
            const Floats depth = eye_height * lens.focal / (counting_from(row) + rise);
            spread_rows(fog_for(clarity(depth, *frame_.look), 0.0F), row, band.fog);
        }
        return band;
    }

    HWY_INLINE void paint(Strip& strip, const Band& band, TileRows rows) const {
        // An edge is blended over `1 / across` rows.
        const Floats above_edge = (band.rise - strip.half_height) * strip.across;
        if (all(above_edge + strip.across * (band_rows - 1) < -0.51F)) {
            paint_wall(strip, band, rows);
        } else if (all(above_edge > 0.51F)) {
            paint_ground(strip, band, rows);
        } else {
            paint_edge(strip, band, rows);
        }
    }

private:
    static constexpr float pattern = Masonry::cells;
    /// The light that shows a texel as it is, and the most that there can be.
    static constexpr float white = 256;
    static constexpr float brightest = 4 * white;
    /// In texels to a row: the most that `sample_run` allows.
    static constexpr float longest_step = 0.85F;
    static constexpr float shot_strength = 3.2F;
    static constexpr Rgb lamp{1.32F, 1.14F, 0.92F};
    static constexpr Rgb ground_lamp{1.3F, 1.06F, 0.76F};

    /// The texels of a tile, two rows to a word: above, below, above, below.
    using Texels = std::array<Words, band_rows / 2>;

    HWY_INLINE void fetch_runs(Strip& strip, const Columns& columns) const {
        const Floats width = power_of_two_in(
            min(max(pixels_along_cell(columns) * (1.2F * pattern), Masonry::least_columns),
                Masonry::side));
        const Floats place =
            fraction(along_wall(columns, frame_.lens) * (1 / pattern)) * width - 0.5F;
        const Floats left = floor(place);
        const Floats level = width * Masonry::column_bytes + strip.steps * 3.0F;
        const Floats last_row = static_cast<float>(frame_.lens.horizon());
        std::array<std::array<std::uint32_t, lanes>, 4> runs;
        auto& [lefts, rights, shares, lengths] = runs;
        store(rounded(level + select(left < 0.0F, width - 1.0F, left) * Masonry::column_bytes),
              lefts.data());
        store(
            rounded(level + select(left + 1.0F < width, left + 1.0F, 0.0F) * Masonry::column_bytes),
            rights.data());
        store(as_words(to_256ths(place - left)), shares.data());
        store(rounded(min(strip.steps_per_row * last_row, strip.steps) * 2.0F + 20.0F),
              lengths.data());
        const std::uint8_t* wall = masonry_.wall.data();
        // Asking for every run before reading any lets their cache misses overlap.
        for (int lane = 0; lane < lanes; ++lane) {
            for (std::uint32_t byte = 0; byte < lengths[lane]; byte += 64) {
                hwy::Prefetch(wall + lefts[lane] + byte);
                hwy::Prefetch(wall + rights[lane] + byte);
            }
        }

        for (int lane = 0; lane < lanes; ++lane) {
            std::uint8_t* run = &strip.runs[lane * Masonry::run_bytes];
            const Pairs share = as_pairs(shares[lane]);
            const std::uint8_t* from = wall + lefts[lane];
            const std::uint8_t* to = wall + rights[lane];
            for (std::uint32_t byte = 0, end = lengths[lane]; byte < end; byte += sizeof(Words)) {
                store(flip_signs(mix_bytes(load(from + byte), load(to + byte), share)), run + byte);
            }
        }
    }

    HWY_INLINE Words fog_for(Floats clear, Floats glint) const {
        const Triples colour = triples(rgb_of(frame_.look->fog)) * (1.0F - clear * 0.8F) + glint;
        return to_pixels(graded(colour, frame_.grade));
    }

    /// It has no alpha: the fog brings that.
    HWY_INLINE static Paint to_light(const Triples& light) {
        return {rounded_pair(min(light.z, brightest), min(light.x, brightest)),
                as_pairs(rounded(min(light.y, brightest)))};
    }

    /// The light on a row of a tile. Halving is cheaper than stepping, which needs finer units.
    template <int Row, int Rows = band_rows>
    HWY_INLINE static Pairs on_row(Pairs from, Pairs to) {
        if constexpr (Row == 0) {
            return from;
        } else if constexpr (Row < Rows / 2) {
            return on_row<Row, Rows / 2>(from, average(from, to));
        } else {
            return on_row<Row - Rows / 2, Rows / 2>(average(from, to), to);
        }
    }
    template <int Row>
    HWY_INLINE static Paint on_row(const Paint& from, const Paint& to) {
        return {on_row<Row>(from.blue_red, to.blue_red),
                on_row<Row>(from.green_alpha, to.green_alpha)};
    }

    HWY_INLINE static Words lit(Pairs texels, const Paint& light, Words fog) {
        const Paint shown = light * texels;
        return add_bytes(clamped_bytes(shown.blue_red, shown.green_alpha), fog);
    }

    /// Writes the rows from `Row` outwards. `Even` says that `from` and `to` are the same.
    template <bool Even, int Row = 0>
    HWY_INLINE static void put_wall(TileRows rows, const Texels& texels, Words fog,
                                    const Paint& from, const Paint& to) {
        constexpr int byte = Row % 2 * 2;
        const Paint light = on_row<Even ? 0 : Row>(from, to);
        rows.put(Row, lit(spread_byte<byte>(texels[Row / 2]), light, fog),
                 lit(spread_byte<byte + 1>(texels[Row / 2]), light, fog));
        if constexpr (Row + 1 < band_rows) {
            put_wall<Even, Row + 1>(rows, texels, fog, from, to);
        }
    }

    template <int Row = 0, std::size_t Count>
    HWY_INLINE static void put_ground(TileRows rows, const std::array<Words, Count>& texels,
                                      const Band& band, const Paint& from, const Paint& to) {
        const Paint light = on_row<Row>(from, to);
        const Words twin = texels[Row * Count / band_rows];
        rows.put(Row, lit(spread_shared_byte<0, Row % 2>(twin), light, band.fog[Row]),
                 lit(spread_shared_byte<1, Row % 2>(twin), light, band.fog[Row]));
        if constexpr (Row + 1 < band_rows) {
            put_ground<Row + 1>(rows, texels, band, from, to);
        }
    }

    HWY_INLINE static void seek(Strip& strip, float rise) {
        const Floats place = min(rise * strip.steps_per_row, strip.steps) * 256.0F;
        const Words start = rounded(place) + rounded(counting_from(0) * (128 * Masonry::run_bytes));
        store(start >> 8 << 1, strip.run_offsets.data());
        strip.run_start = start & 0xff;
        strip.sought = rise;
    }

    HWY_INLINE Paint wall_light_at(const Strip& strip, float rise) const {
        const Triples shots =
            wall_light(frame_, strip.wall_lights, strip.offset, rise, strip.depth);
        return to_light(strip.albedo * (triples(lamp) + shots * shot_strength));
    }

    HWY_INLINE void paint_wall(Strip& strip, const Band& band, TileRows rows) const {
        if (strip.sought != band.rise) {
            seek(strip, band.rise);
        }
        const Texels texels = sample_run(strip.runs.data(), strip.run_offsets.data(),
                                         strip.run_start, strip.run_step);
        seek(strip, band.ends.rise[1]);
        const Words fog = strip.fog;
        if (strip.wall_lights == 0) {
            const Paint light = strip.lamplight;
            put_wall<true>(rows, texels, fog, light, light);
            return;
        }
        if (strip.wall_ahead.rise != band.rise) {
            strip.wall_ahead = {band.rise, wall_light_at(strip, band.rise),
                                wall_light_at(strip, band.ends.rise[1])};
        }
        const PipelinedTile light =
            strip.wall_ahead.advance(wall_light_at(strip, band.ends.rise[2]));
        put_wall<false>(rows, texels, fog, light.from, light.to);
    }

    HWY_INLINE Paint ground_light_at(const Strip& strip, const Band& band, int end) const {
        const Floats near_wall =
            saturate(1.0F - (band.ends.rise[end] - strip.half_height) * strip.per_shadow);
        Triples light = triples(ground_lamp) * (1.0F - square(near_wall) * 0.5F);
        if (strip.floor_lights != 0) {
            light = light + floor_light(frame_, strip.floor_lights, strip.offset,
                                        band.ends.depth[end], strip.depth) *
                                shot_strength;
        }
        return to_light(light * band.clarity[end]);
    }

    /// The byte at which the texel at a place in the pattern begins.
    HWY_INLINE static Words ground_offset(Pairs place, const Band& band) {
        const Pairs texel = scale(place, band.side);
        const Words y = as_words(texel) >> 16;
        return as_words(texel * as_pairs(16)) | (y & 0xfff8) << band.row_shift | ((y + y) & 14);
    }

    HWY_INLINE void paint_ground(Strip& strip, const Band& band, TileRows rows) const {
        FloorWalk walk =
            FloorWalk::along(strip.ray_x, strip.ray_y, origin_, band.ends.depth[0] / pattern,
                             band.ends.depth[1] / pattern);
        if (strip.ground_ahead.rise != band.rise) {
            strip.ground_ahead = {band.rise, ground_light_at(strip, band, 0),
                                  ground_light_at(strip, band, 1)};
        }
        const PipelinedTile light = strip.ground_ahead.advance(ground_light_at(strip, band, 2));
        // Two lanes with one ray fetch a row each, which halves the gathers.
        constexpr int sharing = std::min(lanes, 2);
        const Mask odd = fraction(counting_from(0) * 0.5F) > 0.0F;
        walk = {walk.place + as_pairs(select(odd, as_words(walk.step), Words(0))),
                walk.step * twice(sharing)};
        std::array<Words, band_rows / sharing> twins;
        HWY_UNROLL(8)
        for (Words& twin : twins) {
            twin = gather(band.texels, ground_offset(walk.next(), band));
        }
        // The walk now stands in the strip's next tile: ask for texels from its middle.
        std::array<std::uint32_t, lanes> soon;
        store(ground_offset(walk.place + walk.step * twice(band_rows / sharing / 2), band),
              soon.data());
        for (int lane = 0; lane < lanes; lane += 3) {
            hwy::Prefetch(band.texels + soon[lane]);
        }
        put_ground(rows, twins, band, light.from, light.to);
    }

    HWY_NOINLINE void paint_edge(Strip& strip, const Band& band, TileRows rows) const {
        constexpr int half = band_rows * lanes;
        std::array<Pixel, 2 * half> wall;
        std::array<Pixel, 2 * half> ground;
        paint_wall(strip, band, {&wall[half - lanes], &wall[half], lanes});
        paint_ground(strip, band, {&ground[half - lanes], &ground[half], lanes});
        for (int row = 0; row < band_rows; ++row) {
            const float rise = band.rise + static_cast<float>(row);
            const Pairs share =
                to_256ths(saturate((rise - strip.half_height) * strip.across + 0.5F));
            const int above = half - (row + 1) * lanes;
            const int below = half + row * lanes;
            rows.put(row, mix_bytes(load(&wall[above]), load(&ground[above]), share),
                     mix_bytes(load(&wall[below]), load(&ground[below]), share));
        }
    }

    const FrameSetup& frame_;
    const Masonry& masonry_;
    glm::vec2 origin_;
};

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
