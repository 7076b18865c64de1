// An avatar's skin, cut into pieces that fly apart, tumble and come to rest on the floor. Like
// fire, it keeps no state: all follows from a place and an age.
#include "render/fire.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace mazewars::render {
namespace {

/// In the avatar's own space: x is its facing, y its right, z down, and its radius 1.
using Shard = std::array<glm::vec3, 4>;

constexpr int shards_per_side = 3;
constexpr int shards_per_face = shards_per_side * shards_per_side;

/// A Cube breaks into squares. A Sphere breaks into the same, drawn in to its surface and made
/// jagged.
Shard shard_of(AvatarShape shape, int index) {
    constexpr std::array<glm::vec2, 4> square{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    const int face = index / shards_per_face;
    const int row = index % shards_per_face / shards_per_side;
    const glm::vec2 first(index % shards_per_side, row);
    Shard shard{};
    for (std::size_t corner = 0; corner < shard.size(); ++corner) {
        const glm::vec2 on_face = (first + square[corner]) * (2.0F / shards_per_side) - 1.0F;
        shard[corner][face % 3] = face < 3 ? 1 : -1;
        shard[corner][(face + 1) % 3] = on_face.x;
        shard[corner][(face + 2) % 3] = on_face.y;
        if (shape == AvatarShape::Sphere) {
            shard[corner] = glm::normalize(shard[corner]);
        }
    }
    if (shape == AvatarShape::Sphere) {
        const auto blunt = static_cast<std::size_t>(index) % 4;
        shard[blunt] = glm::mix(shard[blunt], shard[(blunt + 2) % 4], 0.4F);
    }
    return shard;
}

/// `point`, turned by `angle` about the unit vector `axis`.
glm::vec3 tumbled(glm::vec3 point, glm::vec3 axis, float angle) {
    const glm::vec3 along = axis * glm::dot(axis, point);
    return along + (point - along) * std::cos(angle) + glm::cross(axis, point) * std::sin(angle);
}

/// Where a piece is by now, in view space. `middle` is its centre in `shard`'s space.
Shard flown(Shard shard, glm::vec3 middle, const Shatter& shatter, Scatter& scatter,
            const CameraProjection& lens) {
    constexpr float gravity = 3.4F;
    const SceneAvatar& avatar = shatter.avatar;
    const glm::vec2 ahead{std::cos(avatar.heading), std::sin(avatar.heading)};
    const auto to_view = [&](glm::vec3 own) {
        return lens.turn(ahead * own.x + glm::vec2{-ahead.y, ahead.x} * own.y, own.z);
    };
    // The air slows it, so that it stays in its corridor.
    const float spread = 1 - std::exp(-5 * shatter.age);
    const glm::vec3 flight =
        to_view(middle * 0.24F + scatter.next() * 0.13F) + lens.turn(shatter.push * 0.3F, -0.14F);
    glm::vec3 centre =
        lens.to_view(avatar.position) + to_view(middle * avatar.radius) + flight * spread;
    centre.y = std::min(centre.y + gravity / 2 * shatter.age * shatter.age, eye_height - 0.02F);

    const glm::vec3 spin = scatter.next() + glm::vec3{0.0005F};
    const float size = avatar.radius * (1 - 0.35F * spread);
    for (glm::vec3& corner : shard) {
        corner = centre + tumbled(to_view(corner - middle) * size, glm::normalize(spin),
                                  6 * glm::length(spin) * spread * spread);
    }
    return shard;
}

} // namespace

void add_shatter(const Shatter& shatter, const FrameSetup& frame, std::vector<Sprite>& sprites) {
    const SceneAvatar& avatar = shatter.avatar;
    const bool makes_sense = shatter.age >= 0 && shatter.age < Shatter::lasts &&
                             avatar.radius > 0 && avatar.radius <= eye_height &&
                             std::isfinite(avatar.heading) && glm::length(shatter.push) < 2;
    if (!makes_sense || !in_range(avatar.position, frame.lens)) {
        return;
    }
    const Look& look = *frame.look;
    const glm::vec3 place = frame.lens.to_view(avatar.position);
    const float clarity = sprite_clarity(glm::length(place), look);
    const Grade seen{frame.grade.keep * clarity, frame.grade(rgb_of(look.fog) * (1 - clarity))};
    const float opacity =
        std::min(4 * (1 - shatter.age / Shatter::lasts), 1.0F) * range_fade(place);

    Scatter scatter(avatar.position);
    for (int index = 0; index < 6 * shards_per_face; ++index) {
        const Shard whole = shard_of(avatar.shape, index);
        const glm::vec3 middle = (whole[0] + whole[1] + whole[2] + whole[3]) / 4.0F;
        Shard shard = flown(whole, middle, shatter, scatter, frame.lens);
        const glm::vec3 normal = glm::cross(shard[2] - shard[0], shard[3] - shard[1]);
        const float facing = glm::dot(glm::normalize(shard[0]), glm::normalize(normal));
        if (!(std::abs(facing) > 0.05F)) {
            continue;
        }
        if (facing < 0) {
            std::swap(shard[1], shard[3]);
        }
        const bool of_the_eye = index < shards_per_face && index % 2 == 1;
        const Rgb colour = of_the_eye ? Rgb{0.9F} : rgb_of(avatar.colour);
        const Rgb fill = seen(colour * (0.45F + 0.55F * std::abs(facing)));
        const float pixels = avatar.radius * frame.lens.focal / std::max(shard[0].z, 0.1F);
        const Rgb rim = seen(look.inked ? Rgb{0.05F} : colour * 0.7F + 0.35F);
        add_quad({.upper = fill,
                  .lower = fill,
                  .mark = fill,
                  // Far off, the rims would be all that there is to see.
                  .rim = glm::mix(fill, rim, std::min(pixels / 60, 1.0F)),
                  .rim_width = 1,
                  // It is gone before it would fill the view.
                  .opacity = opacity * glm::smoothstep(0.2F, 0.45F, shard[0].z)},
                 shard, frame.lens.range_of(shard[0]), frame, sprites);
    }
}

} // namespace mazewars::render
