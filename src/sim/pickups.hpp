// The rules of pickups: where they lie, who takes them, and who is told what.
#pragma once

#include "mazewars/sim/mode.hpp"

namespace mazewars::sim {

/// Spreads pads over the dead ends, and where those are too few over corners and then any floor.
/// They keep away from the mode's entities.
void place_pads(World& world);

/// Puts back on each pad what it had at first.
void restock_pads(World& world);

/// Gives each pickup to the nearest player in reach. Its pad has the next Power when it is back.
void hand_out_pickups(World& world, Mode& mode);

/// Whether a shield took a shot that would have hit `victim`. It is then gone, as is a disguise.
[[nodiscard]] bool break_shield(const World& world, Player& victim);

/// Adds what `observer` may know to a View that is otherwise complete. Null is a spectator.
void tell_of_pickups(View& view, const World& world, const Player* observer);

} // namespace mazewars::sim
