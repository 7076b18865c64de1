// Flags and bases, as decals and streaks.
#include "render/sprites.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace mazewars::render {
namespace {

constexpr Rgb prop_ink{0.05F};

/// A flag in view space. Its pole and cloth face the camera, so that it is never seen edge on.
struct FlagPose {
    glm::vec3 foot{};
    /// From the foot to the top of the pole, whose depth is the foot's.
    glm::vec2 rise{};
    float pole_radius = 0;
    float cloth_height = 0;
    /// As in `Sprite`.
    float order = 0;
};

Decal cloth_style(Theme theme, Rgb colour) {
    switch (theme) {
    case Theme::Vector:
        return {.rim_width = 0.007F,
                .halo_width = 0.06F,
                .fill = colour * 0.95F,
                .rim = colour * 0.5F + 0.5F,
                .mark = Rgb{1.1F},
                .halo = colour * 0.55F,
                .shading = 0.55F};
    case Theme::Alto:
        return {.rim_width = 0.007F,
                .fill = colour * 0.85F + 0.15F,
                .rim = prop_ink,
                .mark = prop_ink,
                .shading = 0.22F};
    case Theme::Stone: break;
    }
    return {.rim_width = 0.012F,
            .fill = colour * 1.1F,
            .rim = colour * 0.35F,
            .mark = {1, 0.96F, 0.85F},
            .shading = 0.65F};
}

Decal pole_style(Theme theme, Rgb colour) {
    switch (theme) {
    case Theme::Vector:
        return {.halo_width = 0.04F, .fill = colour * 0.3F + 0.7F, .halo = colour * 0.6F};
    case Theme::Alto: return {.fill = prop_ink};
    case Theme::Stone: break;
    }
    return {.fill = {0.9F, 0.72F, 0.4F}, .shading = 0.75F};
}

Decal pad_style(Theme theme, Rgb colour) {
    switch (theme) {
    case Theme::Vector:
        return {.rim_width = 0.025F,
                .halo_width = 0.14F,
                .fill = colour * 0.7F,
                .rim = colour * 0.6F + 0.4F,
                .mark = colour * 0.9F + 0.45F,
                .halo = colour * 0.6F,
                .shading = 0.5F,
                .fill_cover = 0.7F};
    case Theme::Alto:
        return {
            .rim_width = 0.02F, .fill = colour * 0.8F + 0.2F, .rim = prop_ink, .mark = prop_ink};
    case Theme::Stone: break;
    }
    // Paint, through which the flagstones show.
    return {.rim_width = 0.05F,
            .fill = colour * 0.7F,
            .rim = colour * 0.85F,
            .mark = {0.85F, 0.8F, 0.68F},
            .shading = 0.25F,
            .fill_cover = 0.5F};
}

/// Puts a style at `origin`, under the fog and the tint.
Decal placed(Decal decal, Decal::Shape shape, glm::vec3 origin, const Prop& prop,
             const FrameSetup& frame) {
    const float clarity = sprite_clarity(std::hypot(origin.x, origin.z), *frame.look);
    decal.shape = shape;
    decal.emblem = emblem_of(prop.emblem);
    decal.origin = origin;
    for (Rgb* colour : {&decal.fill, &decal.rim, &decal.mark, &decal.halo}) {
        *colour *= frame.grade.keep * clarity;
    }
    decal.haze = frame.grade(rgb_of(frame.look->fog) * (1 - clarity));
    decal.opacity = range_fade(origin);
    return decal;
}

/// The pixels of a pole or a cloth that lies between `low` and `high`, in cells from its origin.
ScreenBox upright_box(const Decal& decal, glm::vec2 low, glm::vec2 high,
                      const CameraProjection& lens) {
    return lens.box_between(lens.project(decal.origin + glm::vec3{low - decal.halo_width, 0}),
                            lens.project(decal.origin + glm::vec3{high + decal.halo_width, 0}));
}

void add_flag(const FlagPose& pose, const Prop& prop, const FrameSetup& frame,
              std::vector<Sprite>& sprites) {
    constexpr float gone_within = 0.25F;
    constexpr float whole_beyond = 0.65F;
    constexpr float waves_per_second = 1.1F;
    const float depth = pose.foot.z;
    if (depth <= gone_within) {
        return;
    }
    const float fade = glm::smoothstep(gone_within, whole_beyond, depth);
    const float pixel = depth / frame.lens.focal;
    const float slant = pose.rise.x / pose.rise.y;
    const glm::vec3 top = pose.foot + glm::vec3{pose.rise, 0};
    const Rgb colour = rgb_of(prop.colour);

    const float half = pose.cloth_height / 2;
    const glm::vec3 hoist = top + glm::vec3{slant, 1, 0} * (half + 3 * pose.pole_radius);
    Decal cloth = placed(cloth_style(frame.theme, colour), Decal::Shape::Cloth, hoist, prop, frame);
    cloth.size = half;
    cloth.slant = slant;
    cloth.phase = frame.seconds * waves_per_second;
    // Far off, the outline stays nearly a pixel wide for as long as that leaves room for colour.
    cloth.rim_width = std::max(cloth.rim_width, std::min(0.8F * pixel, half / 8));
    cloth.opacity *= fade;
    const float height = half * (1 + cloth_sway);
    const float skew = std::abs(slant) * height;
    add_if_seen(
        {upright_box(cloth, {-skew, -height}, {half * cloth_length + skew, height}, frame.lens),
         pose.order, shift_within(half / pixel / 12), cloth},
        depth, frame, sprites);

    Decal pole = placed(pole_style(frame.theme, colour), Decal::Shape::Pole, top, prop, frame);
    pole.size = std::max(pose.pole_radius, 0.5F * pixel);
    pole.length = -pose.rise.y / pole.size;
    pole.slant = slant;
    pole.opacity *= fade;
    const float knob = knob_radius * pole.size;
    add_if_seen({upright_box(pole, glm::min(-pose.rise, 0.0F) - knob,
                             glm::max(-pose.rise, 0.0F) + knob, frame.lens),
                 pose.order, shift_within(pole.size / pixel * 0.8F), pole},
                depth, frame, sprites);
}

/// The pole leans away from its cloth, which keeps the cloth out of a wall beside it.
void add_standing_flag(const Prop& prop, const FrameSetup& frame, std::vector<Sprite>& sprites) {
    const glm::vec3 foot = frame.lens.to_view(prop.position, eye_height);
    add_shadow(foot, 0.12F, rgb_of(prop.colour),
               sprite_clarity(foot.z, *frame.look) * range_fade(foot) * 0.8F, frame, sprites);
    add_flag({.foot = foot,
              .rise = {-0.1F, -0.93F},
              .pole_radius = 0.011F,
              .cloth_height = 0.29F,
              .order = frame.lens.range_of(foot)},
             prop, frame, sprites);
}

/// The cloth fits between the top of the avatar and the ceiling.
void add_carried_flag(const Prop& prop, const FrameSetup& frame, std::vector<Sprite>& sprites) {
    const CameraProjection& lens = frame.lens;
    const float radius = SceneAvatar{}.radius;
    const glm::vec2 back = -glm::vec2{std::cos(prop.heading), std::sin(prop.heading)};
    // It is drawn just after its carrier if their back is in view, and otherwise just before.
    const bool back_in_view = glm::dot(lens.position - prop.position, back) > radius;
    add_flag(
        {.foot = lens.to_view(prop.position + back * radius, 0.02F),
         .rise = {-0.06F, -0.5F},
         .pole_radius = 0.008F,
         .cloth_height = 0.2F,
         .order = lens.range_of(lens.to_view(prop.position)) + (back_in_view ? -0.001F : 0.001F)},
        prop, frame, sprites);
}

void add_base(const Prop& prop, const FrameSetup& frame, std::vector<Sprite>& sprites) {
    constexpr float radius = 0.45F;
    const CameraProjection& lens = frame.lens;
    const glm::vec3 centre = lens.to_view(prop.position, eye_height);
    const glm::vec3 facing = lens.turn({std::cos(prop.heading), std::sin(prop.heading)});
    const Rgb colour = rgb_of(prop.colour);
    Decal pad = placed(pad_style(frame.theme, colour), Decal::Shape::Pad, centre, prop, frame);
    pad.size = radius;
    pad.facing = {facing.x, facing.z};
    // The rows that a cell of floor covers at its far edge, where they are fewest.
    const float farthest = std::max(centre.z + radius, radius);
    const float rows = eye_height * lens.focal / (farthest * farthest);
    // It goes under everything else, shadows included.
    add_on_floor({{}, centre.z + 8 * ray_range, shift_within(std::min(rows / 25, 8.0F)), pad},
                 centre, radius + pad.halo_width, frame, sprites);

    // From far off the pad is a sliver, so beams rise from its rim.
    const glm::vec3 side{facing.z, 0, -facing.x};
    for (const glm::vec3 corner : {facing + side, facing - side, side - facing, -facing - side}) {
        const glm::vec3 foot = centre + glm::normalize(corner) * (radius - pad.rim_width / 2);
        add_streak({.head = foot,
                    .tail = foot - glm::vec3{0, 0.36F, 0},
                    .radius = 0.045F,
                    .core_share = 0.2F,
                    .colour = colour,
                    .opacity = pad.opacity * sprite_clarity(foot.z, *frame.look)},
                   frame, sprites);
    }
}

} // namespace

void add_prop(const Prop& prop, const FrameSetup& frame, std::vector<Sprite>& sprites) {
    if (!in_range(prop.position, frame.lens) || !std::isfinite(prop.heading)) {
        return;
    }
    switch (prop.kind) {
    case Prop::Kind::Flag: add_standing_flag(prop, frame, sprites); break;
    case Prop::Kind::CarriedFlag: add_carried_flag(prop, frame, sprites); break;
    case Prop::Kind::Base: add_base(prop, frame, sprites); break;
    }
}

} // namespace mazewars::render
