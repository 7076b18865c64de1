#include "app/game/frame_pacer.hpp"

#include <algorithm>

namespace mazewars::app {

FramePacer::Plan FramePacer::plan(const FrameTiming& frame, const Limits& limits) {
    // A display that sets the pace still needs a bound: it stops waiting when the window is hidden.
    const int rate =
        limits.cap > 0 ? limits.cap : limits.refresh_rate * (limits.synchronised ? 2 : 1);
    const Duration interval = Duration(1s) / rate;
    // Counting from when the frame was due keeps a late wake-up from lowering the rate.
    due_ = (frame.began - due_ < interval ? due_ : frame.began) + interval;

    // Quick to fall and slow to rise, since a frame that was preempted says little.
    const Duration before = usual_work_.value_or(frame.work);
    usual_work_ = before + (frame.work - before) / (frame.work < before ? 2 : 16);
    const Duration idle = std::min(*usual_work_ * 100 / idle_share_percent, longest_idle_interval);
    return {due_, frame.busy ? due_ : std::max(due_, frame.began + idle)};
}

} // namespace mazewars::app
