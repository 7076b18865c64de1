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

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

class StoneTheme {
public:
    struct Strip {
        Floats half_height;
        /// The byte at which this column's level of the wall begins, and its steps.
        Words run;
        Floats steps;
        Floats steps_per_row;
        /// The next texture column's share in 256ths, where a texel is wider than a pixel.
        Pairs next_share;
        bool magnified = false;
        unsigned lights = 0;
        Paint light;
        Words fog;
        Triples lamplight;
        Triples albedo;
        Floats offset;
        Floats depth;
        Floats ray_x;
        Floats ray_y;
        Floats across;
        Floats per_shadow;
    };

    struct Band {
        float rise = 0;
        /// At its two ends.
        std::array<float, 2> depth{};
        std::array<Floats, 2> clarity;
        int level = 0;
        const std::uint8_t* texels = nullptr;
        std::array<Words, band_rows> fog;
    };

    explicit StoneTheme(const Frame& frame)
        : frame_(frame), origin_(frame.lens.position / pattern) {
        origin_ -= glm::vec2{std::floor(origin_.x), std::floor(origin_.y)};
    }

    HWY_INLINE Strip strip(int /*first*/, const Columns& columns) const {
        const Lens& lens = frame_.lens;
        const Floats height = columns.half_height;
        const Floats steps =
            power_of_two_in(min(max(height, Masonry::least_steps), Masonry::most_steps));

        // A pixel covers depth / (focal * cosine of the slant) cells of wall.
        const Floats facing = abs(select(columns.along_x > 0.5F, columns.ray_y, columns.ray_x));
        const Floats pixels = facing * height * (2 * pattern);
        const Floats width =
            power_of_two_in(min(max(pixels * 1.2F, Masonry::least_columns), Masonry::side));
        const Mask magnified = pixels > 1.4F * Masonry::side;
        const Floats along = along_wall(columns, lens) * (1 / pattern) -
                             select(magnified, 0.5F / Masonry::side, 0.0F);
        const Floats place = min(fraction(along), 0.99999F) * width;

        const Floats clear = clarity(columns.depth, *frame_.look);
        const Triples albedo = columns.colour * (clear * (frame_.grade.keep / headroom));
        const Triples lamplight =
            albedo * triples(lamp) * (0.84F + columns.along_x * 0.16F + columns.shimmer * 0.9F);
        return {.half_height = height,
                .run = to_words((width + floor(place)) * Masonry::column_bytes + steps * 3.0F),
                .steps = steps,
                .steps_per_row = min(steps / height, 1.0F),
                .next_share = to_256ths(select(magnified, fraction(place), 0.0F)),
                .magnified = any(magnified),
                .lights = columns.lights,
                .light = to_paint(lamplight),
                .fog = fog_for(clear),
                .lamplight = lamplight,
                .albedo = albedo * shot_strength,
                .offset = columns.offset,
                .depth = columns.depth,
                .ray_x = columns.ray_x,
                .ray_y = columns.ray_y,
                .across = across_edge(columns),
                .per_shadow = 1.0F / (height * 0.3F + 8.0F)};
    }

    HWY_INLINE Band band(float rise) const {
        const Lens& lens = frame_.lens;
        Band band;
        band.rise = rise;
        for (const int end : {0, 1}) {
            band.depth[end] = std::min<float>(
                floor_depth(lens, rise + static_cast<float>(end * band_rows)), ray_range);
            band.clarity[end] =
                clarity(band.depth[end], *frame_.look) * (frame_.grade.keep / headroom);
        }
        // A pixel of floor is longer than it is wide; the level suits a size between the two.
        const float middle = rise + band_rows / 2.0F;
        const float cells_per_pixel =
            floor_depth(lens, middle) / std::sqrt(middle * std::sqrt(middle * lens.focal));
        band.level = std::clamp(std::ilogb(cells_per_pixel * (1.3F * Masonry::side / pattern)), 0,
                                Masonry::ground_levels - 1);
        band.texels = frame_.masonry->ground[band.level].data();
        for (int row = 0; row < band_rows; ++row) {
            band.fog[row] =
                fog_for(clarity(floor_depth(lens, rise + static_cast<float>(row)), *frame_.look));
        }
        return band;
    }

