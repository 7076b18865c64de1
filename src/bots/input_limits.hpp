// From what a bot wants to what a mouse and keys can do.
#pragma once

#include "bots/situation.hpp"

#include <array>

namespace mazewars::bots {

[[nodiscard]] std::array<Command, steps_per_tick> commands_for(const MoveIntent& intent,
                                                               Angle heading, const Talent& talent);

} // namespace mazewars::bots
