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

/// A walk through the largest siege at its thickest: 480 tanks that fire, burn and explode, all in
/// one hall. It too is the same every time.
[[nodiscard]] std::vector<render::Scene> render_battle();

/// `Overhead` is the battle from above, as large as fits.
enum class BenchScene : std::uint8_t { Tour, Battle, Overhead };

inline constexpr std::array bench_scenes{BenchScene::Tour, BenchScene::Battle,
                                         BenchScene::Overhead};

[[nodiscard]] std::string_view name_of(BenchScene scene);

struct RenderBench {
    BenchScene scene = BenchScene::Tour;
    int width = 1920;
    int height = 1080;
    render::Theme theme = render::Theme::Vector;
    float scale = 1;
    /// Where to write the frames, as PNG files.
    std::optional<Path> save_folder;
};

/// Each time but `frame_ms_mean` is the median of several laps, which leaves out other programs'
/// turns.
struct RenderTimes {
    int frames = 0;
    /// The mean over the tour's frames, and the slowest of them.
    double frame_ms = 0;
    double worst_frame_ms = 0;
    /// Over every lap of every frame: what to set beside another program's mean.
    double frame_ms_mean = 0;
    /// A `memset` of the same buffer.
    double fill_ms = 0;
};

/// Times whole frames of the tour on this thread.
Result<RenderTimes> run_render_bench(const RenderBench& bench);

[[nodiscard]] std::string describe(const RenderBench& bench, const RenderTimes& times,
                                   bool as_json);

} // namespace mazewars::bench
