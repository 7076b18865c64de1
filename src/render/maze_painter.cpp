#include "render/maze_painter.hpp"

#include <atomic>
#include <future>

namespace mazewars::render {
namespace {

/// Up to this, a frame takes so little time that another core is better left to the server.
constexpr int most_pixels_alone = 1920 * 1200;
/// A whole number of cache lines.
constexpr int slice_width = 480;

/// An odd last column or row has no twin, and repeats the one before it.
void repeat_odd_edges(const FrameSetup& frame) {
    const Canvas canvas = frame.canvas;
    if (canvas.height % 2 != 0) {
        std::copy_n(canvas.row(canvas.height - 2), canvas.width, canvas.row(canvas.height - 1));
    }
    if (canvas.width % 2 != 0) {
        frame.depths[canvas.width - 1] = frame.depths[canvas.width - 2];
        for (int y = 0; y < canvas.height; ++y) {
            canvas.row(y)[canvas.width - 1] = canvas.row(y)[canvas.width - 2];
        }
    }
}

} // namespace

void MazePainter::paint(const FrameSetup& frame, const Kernels& kernels) {
    const int width = frame.canvas.width / 2 * 2;
    const bool shared = threads > 1 && width * frame.canvas.height > most_pixels_alone;
    const int slices = shared ? std::max(width / slice_width, 1) : 1;
    const int workers = shared ? std::min(threads, slices) : 1;
    while (std::ssize(memories_) < workers) {
        memories_.push_back(std::make_unique_for_overwrite<StripMemory>());
    }
    std::atomic<int> next = 0;
    const auto work = [&](int worker) {
        FrameSetup part = frame;
        part.strip_memory = memories_[worker].get();
        for (int slice = next++; slice < slices; slice = next++) {
            part.painted = {slice * slice_width,
                            slice + 1 < slices ? (slice + 1) * slice_width : width};
            kernels.draw_maze(part);
        }
    };
    std::vector<std::future<void>> helpers;
    helpers.reserve(workers - 1);
    for (int worker = 1; worker < workers; ++worker) {
        helpers.push_back(std::async(std::launch::async, work, worker));
    }
    work(0);
    // Each waits for its thread.
    helpers.clear();
    repeat_odd_edges(frame);
}

} // namespace mazewars::render
