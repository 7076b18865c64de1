// What is drawn over the maze, worked out from the scene for the pixel loops.
#pragma once

#include "mazewars/render/renderer.hpp"
#include "render/frame_setup.hpp"

#include <variant>
#include <vector>

namespace mazewars::render {

enum class Emblem : std::uint8_t { Disc, Triangle, Diamond, Cross, Ring, Heart, Moon, Bars };

/// From a scene's number, whatever it is.
[[nodiscard]] constexpr Emblem emblem_of(int number) {
    return static_cast<Emblem>(static_cast<unsigned>(number) % 8);
}

/// A Sphere or one face of a Cube. It is traced in the avatar's own space, where x is its facing,
/// y its right, z down, and its radius 1.
struct Solid {
    enum class Part : std::uint8_t { Ball, Front, Side, Back };

    Part part = Part::Ball;
    glm::vec3 eye{};
    /// The ray through an offset is `ray + ray_across * x + ray_down * y`, and is one cell deep.
    glm::vec3 ray{};
    glm::vec3 ray_across{};
    glm::vec3 ray_down{};
    /// A ball's centre in view space, in radii.
    glm::vec3 centre{};
    /// A face's outward normal, and its edges: (x, y, 1) dotted with each is the pixels inside it.
    glm::vec3 normal{};
    std::array<glm::vec3, 4> edges{};
    /// The size of a pixel.
    float grain = 0;
    /// Unit vectors towards the viewer, the key light and its highlight.
    glm::vec3 to_viewer{};
    glm::vec3 to_light{};
    glm::vec3 highlight{};
    /// These colours have the fog's and the tint's shares taken out, and `haze` is added to all.
    Rgb colour{};
    float white = 1;
    Rgb haze{};
    /// The line around it: its width and the width of its inner slope in pixels, and its whole
    /// colour.
    float rim_width = 0;
    float rim_softness = 1;
    Rgb rim{};
    /// 1 for an open eye, 0 for a shut one.
    float gaze = 1;
    std::optional<Emblem> emblem;
    bool shimmering = false;
    float opacity = 1;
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
    /// The share of the radius over which the core blends into the halo.
    float core_blend = 0;
    /// In cells: it fades over this depth as it sinks into a wall.
    float thickness = 0;
    Rgb core{};
    Rgb halo{};
    /// How much it hides of what is behind it: 1 for ink, 0 for pure light.
    float cover = 0;
    float opacity = 1;
};

/// A streak in view space, with radii in cells.
struct ViewStreak {
    glm::vec3 head{};
    glm::vec3 tail{};
    float radius = 0;
    float core_share = 0;
    Rgb colour{};
    float opacity = 1;
    float ring = 0;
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

/// One flat part of a prop: a rim around a fill, with an emblem on it and a halo outside.
struct Decal {
    /// A pole and a cloth face the camera, and a pad lies on the floor.
    enum class Shape : std::uint8_t { Pole, Cloth, Pad };

    Shape shape = Shape::Pole;
    Emblem emblem = Emblem::Disc;
    /// In view space: the top of a pole, the middle of a cloth's edge on the pole, or the middle
    /// of a pad.
    glm::vec3 origin{};
    /// In cells: a pole's radius, half of a cloth's height, or a pad's radius.
    float size = 0;
    /// A pole's height, in its radii.
    float length = 0;
    /// How far the pole runs to the right for each cell down.
    float slant = 0;
    /// Where a cloth is in its wave, in turns.
    float phase = 0;
    /// The way that the top of a pad's emblem points, as x and z in view space.
    glm::vec2 facing{0, 1};
    /// In cells.
    float rim_width = 0;
    float halo_width = 0;
    /// These colours have the fog's and the tint's shares taken out, and `haze` is added to all
    /// but the halo, which is pure light.
    Rgb fill{};
    Rgb rim{};
    Rgb mark{};
    Rgb halo{};
    Rgb haze{};
    /// How much darker the fill is in a cloth's folds and on the far side of a pole, up to 1.
    float shading = 0;
    /// How much the fill hides of what is behind it.
    float fill_cover = 1;
    float opacity = 1;
};

/// A cloth's length and the most that its wave lifts or drops it, in halves of its height.
inline constexpr float cloth_length = 2.7F;
inline constexpr float cloth_sway = 0.3F;
/// The radius of the knob on a pole, in radii of the pole.
inline constexpr float knob_radius = 2.1F;

/// A flat face of a machine, with four sides: a rim around a fill that has a pattern on it.
///
/// A picture offset (x, y, 1) dotted with an edge is the pixels inside it, and with `nearness` the
/// reciprocal of the depth. Dotted with `across` and `down`, and times the depth, it is the place
/// in the pattern, which reaches 1 from the middle to the nearest side.
struct Facet {
    /// A `Hull` is a deck between two tracks, as seen from above.
    enum class Pattern : std::uint8_t { None, Slats, Chevrons, Wheels, Lamps, Ring, Hull, Badge };

