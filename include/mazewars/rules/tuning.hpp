// The numbers that shape play in every mode. Lengths are in cells and speeds in cells a second.
#pragma once

#include "mazewars/base/fixed.hpp"
#include "mazewars/rules/clock.hpp"

namespace mazewars::tuning {

inline constexpr Tick grace = 2s;
inline constexpr Tick countdown = 3s;
/// In steps through the maze, from every opponent.
inline constexpr int safe_distance = 8;

inline constexpr Fixed walking_speed = 3_fx;
inline constexpr Fixed radius = 0.18_fx;

inline constexpr Fixed shot_speed = 12_fx;
inline constexpr Fixed shot_radius = 0.04_fx;
inline constexpr Step reload{30};

inline constexpr Fixed shrunk_radius = radius / 2;
inline constexpr Fixed shrunk_speed = walking_speed * 1.7_fx;
inline constexpr Step shrink_lasts = 3s;
inline constexpr Step shrink_refills_in = 6s;

inline constexpr Step morph_takes{24};
inline constexpr Step disguise_cooldown = 2s;
inline constexpr Step disguise_shimmers_after = 20s;
inline constexpr Fixed ambush_speed = shot_speed * 2;

inline constexpr Fixed shell_speed = 9_fx;
/// A shell that has met nothing by then bursts.
inline constexpr Tick shell_lasts = 1s;

/// How far the eye moves in a full peek. The body follows it half way.
inline constexpr Fixed peek_reach = 0.36_fx;
inline constexpr Step peek_takes{8};

/// Nobody is seen from further than this many cells along either axis.
inline constexpr int sight_range = 48;
/// The most latency that interest management allows for, so that lagging on purpose shows no more.
inline constexpr Duration max_lookahead = 400ms;

/// How far walking is heard, in whole cells.
inline constexpr int footsteps_carry = 5;
inline constexpr Fixed earshot = 12_fx;
inline constexpr Tick blip_lasts{45};

} // namespace mazewars::tuning
