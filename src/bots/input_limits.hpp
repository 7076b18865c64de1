// Input limits: a bot turns no faster than its skill allows, and walks by the same keys as a
// person.
#pragma once

#include "bots/situation.hpp"

#include <array>

namespace mazewars::bots {

[[nodiscard]] std::array<Command, steps_per_tick> commands_for(const MoveIntent& intent,
                                                               Angle heading, const Talent& talent);

} // namespace mazewars::bots
