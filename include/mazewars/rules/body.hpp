// A player's own state, and the one function that advances it.
#pragma once

#include "mazewars/maze/maze.hpp"
#include "mazewars/rules/command.hpp"
#include "mazewars/rules/player.hpp"

#include <cstdint>

namespace mazewars {

/// What a Body is doing with its role's ability.
enum class BodyForm : std::uint8_t { Plain, Shrunk, Morphing, Disguised };

/// Its timers count Commands, not the server's ticks, so that a client can predict all of it.
struct Body {
    Point position;
    Angle heading;
    Role role = Role::Sphere;
    BodyForm form = BodyForm::Plain;
    /// Steps since it began to morph. It stops counting once the disguise shimmers.
    std::int16_t hidden_for = 0;
    /// How far the ability is from fully ready: a Sphere's spent energy, a Cube's cooldown.
    std::int16_t spent = 0;
    /// Steps until it may fire.
    std::int16_t reload = 0;
    /// Steps into a peek, negative to the left.
    std::int8_t lean = 0;
    /// The ability has been held since it last ended, and must be let go before it starts again.
    bool must_release = false;
    /// Set by the mode: it can neither shrink nor hide.
    bool ability_locked = false;
    /// Set by the mode: it cannot fire.
    bool unarmed = false;
    /// Set by the mode: its disguise never shimmers.
    bool lasting_disguise = false;
    /// Knocked down by a hit or held back, in a mode that does so: it is not in the maze, and can
    /// only turn.
    bool down = false;

    friend bool operator==(const Body&, const Body&) = default;
};

enum class Fired : std::uint8_t { Nothing, Shot, Ambush };

struct Moved {
    Body body;
    /// A shot leaves from `eye_of(body)` along its heading.
    Fired fired = Fired::Nothing;
};

/// Where `body` ends up after one command. Server and prediction must agree bit for bit, so this
/// reads nothing but its arguments.
[[nodiscard]] Moved move(Body body, const Command& command, const Maze& maze);

/// `body` once its disguise has been ended from outside, by a touch or a shot.
[[nodiscard]] Body revealed(Body body);

/// `body` at the start of the grace after a hit. A Cube cannot hide until that is over, since a
/// wall in grace would have to shimmer or let shots through, and either gives it away.
[[nodiscard]] Body struck(Body body);

/// A fresh body as it comes back from a hit: it cannot fire until the grace is over, and a Sphere
/// has no energy, or being hit would be the quickest way to refill.
[[nodiscard]] Body respawned(Body body);

/// Whether the body is a wall or is becoming one.
[[nodiscard]] constexpr bool hiding(BodyForm form) {
    return form == BodyForm::Morphing || form == BodyForm::Disguised;
}

/// Whether its disguise has lasted long enough to show.
[[nodiscard]] bool shimmering(const Body& body);

/// Where the player looks and shoots from: beside `position` in a peek, and never in a wall.
[[nodiscard]] Point eye_of(const Body& body, const Maze& maze);

/// Where the others see and hit the player.
[[nodiscard]] Point exposed_at(const Body& body, const Maze& maze);

[[nodiscard]] Fixed radius_of(BodyForm form);

/// For a meter: 0 when the ability is used up, 1 when it is fully ready.
[[nodiscard]] Fixed ability_charge(const Body& body);

} // namespace mazewars
