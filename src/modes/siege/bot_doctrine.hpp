// How well a bot of each skill commands. How well it walks and shoots is in src/bots/traits.cpp.
#pragma once

#include "siege.hpp"

namespace mazewars::modes::siege {

struct Doctrine {
    /// How often it looks over the map and gives new orders.
    Tick plans_every{};
    /// How long it leaves its factory idle after each tank.
    Tick build_pause{};
    /// The most tanks that it keeps, and about how many it gathers for its first attack.
    int army = 0;
    int wave = 0;
    /// It attacks no factory sooner after the start, or after its last attack has ended.
    Tick first_attack{};
    Tick rest{};
    /// Whether it calls off an attack that is being lost.
    bool retreats = false;
    /// Whether a wave that has reached a factory fires at that, and not at the defenders.
    bool focuses = false;
    /// Whether its body goes with an attack, and shoots at factories.
    bool body_attacks = false;
    /// How far its body keeps from a tank that it is fighting.
    Fixed body_range;
};

/// By Skill.
inline constexpr std::array<Doctrine, 3> doctrines{{
    {.plans_every = 2s,
     .build_pause = 4s,
     .army = 10,
     .wave = 5,
     .first_attack = 150s,
     .rest = 40s,
     .body_range = 3_fx},
    {.plans_every = 1s,
     .build_pause = 0s,
     .army = max_tanks,
     .wave = 9,
     .first_attack = 120s,
     .rest = 35s,
     .focuses = true,
     .body_attacks = true,
     .body_range = 5_fx},
    {.plans_every = Tick(12),
     .build_pause = 0s,
     .army = max_tanks,
     .wave = 13,
     .first_attack = 75s,
     .rest = 10s,
     .retreats = true,
     .focuses = true,
     .body_attacks = true,
     .body_range = gun_range + 2_fx},
}};

} // namespace mazewars::modes::siege
