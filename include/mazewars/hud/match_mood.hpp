#pragma once

#include "mazewars/audio/mood.hpp"
#include "mazewars/hud/hud_frame.hpp"

namespace mazewars::hud {

/// The music for a match, by how near its end is: by the leader's score where the mode has a goal
/// in points, by the weakest side where it has `Strength`s, and by the clock. Once the match is
/// over there is silence, for the fanfare.
[[nodiscard]] audio::Mood mood_of(const HudFrame& frame);

} // namespace mazewars::hud
