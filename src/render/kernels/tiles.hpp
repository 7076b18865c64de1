// How the maze is painted, whatever the theme.
//
// The picture is cut into strips one vector wide and bands eight rows high, counted outwards from
// the horizon. The eye is at half height, so a band above the horizon has the same geometry as its
// twin below, and a tile is both. A theme works out what it can once for each strip and each band,
// shades in floats only at a tile's two ends, and steps between them in integers.
//
// A theme may take a short cut when all of a tile's lanes allow it, but the short cut must give
// what the long way would: the picture must not depend on how many lanes there are.
#if defined(MAZEWARS_RENDER_TILES) == defined(HWY_TARGET_TOGGLE)
#ifdef MAZEWARS_RENDER_TILES
#undef MAZEWARS_RENDER_TILES
#else
#define MAZEWARS_RENDER_TILES
#endif

#include "render/kernels/paint.hpp"

#include <new>

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

inline constexpr int band_shift = 3;
inline constexpr int band_rows = 1 << band_shift;

/// No line or its glow reaches farther from its middle, in pixels of a picture of 1080 rows.
inline constexpr float line_range = 24;

/// What a strip's columns see. Lengths are in pixels unless they are depths.
struct Columns {
    Floats offset;
    Floats half_height;
    Floats depth;
    /// How the half height changes from one column to the next.
    Floats growth;
    /// 1 where the wall runs along x, else 0.
    Floats along_x;
    Triples colour;
    Floats from_corner;
    Floats from_seam;
    Floats face_width;
    /// From 0 to 1 on a disguise that has been held too long, else 0.
    Floats shimmer;
    /// The step across the map for each cell of depth.
    Floats ray_x;
    Floats ray_y;
    /// A bit for each of the frame's lights that may reach the wall here, or the floor before it.
    unsigned wall_lights = 0;
    unsigned floor_lights = 0;
};

/// The nearer corner whose line spills over these columns, if there is one.
struct OutlineOverlap {
    Floats distance;
    Floats half_height;
    Triples colour;
};

/// The share of a wall or floor that shows through the fog: none where rays stop.
HWY_INLINE Floats clarity(Floats depth, const Look& look) {
    return max(1.0F - square(depth * (1 / view_range)), 0.0F) /
           (1.0F + square(depth * (1 / look.fog_depth)));
}

/// Turns a distance above or below a wall's sloping edge into one straight across it.
HWY_INLINE Floats across_edge(const Columns& columns) {
    return 1.0F / sqrt(1.0F + square(columns.growth));
}

/// The depth of the floor or ceiling at `rise` rows from the horizon.
HWY_INLINE float floor_depth(const CameraProjection& lens, float rise) {
    return eye_height * lens.focal / rise;
}

HWY_INLINE void take_face(Columns& columns, Mask mask, const WallFace& face, const Look& look) {
    constexpr float nowhere = 1e6F;
    const Floats left = abs(columns.offset - face.left.offset);
    const Floats right = abs(columns.offset - face.right.offset);
    const Floats corner =
        min(face.left.corner ? left : nowhere, face.right.corner ? right : nowhere);
    const Floats seam = min(face.left.corner ? nowhere : left, face.right.corner ? nowhere : right);
    columns.half_height =
        select(mask, face.half_height + columns.offset * face.growth, columns.half_height);
    columns.growth = select(mask, face.growth, columns.growth);
    columns.along_x = select(mask, face.along_x ? 1.0F : 0.0F, columns.along_x);
    columns.colour = select(mask, triples(rgb_of(look.walls[face.colour])), columns.colour);
    columns.from_corner = select(mask, corner, columns.from_corner);
    columns.from_seam = select(mask, seam, columns.from_seam);
    columns.face_width =
        select(mask, std::abs(face.right.offset - face.left.offset), columns.face_width);
    columns.shimmer = select(mask, face.shimmering ? 1.0F : 0.0F, columns.shimmer);
}

/// Where the wall is met, in cells along it.
HWY_INLINE Floats along_wall(const Columns& columns, const CameraProjection& lens) {
    return select(columns.along_x > 0.5F, lens.position.x + columns.ray_x * columns.depth,
                  lens.position.y + columns.ray_y * columns.depth);
}

/// How many columns a cell of wall would take at its present slant.
HWY_INLINE Floats pixels_along_cell(const Columns& columns) {
    return abs(select(columns.along_x > 0.5F, columns.ray_y, columns.ray_x)) * columns.half_height *
           (1 / eye_height);
}

/// Fine upright lines, from 0 to 1, for themes whose walls have no texture.
HWY_INLINE Floats ribs(const Columns& columns, const CameraProjection& lens) {
    constexpr float ribs_per_cell = 8;
    const Floats pixels = pixels_along_cell(columns) * (1 / ribs_per_cell);
    const Floats from_rib = 0.5F - abs(fraction(along_wall(columns, lens) * ribs_per_cell) - 0.5F);
    return saturate(1.3F - from_rib * pixels / (1.0F + pixels * 0.012F)) *
           saturate(pixels * 0.04F - 0.2F);
}

