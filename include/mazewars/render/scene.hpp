// All that one frame shows. Lengths are in cells, with x east and y south; walls are one cell high
// and the eye is at half of that. Headings are in radians: 0 is east and a quarter turn is south.
#pragma once

#include "mazewars/base/image.hpp"
#include "mazewars/maze/maze.hpp"
#include "mazewars/rules/pickups.hpp"

#include <glm/vec2.hpp>

#include <cstdint>
#include <numbers>
#include <optional>
#include <vector>

namespace mazewars::render {

struct Camera {
    glm::vec2 position{};
    float heading = 0;
    /// The horizontal angle on a 16:9 canvas. Other shapes keep the same vertical angle, so that a
    /// wide screen shows more at the sides; one narrower than 4:3 keeps the width that 4:3 shows.
    float field_of_view = std::numbers::pi_v<float> / 2;
};

enum class AvatarShape : std::uint8_t { Sphere, Cube };

/// Another player. One that the camera is inside fades away.
struct SceneAvatar {
    AvatarShape shape = AvatarShape::Sphere;
    glm::vec2 position{};
    float heading = 0;
    /// A Sphere's radius, or half of a Cube's side.
    float radius = 0.18F;
    Colour colour;
    /// Cannot be hit, and shimmers to say so.
    bool in_grace = false;
    /// How far a Cube has turned into the wall of its cell, from 0 to 1.
    float morph = 0;
    /// Worn as its pupil, and on its back and sides. Numbered as in `Prop`.
    std::optional<int> emblem;
};

/// A floor cell that is drawn exactly as a wall of `disguise_tile` would be there.
struct SceneWall {
    Cell cell;
    /// A disguise that has been held too long.
    bool shimmering = false;
};

/// The wall that a Cube in `cell` passes for: the commonest colour among the walls around it.
[[nodiscard]] Tile disguise_tile(const Maze& maze, Cell cell);

struct SceneShot {
    glm::vec2 position{};
    float heading = 0;
    Colour colour;
    /// An ambush shot, which has a longer tail.
    bool fast = false;
    /// How far it has flown: its tail is no longer than this.
    float flown = 100;
    /// A tank's: it burns, and flies at the height of a gun.
    bool shell = false;
    /// Dashes mark all the way that it has flown.
    bool traced = false;
    /// It has a ring around it.
    bool bouncing = false;
};

/// A short-lived shower of sparks.
struct Burst {
    /// A `Blast` has flame and smoke: it ends a shell, or a shot that meets armour.
    enum class Kind : std::uint8_t { WallImpact, Hit, Blast };

    Kind kind = Kind::WallImpact;
    glm::vec2 position{};
    Colour colour;
    /// Seconds since it began. Nothing is drawn from `burst_seconds` on.
    float age = 0;
};

inline constexpr float burst_seconds = 0.6F;

/// An avatar that breaks into pieces.
struct Shatter {
    /// In seconds.
    static constexpr float lasts = 1.1F;

    SceneAvatar avatar;
    /// The way that the shot was going, which carries the pieces along. At most 1 long.
    glm::vec2 push{};
    float age = 0;
};

/// A team's marker. One that stands up fades away as the camera comes close.
struct Prop {
    /// A `Flag` stands on the floor. A `CarriedFlag` rises from the back of an avatar of the usual
    /// size, whose position and heading it is given. A `Base` is a pad about a cell wide.
    enum class Kind : std::uint8_t { Flag, CarriedFlag, Base };

    Kind kind = Kind::Flag;
    glm::vec2 position{};
    float heading = 0;
    Colour colour;
    /// The shape on the cloth or the pad: the number of a `Mark`.
    int emblem = 0;
};

/// A pickup over its pad, or the shield that an avatar of the usual size wears.
struct ScenePickup {
    enum class State : std::uint8_t { Stocked, Empty, Worn, Broken };

    Power power = Power::Bounce;
    glm::vec2 position{};
    State state = State::Stocked;
    /// From 0 to 1: how near an empty pad is to being stocked, or a broken shield to being gone.
    float progress = 0;
};

[[nodiscard]] Colour colour_of(Power power);

/// Whose a thing is, to the one who looks. To a spectator everything is `Neutral`.
enum class Allegiance : std::uint8_t { Neutral, Own, Ally, Enemy };

/// A solid thing that stands on the floor. Whatever of it would block the view from inside fades
/// away as the camera comes close.
struct Machine {
    enum class Kind : std::uint8_t { Tank, Factory, Beacon };

    /// In seconds: long enough for any flash or flame to be over.
    static constexpr float long_ago = 60;

    Kind kind = Kind::Tank;
    glm::vec2 position{};
    /// Of a tank's hull and of its turret.
    float heading = 0;
    float aim = 0;
    Colour colour;
    /// As in `Prop`.
    std::optional<int> emblem;
    Allegiance allegiance = Allegiance::Neutral;
    /// Below 1 it is scorched, smokes and has a health bar.
    float health = 1;
    /// From 0 to 1: how far a factory is with a tank, or a side with taking a beacon.
    std::optional<float> progress;
    Colour progress_colour;
    /// How far a tank's tracks have rolled.
    float travelled = 0;
    /// In seconds. What is destroyed explodes, and then burns as a wreck.
    float since_fired = long_ago;
    float since_struck = long_ago;
    std::optional<float> since_destroyed;
    bool shielded = false;
    bool selected = false;
    float opacity = 1;
};

/// Keep one and `clear` its lists at each frame, and filling it allocates nothing.
struct Scene {
    /// With none, the frame is the theme's fog.
    const Maze* maze = nullptr;
    Camera camera;
    std::vector<SceneAvatar> avatars;
    std::vector<SceneWall> false_walls;
    std::vector<SceneShot> shots;
    std::vector<Burst> bursts;
    std::vector<Shatter> shatters;
    std::vector<Prop> props;
    std::vector<Machine> machines;
    std::vector<ScenePickup> pickups;
    /// Laid over the whole frame by its alpha, at no cost: black to dim, red to flash.
    Colour tint{0, 0, 0, 0};
    /// Drives animation; it may start anywhere.
    double seconds = 0;
    /// Without them nothing lights the walls, and no gun, impact or explosion flares up.
    bool flashes = true;

    void clear() {
        avatars.clear();
        false_walls.clear();
        shots.clear();
        bursts.clear();
        shatters.clear();
        props.clear();
        machines.clear();
        pickups.clear();
    }
};

} // namespace mazewars::render
