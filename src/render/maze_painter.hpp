#pragma once

#include "render/kernels.hpp"

#include <algorithm>
#include <memory>
#include <thread>

namespace mazewars::render {

/// Writes every pixel of a frame's walls, floor and ceiling, and its depths. A large frame is cut
/// into upright slices, which threads take as they come free, so one that is preempted holds up
/// little. The picture is the same however it is cut.
class MazePainter {
public:
    void paint(const FrameSetup& frame, const Kernels& kernels);

    /// Beyond four, memory is the limit.
    int threads = std::min(static_cast<int>(std::thread::hardware_concurrency()), 4);

private:
    std::vector<std::unique_ptr<StripMemory>> memories_;
};

} // namespace mazewars::render