    HWY_INLINE void paint(const Strip& strip, const Band& band, TileRows rows) const {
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
    /// Light is kept at this fraction of itself, so that it can be brighter than white.
    static constexpr float headroom = 4;
    static constexpr float shot_strength = 4.5F;
    static constexpr Rgb lamp{1.75F, 1.5F, 1.2F};
    static constexpr Rgb ground_albedo{0.8F, 0.74F, 0.66F};

    HWY_INLINE Words fog_for(Floats clear) const {
        return to_pixels(
            graded(triples(rgb_of(frame_.look->fog)) * (1.0F - clear * 0.72F), frame_.grade));
    }

    HWY_INLINE static Words lit(const Paint& light, Pairs texel, Words fog) {
        const Paint quarter = light * texel;
        const Words half = to_pixels(quarter + quarter);
        return add_bytes(half, add_bytes(half, fog));
    }

    HWY_INLINE Paint wall_light(const Strip& strip, float rise) const {
        return to_paint(strip.lamplight + strip.albedo * shot_light(frame_, strip.lights,
                                                                    strip.offset, rise,
                                                                    strip.depth));
    }

    HWY_INLINE void paint_wall(const Strip& strip, const Band& band, TileRows rows) const {
        const std::uint8_t* texels = frame_.masonry->wall.data();
        const Words place = to_words(min(band.rise * strip.steps_per_row, strip.steps) * 256.0F);
        const Words offset = strip.run + (place >> 8 << 1);
        const Words step = to_words(strip.steps_per_row * 256.0F + 0.5F);
        std::array<Words, 4> samples = sample_run(texels, offset, place & 0xff, step);
        if (strip.magnified) {
            const std::array<Words, 4> next =
                sample_run(texels + Masonry::column_bytes, offset, place & 0xff, step);
            HWY_UNROLL(4)
            for (std::size_t index = 0; index < samples.size(); ++index) {
                samples[index] = mix_bytes(samples[index], next[index], strip.next_share);
            }
        }
        Ramp light = strip.lights == 0 ? Ramp::between(strip.light, strip.light)
                                       : Ramp::between(wall_light(strip, band.rise),
                                                       wall_light(strip, band.rise + band_rows));
        HWY_UNROLL(4)
        for (int row = 0; row < band_rows; row += 2) {
            const Words four = samples[row / 2];
            const Paint first = light.next();
            rows.put(row, lit(first, spread_byte<0>(four), strip.fog),
                     lit(first, spread_byte<1>(four), strip.fog));
            const Paint second = light.next();
            rows.put(row + 1, lit(second, spread_byte<2>(four), strip.fog),
                     lit(second, spread_byte<3>(four), strip.fog));
        }
    }

    HWY_INLINE Paint ground_light(const Strip& strip, const Band& band, int end) const {
        const float rise = band.rise + static_cast<float>(end * band_rows);
        const Floats near_wall = saturate(1.0F - (rise - strip.half_height) * strip.per_shadow);
        Triples light = triples(lamp * ground_albedo) * (1.0F - square(near_wall) * 0.5F);
        if (strip.lights != 0) {
            light = light + shot_light(frame_, strip.lights, strip.offset, rise, band.depth[end]) *
                                (shot_strength * ground_albedo.g);
        }
        return to_paint(light * band.clarity[end]);
    }

    HWY_INLINE void paint_ground(const Strip& strip, const Band& band, TileRows rows) const {
        Ramp light = Ramp::between(ground_light(strip, band, 0), ground_light(strip, band, 1));
        FloorWalk walk = FloorWalk::along(strip.ray_x, strip.ray_y, origin_,
                                          band.depth[0] / pattern, band.depth[1] / pattern);
        const int side_bits = std::countr_zero<unsigned>(Masonry::side) - band.level;
        for (int row = 0; row < band_rows; ++row) {
            const Words texel = as_words(walk.next() >> (16 - side_bits));
            const Words twins =
                gather(band.texels, ((texel & 0xffff) | texel >> 16 << side_bits) << 1);
            const Paint here = light.next();
            rows.put(row, lit(here, spread_byte<0>(twins), band.fog[row]),
                     lit(here, spread_byte<1>(twins), band.fog[row]));
        }
    }

    HWY_NOINLINE void paint_edge(const Strip& strip, const Band& band, TileRows rows) const {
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

    const Frame& frame_;
    glm::vec2 origin_;
};

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