    std::array<glm::vec3, 4> edges{};
    glm::vec3 nearness{};
    glm::vec3 across{};
    glm::vec3 down{};
    /// Of the farthest corner and of the nearest.
    glm::vec2 nearness_range{};
    Pattern pattern = Pattern::None;
    Emblem emblem = Emblem::Disc;
    /// How many slats or chevrons fit in a unit of the pattern, or halves of a ring's width; and
    /// how far slats and wheels have moved.
    float frequency = 1;
    float phase = 0;
    /// The pixels in a unit of the pattern, at a depth of 1.
    float sharpness = 1;
    /// The fill goes from `upper` to `lower` as `down` times this goes from -0.5 to 0.5.
    float gradient = 0;
    /// Whole colours, with the fog and the tint.
    Rgb upper{};
    Rgb lower{};
    Rgb mark{};
    Rgb rim{};
    /// As in `Solid`.
    float rim_width = 0;
    float rim_softness = 1;
    /// How much the fill hides of what is behind it; the rim and the pattern hide all.
    float fill_cover = 1;
    float opacity = 1;
};

struct Sprite {
    ScreenBox box;
    /// Sprites are drawn from the greatest to the least.
    float order = 0;
    /// It is shaded once in `1 << shift` rows, and interpolated in between.
    int shift = 0;
    std::variant<Solid, Streak, Shadow, Decal, Facet> figure;
};

inline constexpr int max_sprite_shift = 4;

/// The greatest shift that takes no more than `rows` at a step.
[[nodiscard]] int shift_within(float rows);

/// `box` without the columns at its sides in which a wall is less deep than `nearest`.
[[nodiscard]] ScreenBox clear_of_walls(ScreenBox box, float nearest, const FrameSetup& frame);

/// Adds a sprite unless it is outside the picture or wholly behind walls. `frame.depths` must be
/// filled in, and `nearest` is the least depth of any part of the sprite.
void add_if_seen(Sprite sprite, float nearest, const FrameSetup& frame,
                 std::vector<Sprite>& sprites);

/// Adds a sprite that lies on the floor within `reach` of `centre`, and sets its box.
void add_on_floor(Sprite sprite, glm::vec3 centre, float reach, const FrameSetup& frame,
                  std::vector<Sprite>& sprites);

/// Adds `facet` between four corners in view space, which go clockwise in the picture.
void add_quad(Facet facet, const std::array<glm::vec3, 4>& corners, float order,
              const FrameSetup& frame, std::vector<Sprite>& sprites);

/// Whether a place is near enough to be drawn. One that is not a number is not.
[[nodiscard]] bool in_range(glm::vec2 position, const CameraProjection& lens);

/// The share of a sprite that shows through the fog. It is more than of a wall at that depth, so
/// that the fog hides no opponent.
[[nodiscard]] float sprite_clarity(float depth, const Look& look);

/// 1 but for the last stretch before the fog hides all.
[[nodiscard]] float range_fade(glm::vec3 place);

/// A shadow of `radius` under `centre`, whose `strength` is from 0 to 1. Black has no pool of
/// colour.
void add_shadow(glm::vec3 centre, float radius, Rgb colour, float strength, const FrameSetup& frame,
                std::vector<Sprite>& sprites);

/// Adds an avatar and its shadow, and tells where it landed.
Sighting add_avatar(const SceneAvatar& avatar, const Maze& maze, const FrameSetup& frame,
                    std::vector<Sprite>& sprites);
void add_streak(ViewStreak line, const FrameSetup& frame, std::vector<Sprite>& sprites);
void add_shot(const SceneShot& shot, const FrameSetup& frame, std::vector<Sprite>& sprites);
void add_burst(const Burst& burst, const FrameSetup& frame, std::vector<Sprite>& sprites);
void add_shatter(const Shatter& shatter, const FrameSetup& frame, std::vector<Sprite>& sprites);
void add_prop(const Prop& prop, const FrameSetup& frame, std::vector<Sprite>& sprites);
void add_pickup(const ScenePickup& pickup, const FrameSetup& frame, std::vector<Sprite>& sprites);
/// Gives how far straight ahead it is, if it is a whole tank or factory that is there and in sight.
std::optional<float> add_machine(const Machine& machine, const FrameSetup& frame,
                                 std::vector<Sprite>& sprites);

/// The nearest `max_lights` of the scene's shots, bursts and explosions that can light anything in
/// view. They are bounded: dimmer near the eye, and together no brighter than one.
void find_lights(const Scene& scene, const CameraProjection& lens, std::vector<Light>& lights);

} // namespace mazewars::render
