// What is drawn over the maze, worked out from the scene for the pixel loops.
#pragma once

#include "mazewars/render/renderer.hpp"
#include "render/frame.hpp"

#include <variant>
#include <vector>

namespace mazewars::render {

/// An avatar, traced in its own space: x is its facing, y its right, z down, and its radius 1.
struct Solid {
    Shape shape = Shape::Sphere;
    glm::vec3 eye{};
    /// The ray through an offset is `ray + ray_across * x + ray_down * y`, and is one cell deep.
    glm::vec3 ray{};
    glm::vec3 ray_across{};
    glm::vec3 ray_down{};
    /// A Cube's outline: (x, y, 1) dotted with each is the pixels inside that edge.
    std::array<glm::vec3, 6> edges{};
    /// The size of a pixel.
    float grain = 0;
    /// Unit vectors towards the viewer, the key light and its highlight.
    glm::vec3 to_viewer{};
    glm::vec3 to_light{};
    glm::vec3 highlight{};
    Rgb colour{};
    /// 1 for an open eye, 0 for a shut one.
    float gaze = 1;
    bool shimmering = false;
    float opacity = 1;
    /// How far it has taken on the colours of a wall, and of that wall's edges.
    float morph = 0;
    Rgb wall{};
    Rgb wall_edge{};
    /// Fog and tint together.
    Grade grade;
};

/// A line of light with round ends that thins and fades towards its tail, in picture offsets.
struct Streak {
    glm::vec2 head{};
    glm::vec2 to_tail{};
    float head_radius = 0;
    float tail_radius = 0;
    float head_depth = 0;
    float tail_depth = 0;
    /// Above zero, it is a ring of this radius around the head.
    float ring = 0;
    /// The solid core's share of the radius; the rest is halo.
    float core_share = 0;
    Rgb core{};
    Rgb halo{};
    /// How much the halo hides of what is behind it: 0 for pure light.
    float halo_cover = 0;
    float opacity = 1;
};

/// A dark spot on the floor inside a wider pool of colour, in view space.
struct Shadow {
    float aside = 0;
    float depth = 0;
    float radius = 0;
    float darkness = 0;
    Rgb dark{};
    Rgb glow{};
};

/// How much wider than its dark spot a shadow's pool of colour is.
inline constexpr float underglow_spread = 2;

struct Sprite {
    Box box;
    /// Sprites are drawn from the greatest to the least.
    float order = 0;
    std::variant<Solid, Streak, Shadow> figure;
};

/// Adds a sprite unless it is outside the picture or wholly behind walls. `frame.depths` must be
/// filled in, and `nearest` is the least depth of any part of the sprite.
void add_if_seen(Sprite sprite, float nearest, const Frame& frame, std::vector<Sprite>& sprites);

/// Whether a place is near enough to be drawn. One that is not a number is not.
[[nodiscard]] bool in_range(glm::vec2 position, const Lens& lens);

/// The share of a sprite that shows through the fog. It is more than of a wall at that depth, so
/// that the fog hides no opponent.
[[nodiscard]] float sprite_clarity(float depth, const Look& look);

/// Adds an avatar and its shadow, and tells where it landed.
Sighting add_avatar(const Avatar& avatar, const Maze& maze, const Frame& frame,
                    std::vector<Sprite>& sprites);
void add_shot(const Shot& shot, const Frame& frame, std::vector<Sprite>& sprites);
void add_burst(const Burst& burst, const Frame& frame, std::vector<Sprite>& sprites);

/// The nearest `max_lights` of the scene's shots and bursts that can light anything in view.
void find_lights(const Scene& scene, const Lens& lens, std::vector<Light>& lights);

} // namespace mazewars::render
