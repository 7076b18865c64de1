// The one place that decides what is hidden.
#pragma once

#include "mazewars/rules/view.hpp"
#include "mazewars/sim/world.hpp"

namespace mazewars::sim {

/// What a person's client is told: all round, since a mouse turns at once, and with a margin at
/// corners for what may come into sight within `lookahead`. The margin has a cap.
[[nodiscard]] View perceive(const World& world, PlayerId observer, Duration lookahead);

/// What is on a player's screen and in their ears now, and no more: what a bot is told.
[[nodiscard]] View perceive_narrowly(const World& world, PlayerId observer);

/// What spectators and replays are told: everyone, and every shot.
[[nodiscard]] View perceive_all(const World& world);

} // namespace mazewars::sim
