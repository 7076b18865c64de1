#pragma once

#include "mazewars/base/result.hpp"
#include "rules_traffic.hpp"

namespace mazewars::modes::siege {

/// Checks an order to `army`, one of `armies`, and carries it out. One that is refused changes
/// nothing, and its words give away nothing that is under the fog.
Status obey(const Order& order, Army& army, std::vector<Army>& armies, Traffic& traffic,
            const sim::World& world);

} // namespace mazewars::modes::siege
