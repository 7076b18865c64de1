// Poses an avatar and prepares it for tracing.
#include "render/sprites.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <algorithm>
#include <cmath>

namespace mazewars::render {
namespace {

constexpr float quarter_turn = std::numbers::pi_v<float> / 2;

/// An avatar in view space.
struct ViewPose {
    glm::vec3 centre{};
    /// Its facing, its right and its down.
    glm::mat3 axes{1};
    float radius = 0;

    [[nodiscard]] glm::vec3 own(glm::vec3 direction) const { return direction * axes; }
    [[nodiscard]] glm::vec3 place(glm::vec3 own_point) const {
        return centre + axes * own_point * radius;
    }
};

/// Each colour keeps its own time, so that a crowd does not bob and blink as one.
float own_seconds(const SceneAvatar& avatar, const FrameSetup& frame) {
    return frame.seconds + static_cast<float>(avatar.colour.pixel() % 97) * 0.113F;
}

float eased_morph(const SceneAvatar& avatar) {
    return avatar.shape == AvatarShape::Cube && avatar.morph > 0
               ? glm::smoothstep(0.0F, 1.0F, avatar.morph)
               : 0;
}

ViewPose pose_of(const SceneAvatar& avatar, const FrameSetup& frame) {
    const float morph = eased_morph(avatar);
    const float seconds = own_seconds(avatar, frame);
    const float squared_up = std::round(avatar.heading / quarter_turn) * quarter_turn;
    const float heading = glm::mix(avatar.heading, squared_up, morph);
    const glm::vec2 position = glm::mix(avatar.position, glm::floor(avatar.position) + 0.5F, morph);
    // Level with the eye, an upright cube would show neither top nor bottom and look flat.
    const float lean = avatar.shape == AvatarShape::Cube ? 1 - morph : 0;
    const float pitch = 0.2F * lean;
    const float roll = 0.09F * std::sin(seconds * quarter_turn) * lean;
    const float bob = 0.06F * avatar.radius * std::sin(seconds * 2 * quarter_turn) * (1 - morph);

    const glm::vec3 down{0, 1, 0};
    const glm::vec3 level = frame.lens.turn({std::cos(heading), std::sin(heading)});
    const glm::vec3 right = glm::cross(down, level);
    const glm::vec3 facing = level * std::cos(pitch) + down * std::sin(pitch);
    const glm::vec3 below = glm::cross(facing, right);
    return {frame.lens.to_view(position, bob),
            {facing, right * std::cos(roll) + below * std::sin(roll),
             below * std::cos(roll) - right * std::sin(roll)},
            glm::mix(avatar.radius, eye_height, morph)};
}

float gaze_of(const SceneAvatar& avatar, const FrameSetup& frame) {
    constexpr float between_blinks = 4;
    constexpr float half_blink = 0.09F;
    const float from_blink =
        std::abs(glm::mod(own_seconds(avatar, frame), between_blinks) - between_blinks / 2);
    return std::min(from_blink / half_blink, std::max(1 - 2 * eased_morph(avatar), 0.0F));
}

/// 0 with the eye at or under its skin, and 1 from a little way off.
float opacity_from(glm::vec3 eye, AvatarShape shape, float radius) {
    constexpr float gone_within = 0.03F;
    constexpr float whole_beyond = 0.16F;
    const float gap = shape == AvatarShape::Sphere
                          ? glm::length(eye) - 1
                          : glm::length(glm::max(glm::abs(eye) - 1.0F, 0.0F));
    return glm::smoothstep(gone_within, whole_beyond, gap * radius);
}

/// What all of an avatar's parts have in common.
Solid solid_of(const SceneAvatar& avatar, const ViewPose& pose, const Maze& maze,
               const FrameSetup& frame) {
    const Look& look = *frame.look;
    const float focal = frame.lens.focal;
    const float distance = glm::length(pose.centre);
    const glm::vec3 to_viewer = -pose.centre / distance;
    // The key light hangs over the viewer's left shoulder, wherever the avatar is in the picture.
    const glm::vec3 to_light = glm::normalize(
        to_viewer * 0.65F + glm::vec3{to_viewer.z * 0.45F, -0.75F, -to_viewer.x * 0.45F});
    const glm::vec3 eye = pose.own(-pose.centre) / pose.radius;
    const float grain = std::max(pose.centre.z, pose.radius) / (pose.radius * focal);

    const float clarity = sprite_clarity(distance, look);
    const Grade seen{frame.grade.keep * clarity, frame.grade(rgb_of(look.fog) * (1 - clarity))};
    const float morph = eased_morph(avatar);
    const Cell cell{static_cast<int>(std::floor(avatar.position.x)),
                    static_cast<int>(std::floor(avatar.position.y))};
    const Rgb wall = rgb_of(map_colour(frame.theme, disguise_tile(maze, cell)));
    const Rgb wall_face =
        look.inked ? glm::mix(rgb_of(look.fog), wall, 0.16F) : wall * look.wall_brightness;
    const Rgb colour = rgb_of(avatar.colour);
    const Rgb rim = look.inked ? Rgb{0.05F} : glm::mix(colour * 0.75F + 0.42F, wall, morph);
    const float rim_width = (look.inked ? 0.04F : 0.085F) * (1 - 0.8F * morph) / grain + 0.5F;
    const bool rimmed = look.inked || avatar.shape == AvatarShape::Cube;

    return {.eye = eye,
            .ray = pose.own({0, 0, 1}) / pose.radius,
            .ray_across = pose.own({1, 0, 0}) / (pose.radius * focal),
            .ray_down = pose.own({0, 1, 0}) / (pose.radius * focal),
            .centre = pose.centre / pose.radius,
            .grain = grain,
            .to_viewer = pose.own(to_viewer),
            .to_light = pose.own(to_light),
            .highlight = pose.own(glm::normalize(to_light + to_viewer * 1.6F)),
            .colour = colour * (seen.keep * (1 - morph)),

            .white = seen.keep * (1 - morph),
            .haze = seen(wall_face * morph),
            .rim_width = rimmed ? rim_width : -1,
            .rim_softness = look.inked ? 1 : std::max(rim_width * 0.8F, 1.0F),
            .rim = seen(rim),
            .gaze = gaze_of(avatar, frame),
            .emblem = avatar.emblem ? std::optional(emblem_of(*avatar.emblem)) : std::nullopt,
            .shimmering = avatar.in_grace,
            .opacity = opacity_from(eye, avatar.shape, pose.radius) *
                       glm::smoothstep(view_range, 0.85F * view_range, distance)};
}

/// Interpolating over this many rows moves a marking's edge by about a third of a pixel.
int shift_for_radius(float pixels) {
    return shift_within(std::sqrt(pixels * 0.6F));
}

/// Adds the face that is turned towards the eye along one of a Cube's axes, if either is.
void add_cube_face(Solid solid, int axis, const ViewPose& pose, const FrameSetup& frame,
                   std::vector<Sprite>& sprites) {
    // Neighbouring faces overlap by this many pixels, or what is behind would show between them.
    constexpr float overlap = 0.75F;
    if (std::abs(solid.eye[axis]) <= 1.001F) {
        return;
    }
    solid.normal[axis] = solid.eye[axis] < 0 ? -1 : 1;
    solid.part = axis != 0            ? Solid::Part::Side
                 : solid.normal.x > 0 ? Solid::Part::Front
                                      : Solid::Part::Back;

    std::array<glm::vec3, 4> outwards{};
    for (int edge = 0; edge < 4; ++edge) {
        outwards[edge][(axis + 1 + edge % 2) % 3] = edge < 2 ? 1 : -1;
    }
    std::array<glm::vec3, 4> corners{};
    for (int edge = 0; edge < 4; ++edge) {
        const glm::vec3 along = outwards[(edge + 1) % 4];
        corners[edge] = pose.place(solid.normal + outwards[edge] + along);
        // Taking an edge as a plane through the eye needs no clipping when it runs behind the eye.
        const glm::vec3 plane = glm::cross(corners[edge], pose.axes * along);
        const float inward = glm::dot(plane, pose.place(solid.normal)) < 0 ? -1 : 1;
        solid.edges[edge] = glm::vec3{plane.x, plane.y, plane.z * frame.lens.focal} *
                            (inward / std::max(std::hypot(plane.x, plane.y), 1e-6F));
        solid.edges[edge].z += glm::dot(outwards[edge], solid.eye) > 1 ? overlap : 0;
    }

    const float slant =
        std::max(glm::dot(glm::normalize(solid.eye - solid.normal), solid.normal), 0.02F);
    const int shift =
        shift_for_radius((axis == 2 ? slant * slant : std::sqrt(slant)) / solid.grain);
    solid.grain /= std::sqrt(slant);
    add_if_seen({frame.lens.box_around(corners), frame.lens.range_of(pose.centre), shift, solid},
                pose.centre.z - 2 * pose.radius, frame, sprites);
}

void add_avatar_shadow(const SceneAvatar& avatar, const ViewPose& pose, const FrameSetup& frame,
                       std::vector<Sprite>& sprites) {
    const float radius = pose.radius * (avatar.shape == AvatarShape::Cube ? 1.6F : 1.4F);
    const float strength = sprite_clarity(pose.centre.z, *frame.look) * (1 - eased_morph(avatar)) *
                           (avatar.in_grace ? 0.5F : 1);
    add_shadow(pose.centre, radius, rgb_of(avatar.colour), strength, frame, sprites);
}

Sighting sighting_of(const SceneAvatar& avatar, const ViewPose& pose, const FrameSetup& frame) {
    const CameraProjection& lens = frame.lens;
    const glm::vec3 centre{pose.centre.x, 0, pose.centre.z};
    if (centre.z <= pose.radius) {
        return {};
    }
    const glm::vec2 place = lens.project(centre) + lens.middle();
    const auto clear_to = [&](float column, float depth) {
        return column >= 0 && column < static_cast<float>(lens.width) &&
               frame.depths[static_cast<std::size_t>(column)] > depth;
    };
    const bool cube = avatar.shape == AvatarShape::Cube;
    const glm::vec3 across = glm::abs(pose.own({1, 0, 0}));
    const glm::vec3 down = glm::abs(pose.own({0, 1, 0}));
    const float half_width = pose.radius * (cube ? across.x + across.y : 1);
    const float half_height = pose.radius * (cube ? down.x + down.y + down.z : 1);
    return {.in_plain_sight = clear_to(place.x, centre.z),
            .under_crosshair =
                std::abs(centre.x) < half_width && clear_to(lens.middle().x, centre.z),
            .centre = place,
            .radius = half_height * lens.focal / centre.z,
            .distance = glm::length(centre)};
}

} // namespace

Sighting add_avatar(const SceneAvatar& avatar, const Maze& maze, const FrameSetup& frame,
                    std::vector<Sprite>& sprites) {
    constexpr float least_radius = 0.001F;
    const bool fits = avatar.radius > least_radius && avatar.radius <= eye_height;
    if (!fits || !in_range(avatar.position, frame.lens) || !std::isfinite(avatar.heading)) {
        return {};
    }
    const ViewPose pose = pose_of(avatar, frame);
    add_avatar_shadow(avatar, pose, frame, sprites);
    if (glm::length(pose.centre) <= pose.radius) {
        return {};
    }
    const Solid solid = solid_of(avatar, pose, maze, frame);
    if (solid.opacity <= 0) {
        return {};
    }
    if (avatar.shape == AvatarShape::Sphere) {
        add_if_seen({frame.lens.box_around(pose.centre, pose.radius),
                     frame.lens.range_of(pose.centre), shift_for_radius(1 / solid.grain), solid},
                    pose.centre.z - pose.radius, frame, sprites);
    } else {
        for (const int axis : {2, 1, 0}) {
            add_cube_face(solid, axis, pose, frame, sprites);
        }
    }
    return sighting_of(avatar, pose, frame);
}

} // namespace mazewars::render
