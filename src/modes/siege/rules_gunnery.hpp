// What tanks shoot at, and what shots meet.
#pragma once

#include "mazewars/sim/mode.hpp"
#include "rules_army.hpp"

namespace mazewars::modes::siege {

/// One tick of every turret: choosing a target, turning to it and firing.
void work_guns(std::vector<Army>& armies, const TankGrid& grid, sim::World& world);

/// As `Mode::entity_on`. Tanks are rewound as players are.
[[nodiscard]] std::optional<sim::EntityTouch> unit_on(const sim::Segment& segment, Side shooter,
                                                      const std::vector<Army>& armies,
                                                      const TankGrid& grid, Tick now);

} // namespace mazewars::modes::siege
