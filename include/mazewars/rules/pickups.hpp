// Pickups, an option of every mode: what everyone knows of them. A View has them as entities of the
// engine's own kinds, so they are sent, interpolated and recorded like a mode's.
#pragma once

#include "mazewars/rules/view.hpp"

#include <array>
#include <optional>
#include <vector>

namespace mazewars {

/// What a pickup gives, for a time or until its holder is hit.
enum class Power : std::uint8_t {
    /// Shots bounce off walls.
    Bounce,
    /// Opponents nearby show through walls, unless they are hiding.
    Radar,
    /// Takes one hit.
    Shield,
};

inline constexpr std::array powers{Power::Bounce, Power::Radar, Power::Shield};

[[nodiscard]] constexpr std::size_t index_of(Power power) {
    return static_cast<std::size_t>(power);
}

namespace pickups {

inline constexpr std::size_t max_pads = 24;
inline constexpr Fixed reach = 0.45_fx;
inline constexpr Tick back_after = 20s;
inline constexpr int bounces = 3;
inline constexpr Fixed radar_range = 14_fx;
/// How long a broken shield stays in Views.
inline constexpr Tick shards_last{18};

[[nodiscard]] constexpr Tick lasts(Power power) {
    switch (power) {
    case Power::Bounce: return 20s;
    case Power::Radar: return 12s;
    case Power::Shield: break;
    }
    return 30s;
}

/// A place where pickups appear. Everyone knows of it.
struct Pad {
    Cell cell;
    /// What lies there, or will next.
    Power power = Power::Bounce;
    /// Until it does.
    int seconds_left = 0;

    [[nodiscard]] bool stocked() const { return seconds_left == 0; }

    friend bool operator==(const Pad&, const Pad&) = default;
};

/// A power that someone has. Their side knows of it, and of a shield so does whoever sees them.
struct HeldPower {
    PlayerId player{};
    Power power = Power::Bounce;
    Tick until{};
    /// A shield that took a shot at `until`.
    bool broken = false;

    friend bool operator==(const HeldPower&, const HeldPower&) = default;
};

/// An opponent on the observer's radar.
struct Echo {
    PlayerId player{};
    Point position;

    friend bool operator==(const Echo&, const Echo&) = default;
};

/// `place` is below `max_pads`.
[[nodiscard]] Entity entity_of(const Pad& pad, std::size_t place);
[[nodiscard]] Entity entity_of(const HeldPower& hold);
[[nodiscard]] Entity entity_of(const Echo& echo);

// These leave out whatever makes no sense, since a server or a replay may be hostile.
[[nodiscard]] std::vector<Pad> pads_in(const View& view);
[[nodiscard]] std::vector<HeldPower> holds_in(const View& view);
[[nodiscard]] std::vector<Echo> echoes_in(const View& view);

/// Whether `view` says that the player had the power at `moment`.
[[nodiscard]] bool held_at(const View& view, PlayerId player, Power power, Subtick moment);

} // namespace pickups
} // namespace mazewars
