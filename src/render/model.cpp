#include "render/model.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace mazewars::render {
namespace {

using Pattern = Facet::Pattern;

/// On the map, with z up. It is to the south, which is the side that is seen from above.
constexpr glm::vec3 to_sun{-0.5F, 0.28F, 0.82F};
/// In cells.
constexpr float slat_pitch = 0.045F;
constexpr float chevron_pitch = 0.13F;
/// In pixels to a cell. Below this only an inked theme draws rims.
constexpr float least_rimmed_scale = 30;
constexpr float struck_flash_seconds = 0.16F;

/// A material in full light.
struct Surface {
    Rgb fill{};
    Rgb rim{};
};

Surface surface_of(Material material, Theme theme, Rgb colour) {
    constexpr Rgb ink{0.05F};
    if (material == Material::Crystal || material == Material::Field) {
        return {colour * 0.95F + 0.12F, theme == Theme::Alto ? ink : colour * 0.5F + 0.6F};
    }
    if (material == Material::Chrome) {
        return {Rgb{0.68F} + colour * 0.16F, theme == Theme::Alto ? ink : Rgb{0.95F}};
    }
    const bool paint = material != Material::Steel;
    const float depth = material == Material::Armour ? 0.72F : 1;
    switch (theme) {
    case Theme::Vector:
        return paint ? Surface{colour * (0.9F * depth) + 0.02F, colour * 0.75F + 0.45F}
                     : Surface{colour * 0.06F + Rgb{0.14F, 0.15F, 0.21F}, colour * 0.5F + 0.16F};
    case Theme::Alto:
        return {paint ? colour * (0.9F * depth) + 0.16F : Rgb{0.62F, 0.63F, 0.66F}, ink};
    case Theme::Stone: break;
    }
    return paint ? Surface{colour * (0.86F * depth) + 0.07F, colour * (0.8F * depth) + 0.24F}
                 : Surface{{0.3F, 0.29F, 0.28F}, {0.44F, 0.42F, 0.39F}};
}

/// False also for a face that is so nearly edge on that it would cover less than a pixel or so.
bool faces_the_eye(const std::array<glm::vec3, 4>& corners, float focal) {
    const float depth = std::max({corners[0].z, corners[2].z, 0.1F});
    const float volume =
        glm::dot(corners[0], glm::cross(corners[2] - corners[0], corners[3] - corners[1]));
    return volume * focal * focal > 2 * depth * depth * depth;
}

/// Everything of one colour, with no rim.
Facet flat_facet(Rgb colour, float opacity) {
    return {.upper = colour, .lower = colour, .mark = colour, .opacity = opacity};
}

/// Lays the pattern's axes, which are in view space, on the plane through `middle`.
void map_pattern(Facet& facet, glm::vec3 middle, glm::vec3 across, glm::vec3 down, float focal) {
    const glm::vec3 normal = glm::cross(across, down);
    const glm::vec3 per_pixel = glm::vec3{1 / focal, 1 / focal, 1} / glm::dot(normal, middle);
    facet.nearness = normal * per_pixel;
    facet.across = glm::cross(down, middle) * per_pixel;
    facet.down = glm::cross(middle, across) * per_pixel;
    // A face that is seen at a slant has fewer pixels one way: take the mean of the two.
    facet.sharpness =
        focal * std::sqrt(std::abs(glm::dot(normal, middle)) / std::max(middle.z, 0.1F));
}

} // namespace

Model::Model(const Machine& machine, const FrameSetup& frame, std::vector<Sprite>& sprites)
    : machine_(&machine), frame_(&frame), sprites_(&sprites),
      foot_(frame.lens.to_view(machine.position, eye_height)),
      scale_(frame.lens.focal / std::max(foot_.z, 0.4F)),
      opacity_(std::clamp(machine.opacity, 0.0F, 1.0F) *
               (frame.lens.from_above ? 1 : range_fade(foot_))) {
    const float clarity = sprite_clarity(frame.lens.range_of(foot_), *frame.look);
    seen_ = {frame.grade.keep * clarity, frame.grade(rgb_of(frame.look->fog) * (1 - clarity))};
    face(0);
}

void Model::face(float heading) {
    const CameraProjection& lens = frame_->lens;
    const glm::vec2 ahead{std::cos(heading), std::sin(heading)};
    const glm::vec2 right{-ahead.y, ahead.x};
    const auto own = [&](glm::vec3 on_map) {
        return glm::vec3{glm::dot(glm::vec2{on_map}, ahead), glm::dot(glm::vec2{on_map}, right),
                         on_map.z};
    };
    axes_ = {lens.turn(ahead), lens.turn(right), lens.turn({}, -1)};
    eye_ = own(lens.from_above ? glm::vec3{0, overhead_tilt, 1} * 1000.0F
                               : glm::vec3{lens.position - machine_->position, eye_height});
    // Half of the light comes from the viewer, so that no side that is seen is black.
    to_light_ = own(to_sun) * 0.62F + glm::normalize(eye_) * 0.42F;
}

