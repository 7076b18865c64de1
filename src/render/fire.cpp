#include "render/fire.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace mazewars::render {
namespace {

constexpr Rgb white_heat{1, 0.93F, 0.62F};
constexpr Rgb ember{0.78F, 0.16F, 0.04F};
constexpr float gun_drop = eye_height - gun_height;

/// Pale enough to show against the dark themes' walls.
Rgb smoke_colour(const Look& look) {
    return look.inked ? Rgb{0.42F, 0.42F, 0.45F} : Rgb{0.33F, 0.32F, 0.36F};
}

/// From white heat at 0, through flame and ember, to smoke at 1.
/// Without flashes, nothing is hotter than a dull ember.
Rgb cooled(float share, const FrameSetup& frame) {
    const Rgb smoke = smoke_colour(*frame.look);
    const std::array stages{white_heat, flame, ember, smoke, smoke};
    const float place = std::clamp(share, frame.flashes ? 0 : 0.9F, 1.0F) * 3;
    const auto stage = static_cast<std::size_t>(place);
    return glm::mix(stages.at(stage), stages.at(stage + 1), glm::fract(place));
}

/// Fast at first and then slow, as a share goes from 0 to 1.
float eased_out(float share) {
    const float left = 1 - share;
    return 1 - left * left * left;
}

/// How many pixels `length` covers at `place`, by which a level of detail is chosen.
float pixels_of(float length, glm::vec3 place, const CameraProjection& lens) {
    return length * lens.focal / std::max(place.z, 0.1F);
}

/// Sparks that are thrown up to `reach` from `centre`, and fall as `spent` goes from 0 to 1.
void add_sparks(glm::vec3 centre, float reach, float spent, int count, Scatter& scatter,
                const FrameSetup& frame, std::vector<Sprite>& sprites) {
    if (!frame.flashes) {
        return;
    }
    const int shown =
        std::min(count, static_cast<int>(pixels_of(reach, centre, frame.lens) / 8) - 1);
    for (int spark = 0; spark < shown; ++spark) {
        const glm::vec3 aim = scatter.next() * reach;
        const auto place = [&](float time) {
            const float fall = (0.6F * reach * time - std::abs(aim.z) * 1.2F) * time;
            return centre + frame.lens.turn(glm::vec2{aim} * eased_out(time), fall);
        };
        add_streak({place(spent), place(std::max(spent - 0.08F, 0.0F)), 0.016F, 0.3F, flame,
                    std::min(3 * (1 - spent), 1.0F)},
                   frame, sprites);
    }
}

/// The sudden light with which something bursts.
void add_flare(const Puff& puff, const FrameSetup& frame, std::vector<Sprite>& sprites) {
    if (frame.flashes) {
        add_puff(puff, frame, sprites);
    }
}

} // namespace

Scatter::Scatter(glm::vec2 place)
    : random_(std::bit_cast<std::uint64_t>(std::array{place.x, place.y})) {}

glm::vec3 Scatter::next() {
    const auto one = [this] { return static_cast<float>(random_.between(-1000, 1000)) / 1000; };
    return {one(), one(), one()};
}

void add_puff(const Puff& puff, const FrameSetup& frame, std::vector<Sprite>& sprites) {
    const CameraProjection& lens = frame.lens;
    const float depth = puff.centre.z;
    // It is gone before it would fill the view.
    const float near_fade = glm::smoothstep(0.2F + puff.radius, 0.5F + 2 * puff.radius, depth);
    const float opacity =
        puff.opacity * (lens.from_above ? 1 : near_fade * range_fade(puff.centre));
    if (opacity < 0.02F) {
        return;
    }
    const bool inked = frame.look->inked;
    const bool light = puff.shining && !inked;
    const float clarity = sprite_clarity(depth, *frame.look);
    const Rgb colour = light ? puff.colour * (frame.grade.keep * clarity)
                             : frame.grade(glm::mix(rgb_of(frame.look->fog), puff.colour, clarity));
    const glm::vec2 place = lens.project(puff.centre);
    const float radius = std::max(puff.radius * lens.focal / depth, 1.0F);
    const float blend = inked ? 0.16F : light ? 0.6F : 0.62F;
    const Streak streak{.head = place,
                        .head_radius = radius,
                        .tail_radius = radius,
                        .head_depth = depth,
                        .tail_depth = depth,
                        .core_share = light ? 0.12F : 1 - blend / 2,
                        .core_blend = blend,
                        .thickness = puff.radius,
                        .core = colour,
                        .halo = light ? colour * 2.0F : colour,
                        .cover = light ? 0.0F : 1.0F,
                        .opacity = std::min(opacity, 1.0F)};
    add_if_seen({lens.box_between(place - radius, place + radius),
                 lens.range_of(puff.centre) - (lens.from_above ? 0 : puff.lead),
                 shift_within(std::max(radius * blend * 0.7F, 2.0F)), streak},
                depth - puff.radius, frame, sprites);
}

void add_shell(const SceneShot& shot, const FrameSetup& frame, std::vector<Sprite>& sprites) {
    const glm::vec3 head = frame.lens.to_view(shot.position, gun_drop);
    const glm::vec3 back = -frame.lens.turn({std::cos(shot.heading), std::sin(shot.heading)});
    const auto behind = [&](float length) {
        return head + back * std::min(length, std::max(0.0F, shot.flown));
    };
    if (!frame.lens.from_above) {
        add_streak({head, behind(0.8F), 0.03F, 0.2F, rgb_of(shot.colour), 0.6F}, frame, sprites);
    }
    add_streak({head, behind(0.26F), 0.075F, 0.3F, flame}, frame, sprites);
}

