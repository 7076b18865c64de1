// Format 1, which release 0.1.0 wrote. It is frozen: nothing here may follow a change to the game.
//
// That format left out what the rules of its day implied. So its reader has those rules as
// constants of its own, and gives events that say everything, as later formats' do.
#pragma once

#include "replay/format.hpp"

namespace mazewars::replay::format1 {

[[nodiscard]] constexpr Fixed shot_speed(bool ambush) {
    return ambush ? 24_fx : 12_fx;
}

[[nodiscard]] std::optional<std::vector<TickEvents>> decode_events(const Chunk& chunk, Tick start);

/// It had no draws: the first row won.
[[nodiscard]] Winners winners_of(const protocol::Outcome& outcome);

} // namespace mazewars::replay::format1