/// Rises to 1 before a wall's edges leave the picture, when its face must show movement along it.
HWY_INLINE Floats looming(const Columns& columns) {
    return saturate(1.4F - columns.depth * 0.6F);
}

HWY_INLINE void find_lights(Columns& columns, const FrameSetup& frame) {
    constexpr float reach = light_range * light_range + 0.01F;
    const Floats slope = columns.offset * (1 / frame.lens.focal);
    const Floats per_length = 1.0F / (1.0F + square(slope));
    for (std::size_t index = 0; index < frame.lights.size(); ++index) {
        const Light& light = frame.lights[index];
        const Floats wall =
            square(slope * columns.depth - light.aside) + square(columns.depth - light.depth);
        const Floats passing =
            min(max((slope * light.aside + light.depth) * per_length, 0.0F), columns.depth);
        const Floats floor = square(slope * passing - light.aside) + square(passing - light.depth);
        columns.wall_lights |= any(wall < reach) ? 1U << index : 0;
        columns.floor_lights |= any(floor < reach - eye_height * eye_height) ? 1U << index : 0;
    }
}

/// `face` is the one that the first column sees.
HWY_INLINE Columns columns_at(int first, const WallFace* face, const FrameSetup& frame) {
    constexpr float least_half_height = 0.01F;
    const CameraProjection& lens = frame.lens;
    const Floats column = counting_from(first);
    Columns columns{};
    columns.offset = column + lens.offset_of_column(0);
    for (;; ++face) {
        take_face(columns, column > static_cast<float>(face->columns.first - 1), *face,
                  *frame.look);
        if (face->columns.end >= first + lanes) {
            break;
        }
    }
    columns.half_height = max(columns.half_height, least_half_height);
    columns.depth = eye_height * lens.focal / columns.half_height;
    columns.ray_x = lens.forward.x + columns.offset * (lens.right.x / lens.focal);
    columns.ray_y = lens.forward.y + columns.offset * (lens.right.y / lens.focal);
    if (any(columns.shimmer > 0.0F)) {
        const Floats along = along_wall(columns, lens);
        columns.shimmer = columns.shimmer * wave(along * 2.0F - frame.seconds) *
                          wave(along * 5.0F + frame.seconds * 1.5F);
    }
    find_lights(columns, frame);
    return columns;
}

HWY_INLINE OutlineOverlap spill_at(int first, const Columns& columns, const FrameSetup& frame) {
    const float range = line_range * std::max(frame.lens.magnification(), 0.5F);
    const float leftmost = frame.lens.offset_of_column(first) - range;
    const float rightmost = frame.lens.offset_of_column(first + lanes) + range;
    OutlineOverlap spill{range, 0.0F, triples({})};
    Floats best = 0.0F;
    for (const Outline& outline : frame.outlines) {
        if (outline.offset < leftmost || outline.offset > rightmost) {
            continue;
        }
        const Floats distance = (columns.offset - outline.offset) * outline.side;
        const Floats claim = outline.half_height / (1.0F + square(distance));
        const Mask takes = both(both(distance > 0.0F, distance < range),
                                both(columns.half_height<outline.half_height, claim> best));
        best = select(takes, claim, best);
        spill = {select(takes, distance, spill.distance),
                 select(takes, outline.half_height, spill.half_height),
                 select(takes, triples(rgb_of(frame.look->walls[outline.colour])), spill.colour)};
    }
    return spill;
}

/// The light of shots and bursts on a point that is `height` above or below the eye.
HWY_INLINE Triples shot_light(const FrameSetup& frame, unsigned lights, Floats offset, Floats depth,
                              Floats height) {
    const Floats aside = offset * depth * (1 / frame.lens.focal);
    const Floats left = light_range * light_range - square(height);
    Triples sum = triples({});
    for (; lights != 0; lights &= lights - 1) {
        const Light& light = frame.lights[std::countr_zero(lights)];
        const Floats near =
            max(left - square(aside - light.aside) - square(depth - light.depth), 0.0F);
        const Floats share = near * (1 / (light_range * light_range));
        sum = sum + triples(light.colour) * square(square(share));
    }
    return sum;
}

/// The colours at the two ends of a strip's next tile. Shading a band ahead lets the processor
/// write one tile while it works out the next, instead of waiting on each tile's arithmetic.
struct PipelinedTile {
    float rise = -1;
    Paint from{};
    Paint to{};

    /// Moves on to the next tile, whose far end is `beyond`, and gives the one that it leaves.
    HWY_INLINE PipelinedTile advance(const Paint& beyond) {
        const PipelinedTile left = *this;
        *this = {rise + band_rows, to, beyond};
        return left;
    }

    [[nodiscard]] HWY_INLINE Ramp ramp() const { return Ramp::between(from, to, band_shift); }
};

/// Where a band lies, at its near end, its far end and the far end of the band after.
struct BandEnds {
    std::array<float, 3> rise{};
    /// Of the floor and ceiling.
    std::array<float, 3> depth{};
};

