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
struct Pose {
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
float own_seconds(const Avatar& avatar, const Frame& frame) {
    return frame.seconds + static_cast<float>(avatar.colour.pixel() % 97) * 0.113F;
}

float eased_morph(const Avatar& avatar) {
    return avatar.shape == Shape::Cube && avatar.morph > 0
               ? glm::smoothstep(0.0F, 1.0F, avatar.morph)
               : 0;
}

Pose pose_of(const Avatar& avatar, const Frame& frame) {
    const float morph = eased_morph(avatar);
    const float seconds = own_seconds(avatar, frame);
    const float squared_up = std::round(avatar.heading / quarter_turn) * quarter_turn;
    const float heading = glm::mix(avatar.heading, squared_up, morph);
    const glm::vec2 position = glm::mix(avatar.position, glm::floor(avatar.position) + 0.5F, morph);
    // Level with the eye, an upright cube would show neither top nor bottom and look flat.
    const float lean = avatar.shape == Shape::Cube ? 1 - morph : 0;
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

float gaze_of(const Avatar& avatar, const Frame& frame) {
    constexpr float between_blinks = 4;
    constexpr float half_blink = 0.09F;
    const float from_blink =
        std::abs(glm::mod(own_seconds(avatar, frame), between_blinks) - between_blinks / 2);
    return std::min(from_blink / half_blink, std::max(1 - 2 * eased_morph(avatar), 0.0F));
}

/// An edge of a cube is on its outline when exactly one of its two faces is turned to the eye.
/// Taking each as a plane through the eye needs no clipping when the cube is partly behind it.
std::array<glm::vec3, 6> cube_outline(const Pose& pose, glm::vec3 eye, float focal) {
    constexpr glm::vec3 no_edge{0, 0, 1e6F};
    std::array<glm::vec3, 6> edges{};
    edges.fill(no_edge);
    std::size_t found = 0;
    for (int edge = 0; edge < 12; ++edge) {
        const int along = edge / 4;
        const int one = (along + 1) % 3;
        const int other = (along + 2) % 3;
        glm::vec3 middle{};
        middle[one] = (edge & 1) != 0 ? 1 : -1;
        middle[other] = (edge & 2) != 0 ? 1 : -1;
        if ((eye[one] * middle[one] > 1) == (eye[other] * middle[other] > 1)) {
            continue;
        }
        const glm::vec3 normal = glm::cross(pose.place(middle), pose.axes[along]);
        const float inward = glm::dot(normal, pose.centre) < 0 ? -1 : 1;
        const float length = std::max(std::hypot(normal.x, normal.y), 1e-6F);
        edges.at(found++) = glm::vec3{normal.x, normal.y, normal.z * focal} * (inward / length);
    }
    return edges;
}

Box cube_box(const Pose& pose, const Lens& lens) {
    constexpr float least_depth = 0.01F;
    glm::vec2 low{std::numeric_limits<float>::max()};
    glm::vec2 high = -low;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 point =
            pose.place(glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2) * 2.0F - 1.0F);
        if (point.z < least_depth) {
            return lens.box_around(pose.centre, pose.radius * std::numbers::sqrt3_v<float>);
        }
        low = glm::min(low, lens.project(point));
        high = glm::max(high, lens.project(point));
    }
    return lens.box_between(low, high);
}

/// 0 with the eye at or under its skin, and 1 from a little way off.
float opacity_from(glm::vec3 eye, Shape shape, float radius) {
    constexpr float gone_within = 0.03F;
    constexpr float whole_beyond = 0.16F;
    const float gap = shape == Shape::Sphere ? glm::length(eye) - 1
                                             : glm::length(glm::max(glm::abs(eye) - 1.0F, 0.0F));
    return glm::smoothstep(gone_within, whole_beyond, gap * radius);
}

