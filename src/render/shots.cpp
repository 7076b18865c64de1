// Shots and bursts, as streaks in the picture and as lights on the walls.
#include "render/fire.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace mazewars::render {
namespace {

/// Shots fly a little below the eye, so that they have perspective and leave the aim clear.
constexpr float shot_drop = 0.07F;

bool alive(const Burst& burst) {
    return burst.age >= 0 && burst.age < burst_seconds;
}

/// Dashes from `head` back to where the shot left.
void add_trace(const SceneShot& shot, glm::vec3 head, glm::vec3 back, const FrameSetup& frame,
               std::vector<Sprite>& sprites) {
    constexpr float pitch = 0.3F;
    const float flown = std::min(std::max(0.0F, shot.flown), view_range);
    // They are counted from the start, so that they stay put as the shot flies on.
    for (int dash = 1; static_cast<float>(dash) * pitch < flown; ++dash) {
        const glm::vec3 end = head + back * (flown - static_cast<float>(dash) * pitch);
        add_streak({end, end + back * (0.6F * pitch), 0.016F, 0.3F, rgb_of(shot.colour)}, frame,
                   sprites);
    }
}

/// A light by the eye would wash the whole picture, and so would many in one place.
void bound_lights(std::span<Light> lights) {
    constexpr float brightest = 0.8F;
    std::array<float, max_lights> crowding{};
    for (std::size_t index = 0; index < lights.size(); ++index) {
        for (const Light& other : lights) {
            const float apart =
                std::hypot(other.aside - lights[index].aside, other.depth - lights[index].depth);
            crowding[index] += std::max({other.colour.r, other.colour.g, other.colour.b}) *
                               std::max(1 - apart / (2 * light_range), 0.0F);
        }
    }
    for (std::size_t index = 0; index < lights.size(); ++index) {
        Light& light = lights[index];
        const float distance = std::hypot(light.aside, light.depth);
        light.colour *= glm::mix(0.06F, 1.0F, glm::smoothstep(0.6F, 3.0F, distance)) * brightest /
                        std::max(crowding[index], brightest);
    }
}

} // namespace

void add_streak(ViewStreak line, const FrameSetup& frame, std::vector<Sprite>& sprites) {
    constexpr float least_depth = 0.15F;
    constexpr float whole_from_depth = 0.6F;
    constexpr float tail_share = 0.4F;
    // On white paper a wide halo is only a smudge.
    if (frame.look->inked) {
        line.radius /= 2;
        line.core_share *= 2;
    }
    if (line.head.z <= least_depth) {
        return;
    }
    if (line.tail.z < least_depth) {
        line.tail = glm::mix(line.head, line.tail,
                             (line.head.z - least_depth) / (line.head.z - line.tail.z));
    }
    const CameraProjection& lens = frame.lens;
    const bool inked = frame.look->inked;
    if (!lens.from_above) {
        // However near it comes, it covers only a small part of the picture.
        const float widest = static_cast<float>(lens.height) * (frame.flashes ? 0.13F : 0.05F);
        line.radius = std::min(line.radius, widest * line.head.z / lens.focal);
    }
    // However far off, a core stays about a pixel wide.
    const float least_radius = 0.6F / line.core_share;
    const glm::vec2 head = lens.project(line.head);
    const glm::vec2 tail = lens.project(line.tail);
    const Streak streak{
        .head = head,
        .to_tail = tail - head,
        .head_radius = std::max(line.radius * lens.focal / line.head.z, least_radius),
        .tail_radius = std::max(tail_share * line.radius * lens.focal / line.tail.z, least_radius),
        .head_depth = line.head.z,
        .tail_depth = line.tail.z,
        .ring = line.ring * lens.focal / line.head.z,
        .core_share = line.core_share,
        .core_blend = line.core_share * (inked ? 0.25F : 0.8F),
        .thickness = line.radius,
        // Light is added to pixels that have the tint already.
        .core = inked ? frame.grade(line.colour * 0.5F)
                      : (line.colour * 0.2F + 0.8F) * frame.grade.keep,
        .halo = inked ? frame.grade(line.colour) : line.colour * (1.9F * frame.grade.keep),
        .cover = inked ? 1.0F : 0.0F,
        .opacity = line.opacity * glm::smoothstep(least_depth, whole_from_depth, line.head.z)};
    const float head_reach = streak.head_radius + streak.ring;
    const ScreenBox box = lens.box_between(glm::min(head - head_reach, tail - streak.tail_radius),
                                           glm::max(head + head_reach, tail + streak.tail_radius));
    const float finest =
        streak.core_blend *
        (head == tail ? streak.head_radius : std::sqrt(streak.head_radius * streak.tail_radius));
    add_if_seen({box, lens.range_of(line.head), shift_within(finest * 0.6F), streak},
                std::min(line.head.z, line.tail.z) - line.radius, frame, sprites);
}

