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
    /// A bit for each of the frame's lights that may reach here.
    unsigned lights = 0;
};

/// The nearer corner whose line spills over these columns, if there is one.
struct Spill {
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
HWY_INLINE float floor_depth(const Lens& lens, float rise) {
    return eye_height * lens.focal / rise;
}

HWY_INLINE void take_face(Columns& columns, Mask mask, const Face& face, const Look& look) {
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
HWY_INLINE Floats along_wall(const Columns& columns, const Lens& lens) {
    return select(columns.along_x > 0.5F, lens.position.x + columns.ray_x * columns.depth,
                  lens.position.y + columns.ray_y * columns.depth);
}

/// `face` is the one that the first column sees.
HWY_INLINE Columns columns_at(int first, const Face* face, const Frame& frame) {
    constexpr float least_half_height = 0.01F;
    const Lens& lens = frame.lens;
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
    for (std::size_t index = 0; index < frame.lights.size(); ++index) {
        const Extent reach = frame.lights[index].columns;
        columns.lights |= reach.first < first + lanes && reach.end > first ? 1U << index : 0;
    }
    return columns;
}

HWY_INLINE Spill spill_at(int first, const Columns& columns, const Frame& frame) {
    const float range = line_range * std::max(frame.lens.magnification(), 0.5F);
    const float leftmost = frame.lens.offset_of_column(first) - range;
    const float rightmost = frame.lens.offset_of_column(first + lanes) + range;
    Spill spill{range, 0.0F, triples({})};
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

/// The light of shots and bursts on the point that is seen at an offset, a rise and a depth.
HWY_INLINE Triples shot_light(const Frame& frame, unsigned lights, Floats offset, float rise,
                              Floats depth) {
    const Floats cells_per_pixel = depth * (1 / frame.lens.focal);
    const Floats aside = offset * cells_per_pixel;
    const Floats left = light_range * light_range - square(rise * cells_per_pixel);
    Triples sum = triples({});
    for (; lights != 0; lights &= lights - 1) {
        const Light& light = frame.lights[std::countr_zero(lights)];
        const Floats near =
            max(left - square(aside - light.aside) - square(depth - light.depth), 0.0F);
        const Floats share = near * (1 / (light_range * light_range));
        sum = sum + triples(light.colour) * square(square(share) * share);
    }
    return sum;
}

/// A colour that changes evenly from a tile's first row to the row after its last.
struct Ramp {
    Paint paint;
    Paint step;

    HWY_INLINE static Ramp between(const Paint& from, const Paint& to) {
        return {from,
                {(to.blue_red >> band_shift) - (from.blue_red >> band_shift),
                 (to.green_alpha >> band_shift) - (from.green_alpha >> band_shift)}};
    }

    HWY_INLINE Paint next() {
        const Paint now = paint;
        paint = {paint.blue_red + step.blue_red, paint.green_alpha + step.green_alpha};
        return now;
    }
};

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
        return {pair_of(to_words(ray_x * (first * whole) + origin.x * whole),
                        to_words(ray_y * (first * whole) + origin.y * whole)),
                pair_of(to_words(ray_x * pace), to_words(ray_y * pace))};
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

/// A theme has `Strip strip(int first_column, const Columns&)`, `Band band(float first_rise)` and
/// `void paint(const Strip&, const Band&, TileRows)`.
template <typename ThemePainter>
HWY_NOINLINE void paint_tiles(const Frame& frame, const ThemePainter& theme) {
    // Strips are kept for a slab of the picture at a time, which bounds the stack they take.
    constexpr int slab_width = 1024;
    const Canvas canvas = frame.canvas;
    const int horizon = frame.lens.horizon();
    std::array<typename ThemePainter::Strip, slab_width / lanes> strips;
    const Face* face = frame.faces.data();

    for (int slab = 0; slab < canvas.width; slab += slab_width) {
        const int count = (std::min(slab_width, canvas.width - slab) + lanes - 1) / lanes;
        // The last strip and the last band overlap their neighbours instead of running over.
        const int last_first = canvas.width - lanes;
        for (int index = 0; index < count; ++index) {
            const int first = std::min(slab + index * lanes, last_first);
            while (face->columns.end <= first) {
                ++face;
            }
            const Columns columns = columns_at(first, face, frame);
            store(columns.depth, &frame.depths[first]);
            strips[index] = theme.strip(first, columns);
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
    // With an odd height the bottom row has no twin.
    if (canvas.height % 2 != 0) {
        std::copy_n(canvas.row(canvas.height - 2), canvas.width, canvas.row(canvas.height - 1));
    }
}

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
