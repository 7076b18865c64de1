#pragma once

#include "app/game/frame_stats.hpp"
#include "app/game/frontend.hpp"
#include "app/game/navigator.hpp"

namespace mazewars::app {

/// Input, update, draw and wait, until the player quits or the program is interrupted.
void run_frames(Frontend& frontend, Navigator& navigator, Preferences& preferences,
                FrameStats& stats);

} // namespace mazewars::app
