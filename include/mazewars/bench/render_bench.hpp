// What `mazewars bench render` does.
#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/render/scene.hpp"
#include "mazewars/render/theme.hpp"

#include <optional>
#include <string>
#include <vector>

namespace mazewars::bench {

/// One lap of a built-in maze, through corridors and rooms, meeting avatars that fire as they
/// come. It is the same every time, and its maze lasts as long as the program.
[[nodiscard]] std::vector<render::Scene> render_tour();

struct RenderBench {
    int width = 1920;
    int height = 1080;
    render::Theme theme = render::Theme::Vector;
    float scale = 1;
    /// Where to write the frames, as PNG files.
    std::optional<Path> save_folder;
};

/// Each time is the median of several laps, which leaves out other programs' turns.
struct RenderTimes {
    int frames = 0;
    /// The mean over the tour's frames, and the slowest of them.
    double frame_ms = 0;
    double worst_frame_ms = 0;
    /// A `memset` of the same buffer.
    double fill_ms = 0;
};

/// Times whole frames of the tour on this thread.
Result<RenderTimes> run_render_bench(const RenderBench& bench);

[[nodiscard]] std::string describe(const RenderBench& bench, const RenderTimes& times,
                                   bool as_json);

} // namespace mazewars::bench
