#pragma once

#include "bots/combat.hpp"
#include "bots/goals.hpp"
#include "bots/peeking.hpp"

namespace mazewars::bots {

/// The parts of a bot that all roles have, and how it plays with no ability.
struct Brain {
    Memory memory;
    Goals goals;
    Fighter fighter;
    Peeker peeker;
    /// Whether it has its ability in mind just now.
    bool cunning = false;

    /// Fights if it has a target, and otherwise goes on to its goal; either way it dodges.
    [[nodiscard]] MoveIntent play_plainly(const Situation& situation);
};

} // namespace mazewars::bots
