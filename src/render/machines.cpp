// Poses tanks, factories and beacons, and adds the signs that go with them.
#include "render/blueprints.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace mazewars::render {
namespace {

/// A building faces north, so that from above its emblem is upright.
constexpr float north = -std::numbers::pi_v<float> / 2;

/// Levels of detail, by the pixels to a cell where a tank stands. Below `fine_scale` it loses its
/// small parts, and from above it is flat. Below `coarse_scale` its tracks are one piece.
constexpr float fine_scale = 128;
constexpr float coarse_scale = 90;
constexpr float smoking_scale = 28;

float radius_of(Machine::Kind kind) {
    return kind == Machine::Kind::Tank ? 0.22F : 0.45F;
}

bool makes_sense(const Machine& machine) {
    return std::isfinite(machine.heading + machine.aim + machine.travelled + machine.opacity) &&
           machine.health >= 0 && machine.health <= 1 && machine.since_fired >= 0 &&
           machine.since_struck >= 0 && machine.since_destroyed.value_or(0) >= 0 &&
           machine.progress.value_or(0) >= 0 && machine.progress.value_or(0) <= 1;
}

/// Adds all that belongs to one machine.
class MachineBuilder {
public:
    MachineBuilder(const Machine& machine, const FrameSetup& frame, std::vector<Sprite>& sprites)
        : machine_(machine), frame_(frame), sprites_(sprites), model_(machine, frame, sprites),
          foot_(frame.lens.to_view(machine.position, eye_height)) {}

    void build() {
        switch (machine_.kind) {
        case Machine::Kind::Tank: build_tank(); break;
        case Machine::Kind::Factory:
            machine_.since_destroyed ? build_ruin() : build_factory();
            break;
        case Machine::Kind::Beacon: build_beacon(); break;
        }
        if (machine_.since_destroyed) {
            add_explosion(machine_.position, radius_of(machine_.kind), *machine_.since_destroyed,
                          frame_, sprites_);
        } else {
            add_signs();
        }
    }

private:
    /// From above, what is on a lower layer is drawn first, and within a layer what is north.
    enum class Layer : std::uint8_t { Floor, Wrecks, Tanks, Buildings };

    [[nodiscard]] bool from_above() const { return frame_.lens.from_above; }

    /// `lead` is as in `Puff`.
    void sort_into(Layer layer, float lead = 0) {
        if (from_above()) {
            model_.sort_at(static_cast<float>((4 - static_cast<int>(layer)) * 4 * max_maze_side) -
                           foot_.y);
        } else {
            model_.sort_at(frame_.lens.range_of(foot_) +
                           (layer == Layer::Floor ? 2 * ray_range : -lead));
        }
    }

    /// 0 when the eye is within `gone` of the machine's middle along both axes.
    [[nodiscard]] float clearance(float gone) const {
        const glm::vec2 away = glm::abs(frame_.lens.position - machine_.position);
        return from_above() ? 1 : glm::smoothstep(gone, gone + 0.25F, std::max(away.x, away.y));
    }

    /// The ring of one that is selected, and in first person a shadow in a pool of `glow`.
    void add_ground(float radius, Rgb glow) {
        sort_into(Layer::Floor);
        if (machine_.selected) {
            model_.add_marking(radius * 1.12F + 3 / model_.scale(), Facet::Pattern::Ring,
                               Colour::rgb(frame_.look->inked ? 0x0d9a3c : 0x5cff7a));
        }
        // Close by, what the machine does not hide of its shadow is below the picture.
        if (!from_above() && model_.scale() >= fine_scale && foot_.z > 0.7F) {
            add_shadow(foot_, radius * 1.15F, glow,
                       sprite_clarity(foot_.z, *frame_.look) * range_fade(foot_) *
                           std::clamp(machine_.opacity, 0.0F, 1.0F),
                       frame_, sprites_);
        }
    }

    /// From above, the line that tells whose it is. At `waist` it is even all round.
    void add_outline(glm::vec2 half, float waist, bool hull = false) {
        const Allegiance whose =
            machine_.since_destroyed ? Allegiance::Neutral : machine_.allegiance;
        if (from_above()) {
            model_.add_outline(half, waist, outline_colour(frame_.theme, whose), hull);
        }
    }