HWY_INLINE BandEnds band_ends(float rise, const CameraProjection& lens) {
    BandEnds ends;
    for (int end = 0; end < 3; ++end) {
        ends.rise[end] = rise + static_cast<float>(end * band_rows);
        ends.depth[end] = std::min(floor_depth(lens, ends.rise[end]), view_range);
    }
    return ends;
}

/// The light of shots and bursts on the floor and ceiling at one of a band's ends. A tile's end may
/// lie beyond the wall, and is then lit as the wall's foot is.
HWY_INLINE Triples floor_light(const FrameSetup& frame, unsigned lights, Floats offset, float depth,
                               Floats wall_depth) {
    return shot_light(frame, lights, offset, min(wall_depth, depth), eye_height);
}

HWY_INLINE Triples wall_light(const FrameSetup& frame, unsigned lights, Floats offset, float rise,
                              Floats depth) {
    return shot_light(frame, lights, offset, depth, depth * (rise / frame.lens.focal));
}

/// Hands out what was worked out a row to a lane, from row `first` on, filling a vector for each.
HWY_INLINE void spread_rows(Words by_lane, int first, std::array<Words, band_rows>& rows) {
    std::array<std::uint32_t, lanes> words;
    store(by_lane, words.data());
    for (int lane = 0; lane < std::min(lanes, band_rows); ++lane) {
        rows[first + lane] = words[lane];
    }
}

HWY_INLINE void spread_rows(const Paint& by_lane, int first, std::array<Paint, band_rows>& rows) {
    std::array<Words, band_rows> blue_red;
    std::array<Words, band_rows> green_alpha;
    spread_rows(as_words(by_lane.blue_red), first, blue_red);
    spread_rows(as_words(by_lane.green_alpha), first, green_alpha);
    for (int row = first; row < std::min(first + lanes, band_rows); ++row) {
        rows[row] = {as_pairs(blue_red[row]), as_pairs(green_alpha[row])};
    }
}

/// Steps across the floor down a tile, as x and y in 65536ths of a pattern that repeats.
struct FloorWalk {
    Pairs place;
    Pairs step;

    /// `origin` is the eye's place in the pattern. `first` and `last` are the depths at the tile's
    /// ends, in lengths of the pattern.
    HWY_INLINE static FloorWalk along(Floats ray_x, Floats ray_y, glm::vec2 origin, float first,
                                      float last) {
        constexpr float whole = 65536;
        const float pace = (last - first) * whole / band_rows;
        return {rounded_pair(ray_x * (first * whole) + origin.x * whole,
                             ray_y * (first * whole) + origin.y * whole),
                rounded_pair(ray_x * pace, ray_y * pace)};
    }

    HWY_INLINE Pairs next() {
        const Pairs now = place;
        place = place + step;
        return now;
    }
};

/// Writes a tile from the horizon outwards, a row above and its twin below at a time.
struct TileRows {
    Pixel* upper = nullptr;
    Pixel* lower = nullptr;
    std::ptrdiff_t stride = 0;

    HWY_INLINE void put(int row, Words above, Words below) const {
        store(above, upper - row * stride);
        store(below, lower + row * stride);
    }
};

/// A theme has `prepare(Strip&, int first_column, const Columns&)`, `Band band(float first_rise)`
/// and `paint(Strip&, const Band&, TileRows)`. The picture is painted `slab_width` columns at a
/// time: few enough that their strips stay in the cache, and enough that rows are written in runs.
template <typename ThemePainter>
HWY_NOINLINE void paint_tiles(const FrameSetup& frame, const ThemePainter& theme) {
    constexpr int slab_width = ThemePainter::slab_width;
    const Canvas canvas = frame.canvas;
    const auto [left, right] = frame.painted;
    const int horizon = frame.lens.horizon();
    using Strips = std::array<typename ThemePainter::Strip, slab_width / lanes>;
    static_assert(sizeof(Strips) <= sizeof(StripMemory) && alignof(Strips) <= alignof(StripMemory));
    static_assert(std::is_trivially_destructible_v<Strips>);
    Strips& strips = *new (frame.strip_memory) Strips;
    const WallFace* face = frame.faces.data();

    for (int slab = left; slab < right; slab += slab_width) {
        const int count = (std::min(slab_width, right - slab) + lanes - 1) / lanes;
        // The last strip and the last band overlap their neighbours instead of running over.
        const int last_first = right - lanes;
        for (int index = 0; index < count; ++index) {
            const int first = std::min(slab + index * lanes, last_first);
            while (face->columns.end <= first) {
                ++face;
            }
            const Columns columns = columns_at(first, face, frame);
            store(columns.depth, &frame.depths[first]);
            theme.prepare(strips[index], first, columns);
        }
        for (int rise = 0; rise < horizon; rise += band_rows) {
            const int first_rise = std::min(rise, horizon - band_rows);
            const auto band = theme.band(static_cast<float>(first_rise) + 0.5F);
            Pixel* upper = canvas.row(horizon - 1 - first_rise);
            Pixel* lower = canvas.row(horizon + first_rise);
            for (int index = 0; index < count; ++index) {
                const int first = std::min(slab + index * lanes, last_first);

                theme.paint(strips[index], band, {upper + first, lower + first, canvas.stride});
            }
        }
    }
}

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
