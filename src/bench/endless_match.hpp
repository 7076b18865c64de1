// What `bench net` and `bench server` measure: a real server, with a bot behind each real client.
#pragma once

#include "mazewars/harness/simulated_session.hpp"

#include <memory>

namespace mazewars::bench {

inline constexpr net::LinkConditions lan_link{.delay = 500us};

/// A match with no goal in reach and no time limit, as its countdown begins. With no `maze` it is
/// in a generated one.
[[nodiscard]] std::unique_ptr<harness::SimulatedSession>
endless_match(int players, MatchRules rules, std::optional<Maze> maze,
              const net::LinkConditions& link, std::uint64_t seed);

/// The real time that the server took over its ticks, in milliseconds.
struct TickCosts {
    std::size_t ticks = 0;
    double mean = 0;
    double p99 = 0;
    double max = 0;
};

/// Runs for `length`, and calls `also` after each tick, which is not timed.
[[nodiscard]] TickCosts time_ticks(harness::SimulatedSession& session, Duration length,
                                   const std::function<void(const server::TickOutput&)>& also = {});

} // namespace mazewars::bench