    void add_smoke(float height, float size, bool burning, float opacity) {
        if (model_.scale() >= smoking_scale) {
            add_plume({.place = machine_.position,
                       .height = height,
                       .size = size,
                       .opacity = opacity * machine_.opacity,
                       .burning = burning,
                       .phase = machine_.position.x + machine_.position.y,
                       .lead = radius_of(machine_.kind)},
                      frame_, sprites_);
        }
    }

    void build_tank() {
        const bool wrecked = machine_.since_destroyed.has_value();
        const bool fine = model_.scale() >= fine_scale;
        model_.face(machine_.heading);
        add_ground(0.29F, {});
        sort_into(wrecked ? Layer::Wrecks : Layer::Tanks);
        const bool flat = from_above() && !fine;
        add_outline({0.22F, 0.19F}, flat ? 0.14F : 0.07F, flat);
        if (!flat) {
            add_chassis(fine);
        }
        add_turret(fine);
        if (wrecked) {
            add_smoke(0.2F, 0.15F, true, 1);
        } else if (machine_.health < 1) {
            const bool burning = machine_.health < 0.5F;
            add_smoke(0.3F, burning ? 0.085F : 0.065F, burning, burning ? 0.9F : 0.55F);
        }
    }

    void add_chassis(bool fine) {
        if (model_.scale() < coarse_scale) {
            model_.add(blueprints::both_tracks);
        } else {
            const float near_side = model_.eye().y < 0 ? -1 : 1;
            Prism rolling = blueprints::track;
            rolling.rolled = machine_.travelled;
            std::array parts{rolling.at({0, -near_side * blueprints::track_aside}),
                             rolling.at({0, near_side * blueprints::track_aside}),
                             blueprints::belly};
            const std::span shown = std::span(parts).first(fine && !from_above() ? 3 : 2);
            // Only a little of the far track's inner side shows.
            parts[0].on_sides = Facet::Pattern::None;
            // From ahead or behind the belly hides a part of both tracks, and otherwise of one.
            if (std::abs(model_.eye().y) > blueprints::belly.base.y) {
                std::swap(shown[1], shown.back());
            }
            for (const Prism& part : shown) {
                model_.add(part);
            }
        }
        model_.add(blueprints::deck);
    }

    void add_turret(bool fine) {
        constexpr float recoil_seconds = 0.3F;
        const bool wrecked = machine_.since_destroyed.has_value();
        model_.face(machine_.aim + (wrecked ? 0.7F : 0));
        const float recoil = 0.05F * std::max(1 - machine_.since_fired / recoil_seconds, 0.0F);
        // A wreck's turret is thrown up, and lands askew.
        const float flight = std::min(machine_.since_destroyed.value_or(0) / 0.7F, 1.0F);
        Prism gun = blueprints::barrel.at({blueprints::barrel.centre.x - recoil / 2, 0});
        gun.base = gun.roof = {blueprints::barrel.base.x - recoil / 2 +
                                   (fine ? 0 : blueprints::muzzle.base.x),
                               std::max(blueprints::barrel.base.y, 0.5F / model_.scale())};
        gun.centre.x += fine ? 0 : blueprints::muzzle.base.x;
        std::array parts{blueprints::turret, gun,
                         blueprints::muzzle.at({blueprints::muzzle.centre.x - recoil, 0})};
        const std::span shown = std::span(parts).first(fine && !wrecked ? 3 : 2);
        if (model_.eye().x < blueprints::turret.roof.x || from_above()) {
            std::ranges::reverse(shown);
        }
        for (Prism& part : shown) {
            const float lift = flight * (1.2F * (1 - flight) - 0.03F);
            part.centre.y += 0.05F * flight;
            part.bottom += lift;
            part.top += lift;
            from_above() && !fine ? model_.add_plan(part) : model_.add(part);
        }
        const glm::vec2 aim{std::cos(machine_.aim), std::sin(machine_.aim)};
        add_muzzle_flash(machine_.position + aim * blueprints::muzzle.centre.x, aim,
                         machine_.since_fired, frame_, sprites_);
    }