void add_shot(const SceneShot& shot, const FrameSetup& frame, std::vector<Sprite>& sprites) {
    if (!in_range(shot.position, frame.lens) || !std::isfinite(shot.heading)) {
        return;
    }
    const glm::vec3 head =
        frame.lens.to_view(shot.position, shot.shell ? eye_height - gun_height : shot_drop);
    const glm::vec3 back = -frame.lens.turn({std::cos(shot.heading), std::sin(shot.heading)});
    if (shot.traced) {
        add_trace(shot, head, back, frame, sprites);
    }
    if (shot.shell) {
        add_shell(shot, frame, sprites);
        return;
    }
    const float length = std::min(shot.fast ? 2.0F : 1.0F, std::max(0.0F, shot.flown));
    const Rgb colour = rgb_of(shot.colour);
    add_streak({head, head + back * length, 0.06F, 0.2F, colour}, frame, sprites);
    add_streak({head, head, shot.fast ? 0.16F : 0.13F, 0.22F, colour}, frame, sprites);
    if (shot.bouncing) {
        add_streak({head, head, 0.03F, 0.25F, rgb_of(colour_of(Power::Bounce)), 1, 0.085F}, frame,
                   sprites);
    }
}

void add_burst(const Burst& burst, const FrameSetup& frame, std::vector<Sprite>& sprites) {
    if (!alive(burst) || !in_range(burst.position, frame.lens)) {
        return;
    }
    if (burst.kind == Burst::Kind::Blast) {
        add_blast(burst, frame, sprites);
        return;
    }
    const bool hit = burst.kind == Burst::Kind::Hit;
    const float spent = burst.age / burst_seconds;
    const float left = 1 - spent;
    const Rgb colour = rgb_of(burst.colour);
    // An impact lies on a wall, which would hide half of its flash: draw it a little nearer.
    glm::vec3 centre = frame.lens.to_view(burst.position, hit ? 0 : shot_drop);
    centre *= frame.lens.from_above ? 1 : 1 - 0.15F / std::max(glm::length(centre), 0.3F);

    const float flash = std::max(1 - 3 * spent, 0.0F);
    if (flash > 0 && frame.flashes) {
        add_streak({centre, centre, hit ? 0.34F : 0.2F, 0.2F * flash + 0.02F, colour, flash}, frame,
                   sprites);
    }
    if (hit && frame.flashes) {
        const float ring = 0.12F + 0.3F * (1 - left * left * left);
        add_streak({centre, centre, 0.035F, 0.15F, colour, left * left, ring}, frame, sprites);
    }

    Scatter scatter(burst.position);
    for (int spark = 0; spark < (hit ? 28 : 14); ++spark) {
        const glm::vec3 aim = scatter.next();
        const glm::vec3 flight =
            frame.lens.turn({aim.x, aim.y}, aim.z * 0.6F) * (hit ? 0.65F : 0.36F);
        const auto place = [&](float time) {
            const float slowed = 1 - (1 - time) * (1 - time);
            return centre + flight * slowed + glm::vec3{0, 0.1F * time * time, 0};
        };
        add_streak({place(spent), place(std::max(spent - 0.14F, 0.0F)), 0.014F, 0.25F, colour,
                    std::min(2 * left, 1.0F)},
                   frame, sprites);
    }
}

void find_lights(const Scene& scene, const CameraProjection& lens, std::vector<Light>& lights) {
    lights.clear();
    if (!scene.flashes) {
        return;
    }
    const auto add = [&](glm::vec2 position, Rgb colour) {
        if (!in_range(position, lens)) {
            return;
        }
        const glm::vec3 place = lens.to_view(position);
        if (!lens.box_around(place, light_range).empty()) {
            lights.push_back({place.x, place.z, colour});
        }
    };
    for (const SceneShot& shot : scene.shots) {
        if (shot.traced) {
            continue;
        }
        add(shot.position,
            shot.shell ? flame * 0.5F : rgb_of(shot.colour) * (shot.fast ? 1.3F : 1.0F));
    }
    for (const Machine& machine : scene.machines) {
        if (const float age = machine.since_destroyed.value_or(1); age >= 0 && age < 1) {
            add(machine.position, flame * (2 * (1 - age) * (1 - age)));
        }
    }
    for (const Burst& burst : scene.bursts) {
        if (alive(burst)) {
            const float left = 1 - burst.age / burst_seconds;
            const Rgb colour =
                burst.kind == Burst::Kind::Blast ? flame * 0.6F : rgb_of(burst.colour);
            add(burst.position, colour * (1.3F * left * left));
        }
    }
    if (lights.size() > max_lights) {
        std::sort(lights.begin(), lights.end(), [](const Light& a, const Light& b) {
            return a.aside * a.aside + a.depth * a.depth < b.aside * b.aside + b.depth * b.depth;
        });
        lights.resize(max_lights);
    }
    bound_lights(lights);
}

} // namespace mazewars::render
