// What a tank decides for itself: when to stop and fight, when to go on, and where to stand.
#pragma once

#include "rules_traffic.hpp"

namespace mazewars::modes::siege {

/// Sends a tank off to `goal`, whatever it was doing.
void assign(Tank& tank, Task task, Cell goal, Traffic& traffic);

/// Ends its task, and has it stand nearby.
void stand_down(Tank& tank, Traffic& traffic);

/// One tick of every tank's task: its decisions, its route, and its move.
void manoeuvre(std::vector<Army>& armies, Traffic& traffic, const sim::World& world);

} // namespace mazewars::modes::siege