    /// The places of the piers, from the farthest to the nearest.
    [[nodiscard]] std::array<glm::vec2, 4> piers() const {
        std::array<glm::vec2, 4> places{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
        std::ranges::sort(places, {}, [&](glm::vec2 place) { return facing(place); });
        for (glm::vec2& place : places) {
            place *= blueprints::pier_aside;
        }
        return places;
    }

    [[nodiscard]] float facing(glm::vec2 place) const {
        return glm::dot(place, glm::vec2{model_.eye()});
    }

    void build_factory() {
        constexpr float lead = 0.3F;
        model_.face(north);
        add_ground(0.66F, rgb_of(machine_.colour));
        add_outline({0.53F, 0.44F}, 0.31F);
        model_.fade(clearance(0.42F));
        const std::array<glm::vec2, 4> places = piers();
        // A tank that drives through may come between the far piers and the rest.
        const auto add_pier = [&](glm::vec2 place) {
            const float nearer = frame_.lens.range_of(foot_) -
                                 frame_.lens.range_of(frame_.lens.to_view(
                                     machine_.position + glm::vec2{place.y, -place.x}));
            sort_into(Layer::Buildings, std::min(nearer, 0.0F));
            model_.add(blueprints::pier.at(place));
        };
        if (!from_above()) {
            add_pier(places[0]);
            add_pier(places[1]);
        }
        sort_into(Layer::Buildings, lead);
        Prism shutters = blueprints::doors;
        shutters.rolled = machine_.progress ? frame_.seconds * 0.36F : 0;
        model_.add(shutters);
        model_.add(blueprints::pier.at(places[2]));
        model_.add(blueprints::pier.at(places[3]));

        if (from_above()) {
            model_.add_stack(blueprints::hall);
            add_chimneys();
        } else {
            add_chimneys();
            model_.add_stack(blueprints::hall);
        }
        if (machine_.shielded) {
            add_shield();
        }
        model_.fade(1);
        if (machine_.health < 0.7F) {
            add_smoke(0.6F, 0.32F - 0.2F * machine_.health, machine_.health < 0.35F, 0.9F);
        }
    }

    void add_chimneys() {
        const auto [one, other] = blueprints::chimneys;
        const bool in_order = facing(one) < facing(other);
        model_.add(blueprints::chimney.at(in_order ? one : other));
        model_.add(blueprints::chimney.at(in_order ? other : one));
    }

    void add_shield() {
        constexpr Colour tint = Colour::rgb(0x80d8ff);
        if (from_above()) {
            add_puff({frame_.lens.to_view(machine_.position, 0.2F), 0.85F, rgb_of(tint), 0.3F},
                     frame_, sprites_);
            model_.add_marking(0.8F, Facet::Pattern::Ring, tint);
            return;
        }
        Prism field = blueprints::shield;
        field.rolled = frame_.seconds * 0.18F;
        model_.fade(0.45F * clearance(0.5F));
        model_.add(field);
    }

    /// Stumps of the piers, around the roof that fell between them.
    void build_ruin() {
        add_ground(0.56F, {});
        sort_into(Layer::Wrecks, -0.3F);
        const std::array<glm::vec2, 4> places = piers();
        for (std::size_t place = 0; place < places.size(); ++place) {
            if (place == 2) {
                model_.face(0.35F);
                model_.add(blueprints::fallen_roof);
                model_.face(0);
            }
            Prism stump = blueprints::pier.at(places[place]);
            stump.top = 0.18F + 0.2F * stump.centre.x - 0.12F * stump.centre.y;
            stump.roof.x *= 0.5F;
            stump.lean = 0.12F * stump.centre.y;
            model_.add(stump);
        }
        constexpr float burns_for = 12;
        const float age = *machine_.since_destroyed;
        add_smoke(0.1F, 0.22F, age < burns_for, age < burns_for ? 1 : 0.4F);
    }

    void build_beacon() {
        sort_into(Layer::Floor);
        model_.add_marking(0.46F, Facet::Pattern::Ring, machine_.colour);
        if (machine_.emblem) {
            model_.face(north);
            model_.add_marking(0.46F, Facet::Pattern::Badge, machine_.colour.with_alpha(170));
        }
        sort_into(Layer::Buildings);
        model_.face(frame_.seconds * std::numbers::pi_v<float> / 4);
        model_.fade(clearance(0.25F));
        model_.add_stack(blueprints::crystal);
        if (!frame_.look->inked) {
            add_puff({frame_.lens.to_view(machine_.position, 0.08F), 0.42F, rgb_of(machine_.colour),
                      0.3F, true},
                     frame_, sprites_);
        }
    }

    /// `row` counts bars upward. A bar of several `steps` has a gap between each two.
    void add_bar(float height, int row, float share, int steps, Colour colour) {
        const bool tank = machine_.kind == Machine::Kind::Tank;
        const float scale = std::min(model_.scale(), 320 * frame_.lens.magnification());
        const float step =
            std::max(std::round(scale * (tank ? 0.3F : 0.8F) / static_cast<float>(steps)), 3.0F);
        const float width = step * static_cast<float>(steps);
        const float thickness = std::clamp(std::round(scale * (tank ? 0.045F : 0.07F)), 2.0F, 9.0F);
        const float left = -std::round(width / 2);
        const float top = -(thickness + 1) * static_cast<float>(row + 1);
        // A facet reaches half a pixel beyond its corners.
        const auto add_part = [&](float from, float to, float border, Colour paint) {
            const glm::vec2 low = glm::vec2{left + from, top} - border + 0.49F;
            const glm::vec2 high = glm::vec2{left + to, top + thickness} + border - 0.49F;
            model_.add_sign(height, {low, {high.x, low.y}, high, {low.x, high.y}}, paint);
        };
        add_part(0, width - 1, 1, Colour::rgb(0x101218));
        const float filled = std::max(std::round(share * width), 2.0F);
        for (int part = 0; step * static_cast<float>(part) < filled - 1; ++part) {
            const float from = step * static_cast<float>(part);
            add_part(from, std::min(from + step, filled) - 1, 0, colour);
        }
    }

    /// Bars for health and progress, and in first person an arrowhead over a friend.
    void add_signs() {
        const bool tank = machine_.kind == Machine::Kind::Tank;
        const float height = from_above() ? (tank ? 0.98F : 2.35F) : (tank ? 0.37F : 0.84F);
        model_.sort_at(from_above() ? 0 : frame_.lens.range_of(foot_) - 0.5F);
        model_.fade(clearance(tank ? 0.6F : 0.9F));
        int rows = 0;
        if (machine_.progress) {
            add_bar(height, rows++, *machine_.progress, 1, machine_.progress_colour);
        }
        if (machine_.selected ||
            (machine_.health < 1 &&
             (!tank || model_.scale() >= (from_above() ? smoking_scale : coarse_scale)))) {
            const float health = machine_.health;
            add_bar(height, rows++, health, tank ? 3 : 1,
                    Colour::rgb(health > 0.7F    ? 0x46e060
                                : health > 0.35F ? 0xffc828
                                                 : 0xff4038));
        }
        const bool friendly =
            machine_.allegiance == Allegiance::Own || machine_.allegiance == Allegiance::Ally;
        if (tank && friendly && rows == 0 && !from_above()) {
            const float size = std::clamp(model_.scale() * 0.028F, 2.5F, 11.0F);
            model_.add_sign(height,
                            {{{-size, -1.4F * size}, {size, -1.4F * size}, {0.1F, 0}, {-0.1F, 0}}},
                            outline_colour(frame_.theme, machine_.allegiance));
        }
    }

    const Machine& machine_;
    const FrameSetup& frame_;
    std::vector<Sprite>& sprites_;
    Model model_;
    /// In view space.
    glm::vec3 foot_;
};

} // namespace

std::optional<float> add_machine(const Machine& machine, const FrameSetup& frame,
                                 std::vector<Sprite>& sprites) {
    const CameraProjection& lens = frame.lens;
    if (!in_range(machine.position, lens) || !makes_sense(machine)) {
        return std::nullopt;
    }
    const glm::vec3 centre = lens.to_view(machine.position);
    const float radius = radius_of(machine.kind);
    const float reach = radius * (machine.since_destroyed ? 4.F : 2.F);
    if (!lens.from_above &&
        (centre.z < -reach ||
         clear_of_walls(lens.box_around(centre, reach), centre.z - reach, frame).empty())) {
        return std::nullopt;
    }
    MachineBuilder(machine, frame, sprites).build();
    const bool ahead = !lens.from_above && machine.kind != Machine::Kind::Beacon &&
                       !machine.since_destroyed && std::abs(centre.x) < radius && centre.z > 0 &&
                       centre.z < std::min(frame.depths[lens.width / 2], view_range);
    return ahead ? std::optional(centre.z) : std::nullopt;
}

} // namespace mazewars::render