Model::Quad Model::to_view(const Quad& quad) const {
    return {foot_ + axes_ * quad[0], foot_ + axes_ * quad[1], foot_ + axes_ * quad[2],
            foot_ + axes_ * quad[3]};
}

Facet Model::finish(Material material, Pattern pattern, glm::vec3 normal) const {
    const Machine& machine = *machine_;
    const bool inked = frame_->look->inked;
    const bool shines = material == Material::Crystal || material == Material::Field;
    const Rgb colour = rgb_of(machine.colour);
    auto [fill, rim] = surface_of(material, frame_->theme, colour);
    const float lit = std::max(glm::dot(normal, to_light_), 0.0F);
    const float light = inked || shines ? 0.68F + 0.4F * lit : 0.42F + 0.78F * lit;
    Rgb mark = fill * 0.3F;
    if (pattern == Pattern::Badge) {
        // Whichever stands out from the paint.
        mark = glm::dot(colour, Rgb{0.25F, 0.65F, 0.1F}) > (inked ? 0.45F : 0.7F) ? Rgb{0.06F}
                                                                                  : Rgb{1.15F};
    } else if (pattern == Pattern::Lamps || pattern == Pattern::Chevrons) {
        mark = Rgb{1, 0.86F, pattern == Pattern::Lamps ? 0.55F : 0.15F} / light;
    } else if (shines || (material == Material::Steel && !inked)) {
        mark = inked ? colour : rim * 1.15F;
    }
    // From above the parts are small, and dark lines keep them apart best.
    rim = frame_->lens.from_above && !shines && !inked ? fill * 0.25F : rim;
    // Far off, the rims would be all that there is to see.
    rim = glm::mix(fill * light, rim, std::clamp(scale_ / 130, 0.25F, 1.0F));

    const float soot = machine.since_destroyed ? 0.88F : 0.3F * (1 - machine.health);
    const float brightest = machine.kind == Machine::Kind::Tank ? 0.7F : 0.15F;
    const float flash =
        frame_->flashes
            ? brightest * std::max(1 - machine.since_struck / struck_flash_seconds, 0.0F)
            : 0;
    const auto shown = [&](Rgb clean) {
        const Rgb charred{0.08F + glm::dot(clean, Rgb{inked ? 0.16F : 0.08F})};
        return seen_(glm::mix(glm::mix(clean, charred, soot), Rgb{1}, flash));
    };
    const bool neon = frame_->theme == Theme::Vector && !frame_->lens.from_above;
    const float rim_width = std::max(scale_ * (neon ? 0.006F : 0.0028F), 0.7F);
    const float shade = normal.z > 0.99F ? 0.88F : inked ? 0.92F : 0.66F;
    return {.pattern = pattern,
            .emblem = emblem_of(machine.emblem.value_or(0)),
            .upper = shown(fill * light),
            .lower = shown(fill * (light * shade)),
            .mark = shown(mark * light),
            .rim = shown(rim),
            .rim_width = inked || scale_ > least_rimmed_scale ? rim_width : 0,
            .rim_softness = neon ? std::max(rim_width, 1.0F) : 1,
            .fill_cover = material == Material::Field ? 0.45F : 1};
}

void Model::add_facet(Facet facet, const Quad& in_view) {
    facet.opacity *= opacity_ * fade_;
    add_quad(facet, in_view, order_, *frame_, *sprites_);
}

void Model::add_face(const Quad& quad, const Prism& prism, Pattern pattern) {
    const Quad in_view = to_view(quad);
    if (!faces_the_eye(in_view, frame_->lens.focal)) {
        return;
    }
    const glm::vec3 across = (quad[1] + quad[2] - quad[0] - quad[3]) / 4.0F;
    const glm::vec3 down = (quad[2] + quad[3] - quad[0] - quad[1]) / 4.0F;
    const glm::vec2 half{glm::length(across), glm::length(down)};
    const float unit = std::min(half.x, half.y);
    const float pitch = pattern == Pattern::Chevrons ? chevron_pitch : slat_pitch;
    // A pattern that is finer than the pixels would only flicker.
    if ((pattern == Pattern::Badge ? unit : pitch) * scale_ < 2.6F ||
        (pattern == Pattern::Badge && !machine_->emblem)) {
        pattern = Pattern::None;
    }
    const glm::vec3 normal = glm::normalize(glm::cross(across, down));
    Facet facet = finish(prism.material, pattern, normal);
    facet.gradient = unit / (2 * half.y);
    facet.frequency = pattern == Pattern::Ring ? 4 : unit / pitch;
    // The back of a track runs up as its front runs down, and its two sides mirror each other.
    const float way = normal.x > 0.1F || normal.y < -0.1F ? -1 : 1;
    facet.phase =
        glm::fract(way * prism.rolled / (pattern == Pattern::Wheels ? 8 * pitch : 4 * pitch));
    map_pattern(facet, (in_view[0] + in_view[1] + in_view[2] + in_view[3]) / 4.0F,
                axes_ * across * (unit / half.x), axes_ * down * (unit / half.y),
                frame_->lens.focal);
    add_facet(facet, in_view);
}

