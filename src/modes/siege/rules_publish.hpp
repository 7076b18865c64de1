// What the engine is told of a siege: its entities, and what each side sees.
#pragma once

#include "rules_beacons.hpp"

namespace mazewars::modes::siege {

/// A tank that was destroyed lately.
struct Wreck {
    Entity entity;
    Tick since{};
};

/// How much work a tank takes, in the units of `Factory::work`.
[[nodiscard]] inline int work_for_tank(const MatchRules& rules) {
    return 100 *
           static_cast<int>(Tick(std::chrono::seconds(rules.value_of(build_seconds))).count());
}

[[nodiscard]] Entity entity_of(const Tank& tank, const Army& army);

/// Writes the world's entities afresh. Beacons have the lowest ids, two each.
void publish_entities(sim::World& world, const std::vector<Army>& armies,
                      const std::vector<BeaconState>& beacons, const std::vector<Wreck>& wrecks);

/// Writes `World::shared_sight` afresh. A side that is out sees everything.
void publish_sight(sim::World& world, const std::vector<Army>& armies, Scouting& scouting);

} // namespace mazewars::modes::siege
