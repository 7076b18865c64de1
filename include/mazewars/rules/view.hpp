// What one observer knows at one tick. It is all state and no events, so a lost one loses nothing.
#pragma once

#include "mazewars/rules/body.hpp"
#include "mazewars/rules/entity.hpp"
#include "mazewars/rules/shot.hpp"

#include <optional>
#include <vector>

namespace mazewars {

/// The observer's own player.
struct Self {
    Body body;
    /// When the grace after the last hit ends; in the past once it has.
    Tick safe_until{};
    /// Counts respawns, and wraps.
    std::uint8_t life = 0;
    /// Which way this life began facing.
    Angle spawn_heading;
    /// The direction from which the last hit came.
    Angle hit_from;
    /// While the body is down, when it will be back. Empty if it will not.
    std::optional<Tick> rises_at;
    /// Out of the match for good. Their body is down, and they watch.
    bool out = false;

    friend bool operator==(const Self&, const Self&) = default;
};

/// Another player, as seen.
struct Avatar {
    static constexpr int morph_stages = 7;
    static constexpr int lives = 4;

    PlayerId id{};
    Role role = Role::Sphere;
    /// `Disguised` only for team-mates and spectators, who are told the false wall as well.
    BodyForm form = BodyForm::Plain;
    /// While morphing, from 0 to `morph_stages`; otherwise 0.
    std::uint8_t morph = 0;
    bool in_grace = false;
    /// Respawns modulo `lives`: a change means that it did not walk here.
    std::uint8_t life = 0;
    Point position;
    Angle heading;

    friend bool operator==(const Avatar&, const Avatar&) = default;
};

/// A floor cell that looks like a wall.
struct FalseWall {
    Cell cell;
    bool shimmering = false;

    friend bool operator==(const FalseWall&, const FalseWall&) = default;
};

/// Where someone else fired within earshot, for `tuning::blip_lasts`.
struct Blip {
    Tick at{};
    Cell cell;

    friend auto operator<=>(const Blip&, const Blip&) = default;
};

/// Someone heard walking but not seen.
struct Footsteps {
    static constexpr int bearings = 8;
    static constexpr int loudest = 3;

    /// In `bearings`ths of a turn, counted like an Angle.
    std::uint8_t bearing = 0;
    /// From 1 to `loudest`.
    std::uint8_t loudness = 1;

    friend bool operator==(const Footsteps&, const Footsteps&) = default;
};

/// The wire, interpolation and replays each unpack it with a structured binding, so a new field
/// does not compile until all three have dealt with it.
struct View {
    Tick now{};
    /// Empty for a spectator.
    std::optional<Self> self;
    /// Opponents in sight or about to be, and every team-mate. By id.
    std::vector<Avatar> avatars;
    /// By cell.
    std::vector<FalseWall> false_walls;
    /// The shots that come into sight, until a few ticks after they end; the observer's own, which
    /// they predict, only once they have struck. By owner, then by when they were fired.
    std::vector<Shot> shots;
    /// In order, without repeats.
    std::vector<Blip> blips;
    /// By bearing, the loudest in each.
    std::vector<Footsteps> footsteps;
    /// The mode's, as far as their kind lets this observer know of them. By id.
    std::vector<Entity> entities;

    friend bool operator==(const View&, const View&) = default;
};

} // namespace mazewars