void add_blast(const Burst& burst, const FrameSetup& frame, std::vector<Sprite>& sprites) {
    const float spent = burst.age / burst_seconds;
    const glm::vec3 centre = frame.lens.to_view(burst.position, gun_drop);
    add_puff({.centre = centre + frame.lens.turn({}, -0.08F * spent),
              .radius = 0.05F + 0.1F * eased_out(spent),
              .colour = cooled(1.8F * spent, frame),
              .opacity = 1 - spent,
              .lead = 0.2F},
             frame, sprites);
    if (spent < 0.6F) {
        add_flare({centre, 0.2F, flame, 1 - 4 * spent, true, 0.21F}, frame, sprites);
        Scatter scatter(burst.position);
        add_sparks(centre, 0.3F, spent / 0.6F, 5, scatter, frame, sprites);
    }
}

void add_muzzle_flash(glm::vec2 muzzle, glm::vec2 aim, float age, const FrameSetup& frame,
                      std::vector<Sprite>& sprites) {
    constexpr float flash_lasts = 0.12F;
    constexpr float smoke_lasts = 0.4F;
    if (age < 0 || age >= smoke_lasts) {
        return;
    }
    const auto ahead = [&](float by) { return frame.lens.to_view(muzzle + aim * by, gun_drop); };
    const float spent = age / smoke_lasts;
    add_puff({ahead(0.04F + 0.14F * eased_out(spent)), 0.04F + 0.06F * spent,
              cooled(3 * spent, frame), 0.8F * (1 - spent)},
             frame, sprites);
    if (age < flash_lasts && frame.flashes) {
        add_streak({ahead(0.03F), ahead(0.3F), 0.15F, 0.3F, flame, 1 - age / flash_lasts}, frame,
                   sprites);
    }
}

void add_explosion(glm::vec2 place, float size, float age, const FrameSetup& frame,
                   std::vector<Sprite>& sprites) {
    constexpr int fireballs = 9;
    const float spent = age / (5 * size);
    if (spent < 0 || spent >= 1) {
        return;
    }
    const CameraProjection& lens = frame.lens;
    const glm::vec3 centre = lens.to_view(place, eye_height - size);
    const float grown = eased_out(std::min(1.6F * spent, 1.0F));
    Scatter scatter(place);
    for (int ball = 0; ball < fireballs; ++ball) {
        // Those that are drawn last are the innermost, and stay hot the longest.
        const float outer = 1 - static_cast<float>(ball) / fireballs;
        const glm::vec3 aim = scatter.next() * (size * 1.5F * outer * grown);
        const float rise = (0.35F * spent + 0.2F * size * grown) - 0.6F * aim.z;
        add_puff({.centre = centre + lens.turn(glm::vec2{aim}, -rise),
                  .radius = size * (0.4F + grown * (0.35F + 0.55F * outer)),
                  .colour = cooled(spent * (spent * 1.2F + 1.6F * outer) + 0.15F * outer, frame),
                  .opacity = std::min(2 * (1 - spent), 1.0F),
                  .lead = size * (3 - 1.5F * outer)},
                 frame, sprites);
    }
    add_flare({centre, 2.6F * size, flame, 1 - 5 * spent, true, 4 * size}, frame, sprites);
    if (spent < 0.7F) {
        add_sparks(centre, 3.4F * size, spent / 0.7F, 14, scatter, frame, sprites);
    }
}

void add_plume(const Plume& plume, const FrameSetup& frame, std::vector<Sprite>& sprites) {
    constexpr float rises_per_second = 0.8F;
    const glm::vec3 foot = frame.lens.to_view(plume.place, eye_height - plume.height);
    const bool large = pixels_of(plume.size, foot, frame.lens) > 9;
    const int puffs = (large ? 4 : 2) + (plume.burning ? (large ? 3 : 1) : 0);
    const auto count = static_cast<float>(puffs);
    // From above, a plume that rose straight would hide what it rises from.
    const glm::vec2 wind = glm::vec2{1, -1} * (frame.lens.from_above ? 1.2F : 0.3F);
    const float released = frame.seconds * rises_per_second * count + plume.phase;
    for (int puff = puffs - 1; puff >= 0; --puff) {
        const float risen = (static_cast<float>(puff) + glm::fract(released)) / count;
        // Each puff leans its own way, a golden angle on from the one before.
        const float lean = 2.4F * (std::floor(released) - static_cast<float>(puff));
        const glm::vec2 drift = wind * risen + glm::vec2{std::cos(lean), std::sin(lean)} * 0.35F;
        const float height = std::min(3.4F * plume.size, 1 - plume.height) * risen;
        add_puff({.centre = foot + frame.lens.turn(drift * plume.size, -height),
                  .radius = plume.size * (0.45F + 0.55F * risen),
                  .colour = cooled(plume.burning ? 0.05F + 1.7F * risen : 1, frame),
                  .opacity = plume.opacity * std::min(12 * risen, 1.05F * (1 - risen)),
                  .lead = plume.lead},
                 frame, sprites);
    }
}

} // namespace mazewars::render
