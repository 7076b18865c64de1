#include "rules_beacons.hpp"

#include "mazewars/maze/sight.hpp"

namespace mazewars::modes::siege {

const sim::Player* contest(BeaconState& beacon, const std::vector<Army>& armies,
                           const sim::World& world) {
    const auto at_beacon = [&](Point point) {
        return within(point, centre_of(beacon.cell), beacon_reach) &&
               in_sight(world.maze, point, centre_of(beacon.cell));
    };
    const sim::Player* present = nullptr;
    for (const Army& army : armies) {
        const sim::Player* const owner = find_player(world, army.owner);
        // A disguise that held a beacon would give itself away.
        const Body& body = owner->self.body;
        if ((!body.down && !hiding(body.form) && at_beacon(body.position)) ||
            std::ranges::any_of(army.tanks, at_beacon, &Tank::position)) {
            if (present != nullptr && present->side != army.side) {
                return nullptr;
            }
            present = owner;
        }
    }
    if (present == nullptr || present->side == beacon.holder) {
        beacon.taken_for = std::max(beacon.taken_for - Tick(1), Tick(0));
        return nullptr;
    }
    if (std::exchange(beacon.taker, present->side) != present->side) {
        beacon.taken_for = {};
    }
    if (++beacon.taken_for < beacon_takes) {
        return nullptr;
    }
    beacon.taken_for = {};
    return present;
}

} // namespace mazewars::modes::siege
