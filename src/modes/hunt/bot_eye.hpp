// How a maze looks to someone who hides or seeks in it, and how well each bot does both.
#pragma once

#include "bots/places.hpp"
#include "bots/route.hpp"
#include "hunt.hpp"

#include <functional>

namespace mazewars::modes::hunt {

/// Chances are out of 100.
struct HuntSkill {
    /// How many hiding places it compares.
    int places_tried = 0;
    /// That it moves to a new place after a call, and that it taunts when it could.
    int restlessness = 0;
    int cheek = 0;
    /// It does neither with a seeker fewer than this many steps away.
    int caution = 0;

    /// That it notices the least odd false wall in a second of looking at it from nearby.
    int alertness = 0;
    /// That it takes in a call.
    int hearing = 0;
    /// That it shoots the real wall at the end of a dead end from which it thought a call came.
    int rashness = 0;
    /// How much it prefers to look in dead ends, in steps that it would walk further.
    int nose = 0;
    /// How many steps it goes for a pickup as a seeker. A hider, who has time, goes twice as far.
    int greed = 0;
    /// Whether it shrinks to get about faster.
    bool dashes = false;
};

[[nodiscard]] const HuntSkill& hunt_skill(Skill skill);

/// How out of place a wall on this floor cell would look, from 1 upward. The end of a dead end
/// only makes it shorter; a wall across a corridor or adrift in a room is plain to see.
[[nodiscard]] int oddness(const Maze& maze, Cell cell);

/// Whether the map shows a pickup on `cell`, which a wall there would cover.
[[nodiscard]] bool has_pickup(const View& view, Cell cell);

/// The nearest pickup that the bot may take, if that is fewer than `limit` steps away.
[[nodiscard]] std::optional<Cell> pickup_near(const bots::Situation& situation, const View& view,
                                              int limit);

/// Whether `cell` is on the bot's screen, within `reach`.
[[nodiscard]] bool on_screen(const bots::Situation& situation, const View& view, Cell cell,
                             Fixed reach);

} // namespace mazewars::modes::hunt
