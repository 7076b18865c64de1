// **Interest management.** The one place that decides what is hidden: an observer is sent only what
// they may see or hear, so a modified client has nothing to reveal.
#pragma once

#include "mazewars/maze/pvs.hpp"
#include "mazewars/rules/view.hpp"
#include "mazewars/sim/world.hpp"

#include <span>

namespace mazewars::sim {

/// What a person's client is sent: all round, since a mouse turns at once, and with a margin at
/// corners for what may come into sight within `lookahead`. The margin has a cap. `told` are the
/// shots of their last View, which stay in it until they are gone.
[[nodiscard]] View perceive(const World& world, PvsCache& pvs_cache, PlayerId observer,
                            Duration lookahead, std::span<const Shot> told);

/// What is on a player's screen, on their map and in their ears now, and no more: what a bot is
/// told.
[[nodiscard]] View perceive_narrowly(const World& world, PvsCache& pvs_cache, PlayerId observer);

/// What spectators and replays are told: everyone and everything.
[[nodiscard]] View perceive_all(const World& world);

} // namespace mazewars::sim
