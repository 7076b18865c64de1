// Pickups and their pads, and the shield around an avatar. Each is told by its outline: a zigzag, a
// dish on a mast, and a knight's shield.
#include "render/fire.hpp"
#include "render/model.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace mazewars::render {
namespace {

constexpr float full_circle = 2 * std::numbers::pi_v<float>;

// All three are broad along x, and stand between 0.2 and 0.7 high.

constexpr Prism zig(float bottom, float from, float to) {
    return {.centre = {from, 0},
            .bottom = bottom,
            .top = bottom + 0.12F,
            .base = {0.05F, 0.04F},
            .lean = to - from,
            .material = Material::Crystal};
}
constexpr std::array zigzag{zig(0.22F, -0.11F, 0.11F), zig(0.34F, 0.11F, -0.11F),
                            zig(0.46F, -0.11F, 0.11F)};

constexpr std::array<Prism, 4> dish{{
    {.bottom = 0.2F, .top = 0.27F, .base = {0.09F, 0.09F}, .roof = {0.03F, 0.03F}},
    {.bottom = 0.27F, .top = 0.4F, .base = {0.018F, 0.018F}, .material = Material::Chrome},
    {.bottom = 0.4F,
     .top = 0.51F,
     .base = {0.03F, 0.03F},
     .roof = {0.17F, 0.17F},
     .material = Material::Crystal},
    {.bottom = 0.51F,
     .top = 0.63F,
     .base = {0.014F, 0.014F},
     .roof = {0.006F, 0.006F},
     .material = Material::Chrome},
}};

constexpr std::array<Prism, 4> heater{{
    {.bottom = 0.21F,
     .top = 0.32F,
     .base = {0.004F, 0.02F},
     .roof = {0.12F, 0.035F},
     .material = Material::Crystal},
    {.bottom = 0.32F,
     .top = 0.41F,
     .base = {0.12F, 0.035F},
     .roof = {0.16F, 0.035F},
     .material = Material::Crystal},
    {.bottom = 0.41F,
     .top = 0.62F,
     .base = {0.16F, 0.035F},
     .material = Material::Crystal,
     .on_sides = Facet::Pattern::Badge},
    {.bottom = 0.62F,
     .top = 0.67F,
     .base = {0.16F, 0.035F},
     .roof = {0.004F, 0.02F},
     .material = Material::Crystal},
}};

class PickupBuilder {
public:
    PickupBuilder(const ScenePickup& pickup, const FrameSetup& frame, std::vector<Sprite>& sprites)
        : pickup_(pickup), frame_(frame), sprites_(sprites),
          paint_{.position = pickup.position,
                 .colour = colour_of(pickup.power),
                 .emblem = static_cast<int>(Emblem::Cross)},
          model_(paint_, frame, sprites), centre_(frame.lens.to_view(pickup.position)),
          range_(frame.lens.range_of(centre_)), progress_(std::clamp(pickup.progress, 0.0F, 1.0F)) {
    }

    void build() {
        switch (pickup_.state) {
        case ScenePickup::State::Stocked:
            add_pad(1);
            add_token();
            break;
        case ScenePickup::State::Empty: add_pad(progress_); break;
        case ScenePickup::State::Worn: add_shell(0.31F, 1); break;
        case ScenePickup::State::Broken:
            add_shell(0.31F + 0.3F * std::sqrt(progress_), 1 - progress_);
            break;
        }
    }

private:
    /// An inner ring grows to meet the outer one as the pickup comes back.
    void add_pad(float share) {
        constexpr float radius = 0.36F;
        model_.sort_at(range_ + 4 * view_range);
        model_.add_marking(radius, Facet::Pattern::Ring, paint_.colour);
        model_.add_marking(radius * (0.1F + 0.75F * share), Facet::Pattern::Ring,
                           paint_.colour.with_alpha(150));
    }

