// How well a bot plays, and how it likes to.
#pragma once

#include "mazewars/base/angle.hpp"
#include "mazewars/rules/clock.hpp"
#include "mazewars/rules/player.hpp"

namespace mazewars::bots {

/// Chances are out of 100.
struct Talent {
    /// From something showing or sounding to the first response, on average.
    Tick reaction{};
    /// In Angle units a step.
    int turn_speed = 0;
    /// The widest that a shot strays, in Angle units.
    int aim_error = 0;
    /// How much of a target's motion it allows for.
    Fixed lead;
    /// That it weaves for the next moment of a fight, and that it sidesteps a shot that it sees.
    int footwork = 0;
    /// That it leans round a corner, to check on a sound or to fire from cover.
    int peeking = 0;
    /// That it notices a false wall in a second of looking at one.
    int suspicion = 0;
    /// That it thinks of its ability when that would help.
    int cunning = 0;
    /// From how many steps away a sound makes a Cube prepare an ambush.
    int foresight = 0;
    /// How much of its temperament's patience a Cube has, as a percentage.
    int persistence = 0;
    /// The share of its energy that a Sphere saves for dodging, and does not spend on a dash.
    /// In a crowd it saves twice as much.
    Fixed reserve;
};

struct Temperament {
    /// How near it comes to fight.
    Fixed range;
    /// That it goes to see about distant gunfire.
    int curiosity = 0;
    /// That it takes the careful way: a Sphere's retreat or flank, a Cube's unprompted ambush.
    int caution = 0;
    /// How long it lies in wait with nothing to be heard, before its `persistence`.
    Tick patience{};
};

struct Traits : Talent, Temperament {};

[[nodiscard]] Traits traits_of(Skill skill, int character);

} // namespace mazewars::bots
