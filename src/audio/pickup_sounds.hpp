#pragma once

#include "mazewars/audio/ear.hpp"

namespace mazewars::audio {

/// Adds the sounds of pickups that were taken, ran out or broke since `before`, and a radar's ping.
void hear_pickups(const View& before, const Moment& moment, std::vector<Cue>& cues);

} // namespace mazewars::audio
