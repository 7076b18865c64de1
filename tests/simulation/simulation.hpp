// Deterministic simulation testing: the real Server and Clients, under random player actions and
// network faults that all follow from a seed.
#pragma once

#include "mazewars/server/config.hpp"

#include <map>
#include <set>
#include <string>

namespace mazewars::test {

/// What the runs went through, by which a test knows that their checks had something to check.
struct Experience {
    /// How often each kind of thing happened.
    std::map<std::string, std::int64_t> counts;
    /// The values that clients met.
    std::set<int> match_numbers;
    std::set<int> lives;
    std::int64_t highest_command = 0;
    Tick highest_tick{};
};

/// Plays `matches` on a server that starts from `config`, checking at every tick, and adds to
/// `experience`. Fails with the first breach and its moment.
Status run_simulation(const server::Config& config, std::uint64_t seed, int matches,
                      Experience& experience);

} // namespace mazewars::test
