// Who holds each beacon.
#pragma once

#include "rules_army.hpp"

namespace mazewars::modes::siege {

struct BeaconState {
    Cell cell;
    Side holder = Side::None;
    /// Who is taking it, and for how long they have been.
    Side taker = Side::None;
    Tick taken_for{};
};

/// One tick. Progress grows while one side alone is there, stands while several are, and otherwise
/// ebbs. If the beacon is now taken, it gives one of the takers, and the caller sets `holder`.
[[nodiscard]] const sim::Player* contest(BeaconState& beacon, const std::vector<Army>& armies,
                                         const sim::World& world);

} // namespace mazewars::modes::siege