    void add_token() {
        const float opacity = glm::smoothstep(0.3F, 0.6F, glm::length(centre_));
        add_shadow(centre_, 0.16F, rgb_of(paint_.colour), 0.8F * clarity(), frame_, sprites_);
        // It sways about facing the eye, so that it is never seen edge on.
        const glm::vec2 to_eye = frame_.lens.position - pickup_.position;
        const float sway = 0.6F * std::sin(frame_.seconds * full_circle / 4);
        const float facing = std::atan2(to_eye.y, to_eye.x) - full_circle / 4 + sway;
        model_.sort_at(range_);
        model_.fade(opacity);
        model_.face(pickup_.power == Power::Radar ? frame_.seconds * full_circle / 4 : facing);
        const float beat = glm::fract(frame_.seconds);
        switch (pickup_.power) {
        case Power::Bounce: {
            add_floating(zigzag);
            const glm::vec2 tip = glm::vec2{std::cos(facing), std::sin(facing)} * 0.11F;
            add_light(pickup_.position + tip, 0.64F + 0.5F * beat * (1 - beat), 0.09F, 0, opacity);
            break;
        }
        case Power::Radar:
            add_floating(dish);
            add_light(pickup_.position, 0.64F, 0.06F, 0, opacity);
            add_light(pickup_.position, 0.64F, 0.022F, 0.04F + 0.2F * beat, opacity * (1 - beat));
            break;
        case Power::Shield: add_floating(heater); break;
        }
    }

    template <std::size_t Count>
    void add_floating(std::array<Prism, Count> prisms) {
        for (Prism& prism : prisms) {
            prism.bottom += bob();
            prism.top += bob();
        }
        model_.add_stack(prisms);
    }

    /// A ball of light, or with a `ring` a circle that faces the eye.
    void add_light(glm::vec2 place, float height, float radius, float ring, float opacity) {
        const glm::vec3 at = frame_.lens.to_view(place, eye_height - height - bob());
        add_streak({at, at, radius, 0.3F, rgb_of(paint_.colour), opacity * clarity(), ring}, frame_,
                   sprites_);
    }

    /// A ring, and three plates that circle inside it.
    void add_shell(float radius, float opacity) {
        opacity *= glm::smoothstep(0.4F, 0.8F, glm::length(centre_));
        add_streak(
            {centre_, centre_, 0.04F, 0.25F, rgb_of(paint_.colour), opacity * clarity(), radius},
            frame_, sprites_);
        model_.fade(opacity);
        for (const float third : {0.0F, 1.0F, 2.0F}) {
            const float heading = full_circle * (frame_.seconds / 2 + third / 3);
            const glm::vec2 out = glm::vec2{std::cos(heading), std::sin(heading)} * radius;
            model_.face(heading);
            model_.sort_at(frame_.lens.range_of(frame_.lens.to_view(pickup_.position + out)));
            model_.add({.centre = {radius - 0.02F, 0},
                        .bottom = 0.4F,
                        .top = 0.6F,
                        .base = {0.008F, 0.035F},
                        .roof = {0.008F, 0.085F},
                        .material = Material::Field});
        }
    }

    [[nodiscard]] float bob() const { return 0.02F * std::sin(frame_.seconds * full_circle / 2); }
    [[nodiscard]] float clarity() const {
        return sprite_clarity(range_, *frame_.look) * range_fade(centre_);
    }

    const ScenePickup& pickup_;
    const FrameSetup& frame_;
    std::vector<Sprite>& sprites_;
    Machine paint_;
    Model model_;
    /// In view space, level with the eye.
    glm::vec3 centre_;
    float range_;
    float progress_;
};

} // namespace

Colour colour_of(Power power) {
    switch (power) {
    case Power::Bounce: return Colour::rgb(0xffb020);
    case Power::Radar: return Colour::rgb(0x3ce070);
    case Power::Shield: break;
    }
    return Colour::rgb(0x48c4ff);
}

void add_pickup(const ScenePickup& pickup, const FrameSetup& frame, std::vector<Sprite>& sprites) {
    constexpr float reach = 0.7F;
    if (!in_range(pickup.position, frame.lens) || std::isnan(pickup.progress)) {
        return;
    }
    const glm::vec3 centre = frame.lens.to_view(pickup.position);
    if (centre.z > -reach &&
        !clear_of_walls(frame.lens.box_around(centre, reach), centre.z - reach, frame).empty()) {
        PickupBuilder(pickup, frame, sprites).build();
    }
}

} // namespace mazewars::render