Solid solid_of(const Avatar& avatar, const Pose& pose, const Maze& maze, const Frame& frame) {
    const Look& look = *frame.look;
    const float focal = frame.lens.focal;
    const float distance = glm::length(pose.centre);
    const glm::vec3 to_viewer = -pose.centre / distance;
    // The key light hangs over the viewer's left shoulder, wherever the avatar is in the picture.
    const glm::vec3 to_light = glm::normalize(
        to_viewer * 0.65F + glm::vec3{to_viewer.z * 0.45F, -0.75F, -to_viewer.x * 0.45F});
    const float clarity = sprite_clarity(distance, look);
    const Cell cell{static_cast<int>(std::floor(avatar.position.x)),
                    static_cast<int>(std::floor(avatar.position.y))};
    const Rgb wall = rgb_of(map_colour(frame.theme, disguise_tile(maze, cell)));

    Solid solid{
        .shape = avatar.shape,
        .eye = pose.own(-pose.centre) / pose.radius,
        .ray = pose.own({0, 0, 1}) / pose.radius,
        .ray_across = pose.own({1, 0, 0}) / (pose.radius * focal),
        .ray_down = pose.own({0, 1, 0}) / (pose.radius * focal),
        .grain = std::max(pose.centre.z, pose.radius) / (pose.radius * focal),
        .to_viewer = pose.own(to_viewer),
        .to_light = pose.own(to_light),
        .highlight = pose.own(glm::normalize(to_light + to_viewer * 1.6F)),
        .colour = rgb_of(avatar.colour),
        .gaze = gaze_of(avatar, frame),
        .shimmering = avatar.in_grace,
        .morph = eased_morph(avatar),
        .wall = look.inked ? rgb_of(look.fog) : wall * look.wall_brightness,
        .wall_edge = wall,
        .grade = {frame.grade.keep * clarity, frame.grade(rgb_of(look.fog) * (1 - clarity))}};
    solid.opacity = opacity_from(solid.eye, avatar.shape, pose.radius) *
                    glm::smoothstep(view_range, 0.85F * view_range, distance);
    if (avatar.shape == Shape::Cube) {
        solid.edges = cube_outline(pose, solid.eye, focal);
    }
    return solid;
}

void add_shadow(const Avatar& avatar, const Pose& pose, const Frame& frame,
                std::vector<Sprite>& sprites) {
    const Lens& lens = frame.lens;
    const float radius = pose.radius * (avatar.shape == Shape::Cube ? 1.6F : 1.4F);
    const float reach = radius * (frame.look->underglow > 0 ? underglow_spread : 1);
    const float farthest = pose.centre.z + reach;
    const float nearest = std::max(pose.centre.z - reach, 0.01F);
    if (farthest <= nearest) {
        return;
    }
    const float strength = sprite_clarity(pose.centre.z, *frame.look) * (1 - eased_morph(avatar)) *
                           (avatar.in_grace ? 0.5F : 1);
    const float darkness = (frame.look->inked ? 0.4F : 0.8F) * strength;
    const Box box{lens.box_around(pose.centre, reach).columns,
                  lens.box_between(lens.project({0, eye_height, farthest}),
                                   lens.project({0, eye_height, nearest}))
                      .rows};
    const Shadow shadow{.aside = pose.centre.x,
                        .depth = pose.centre.z,
                        .radius = radius,
                        .darkness = darkness,
                        .dark = frame.grade.add,
                        .glow = rgb_of(avatar.colour) *
                                (frame.look->underglow * strength * frame.grade.keep)};
    add_if_seen({box, pose.centre.z + 2 * ray_range, shadow}, nearest, frame, sprites);
}

Sighting sighting_of(const Avatar& avatar, const Pose& pose, const Frame& frame) {
    const Lens& lens = frame.lens;
    const glm::vec3 centre{pose.centre.x, 0, pose.centre.z};
    if (centre.z <= pose.radius) {
        return {};
    }
    const glm::vec2 place = lens.project(centre) + lens.middle();
    const auto clear_to = [&](float column, float depth) {
        return column >= 0 && column < static_cast<float>(lens.width) &&
               frame.depths[static_cast<std::size_t>(column)] > depth;
    };
    const bool cube = avatar.shape == Shape::Cube;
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

Sighting add_avatar(const Avatar& avatar, const Maze& maze, const Frame& frame,
                    std::vector<Sprite>& sprites) {
    constexpr float least_radius = 0.001F;
    if (!in_range(avatar.position, frame.lens) || !std::isfinite(avatar.heading) ||
        !(avatar.radius > least_radius && avatar.radius <= eye_height)) {
        return {};
    }
    const Pose pose = pose_of(avatar, frame);
    add_shadow(avatar, pose, frame, sprites);
    if (glm::length(pose.centre) <= pose.radius) {
        return {};
    }
    if (const Solid solid = solid_of(avatar, pose, maze, frame); solid.opacity > 0) {
        const bool cube = avatar.shape == Shape::Cube;
        const Box box =
            cube ? cube_box(pose, frame.lens) : frame.lens.box_around(pose.centre, pose.radius);
        const float reach = pose.radius * (cube ? std::numbers::sqrt3_v<float> : 1);
        add_if_seen({box, pose.centre.z, solid}, pose.centre.z - reach, frame, sprites);
    }
    return sighting_of(avatar, pose, frame);
}

} // namespace mazewars::render