void Model::add(const Prism& prism) {
    constexpr std::array<glm::vec2, 4> signs{{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
    Quad low;
    Quad high;
    for (std::size_t corner = 0; corner < signs.size(); ++corner) {
        low[corner] = {prism.centre + signs[corner] * prism.base, prism.bottom};
        high[corner] = {prism.centre + glm::vec2{prism.lean, 0} + signs[corner] * prism.roof,
                        prism.top};
    }
    const std::array patterns{prism.on_front, prism.on_sides, prism.on_back, prism.on_sides};
    for (std::size_t side = 0; side < patterns.size(); ++side) {
        const std::size_t next = (side + 1) % 4;
        add_face({high[next], high[side], low[side], low[next]}, prism, patterns[side]);
    }
    if (prism.material != Material::Field) {
        add_face(high, prism, prism.on_top);
    }
}

void Model::add_plan(const Prism& prism) {
    const glm::vec2 half = glm::max(prism.base, prism.roof);
    const auto corner = [&](float x, float y) {
        return glm::vec3{prism.centre + glm::vec2{x, y} * half, (prism.bottom + prism.top) / 2};
    };
    add_face({corner(1, -1), corner(1, 1), corner(-1, 1), corner(-1, -1)}, prism, prism.on_top);
}

void Model::add_stack(std::span<const Prism> prisms) {
    const auto level = std::ranges::find_if(prisms, [&](const Prism& b) { return b.top > eye_.z; });
    std::for_each(prisms.begin(), level, [this](const Prism& prism) { add(prism); });
    std::for_each(prisms.rbegin(), std::make_reverse_iterator(level),
                  [this](const Prism& prism) { add(prism); });
}

void Model::add_level(Facet facet, glm::vec2 half, float height) {
    map_pattern(facet, foot_ + axes_[2] * height, axes_[1] * half.y, -axes_[0] * half.y,
                frame_->lens.focal);
    add_facet(facet, to_view({glm::vec3{half.x, -half.y, height}, glm::vec3{half, height},
                              glm::vec3{-half.x, half.y, height}, glm::vec3{-half, height}}));
}

void Model::add_marking(float radius, Pattern pattern, Colour colour) {
    Facet facet = flat_facet(seen_(rgb_of(colour)), static_cast<float>(colour.a) / 255);
    facet.pattern = pattern;
    facet.emblem = emblem_of(machine_->emblem.value_or(0));
    facet.fill_cover = 0;
    // A ring is as thick in pixels at any size, until that would be too thin to follow.
    facet.frequency = 1 / std::clamp(0.9F / (radius * scale_), 0.03F, 0.12F);
    add_level(facet, {radius, radius}, 0);
}

void Model::add_outline(glm::vec2 half, float height, Colour colour, bool hull) {
    Facet facet = flat_facet(Rgb{frame_->look->inked ? 0.72F : 0.05F}, 1);
    if (hull) {
        facet.pattern = Pattern::Hull;
        facet.mark = finish(Material::Armour, Pattern::None, {0, 0, 1}).upper;
        // Treads that were too fine to see would flicker, so there they are as long as the track.
        const bool treads = scale_ * 2 * slat_pitch > 3.5F;
        facet.frequency = treads ? half.y / (2 * slat_pitch) : 0.01F;
        facet.phase = treads ? glm::fract(machine_->travelled / (4 * slat_pitch)) : 0;
    }
    facet.rim = rgb_of(colour);
    facet.rim_width = std::clamp(scale_ / 60, 0.5F, 2.0F) + 0.5F;
    add_level(facet, half + (facet.rim_width - 0.5F) / scale_, height);
}

void Model::add_sign(float height, const std::array<glm::vec2, 4>& corners, Colour colour) {
    const CameraProjection& lens = frame_->lens;
    const glm::vec3 anchor = foot_ + axes_[2] * height;
    if (anchor.z < 0.1F) {
        return;
    }
    // On whole pixels, so that it is crisp.
    const glm::vec2 place = glm::round(lens.project(anchor) + lens.middle()) - lens.middle();
    Quad in_view;
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        in_view[corner] = glm::vec3{(place + corners[corner]) / lens.focal, 1} * anchor.z;
    }
    add_facet(flat_facet(frame_->grade(rgb_of(colour)), static_cast<float>(colour.a) / 255),
              in_view);
}

} // namespace mazewars::render
