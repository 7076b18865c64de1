#pragma once

#include "app/game/control_trace.hpp"
#include "app/game/frame_stats.hpp"
#include "app/game/frontend.hpp"
#include "app/game/navigator.hpp"

namespace mazewars::app {

/// The game, a frame at a time. The caller does the waiting, since a browser keeps that to itself.
class MainLoop {
public:
    /// All three outlive it.
    MainLoop(Frontend& frontend, Navigator& navigator, Preferences& preferences);

    /// Input, update and draw. Gives when the next frame is due.
    [[nodiscard]] FramePacer::Plan run_frame();

    [[nodiscard]] const FrameStats& stats() const { return stats_; }

private:
    Frontend* frontend_;
    Navigator* navigator_;
    Preferences* preferences_;
    FramePacer pacer_;
    FrameStats stats_;
    ControlTrace trace_;
    ui::DrawList list_;
};

} // namespace mazewars::app
