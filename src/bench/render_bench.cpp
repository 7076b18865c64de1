#include "mazewars/bench/render_bench.hpp"

#include "mazewars/base/png.hpp"
#include "mazewars/render/renderer.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <numeric>

namespace mazewars::bench {
namespace {

constexpr int render_laps = 15;

/// One thing's times, a lap each.
class LapTimes {
public:
    template <typename Work>
    void time(Work work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        const auto spent = std::chrono::steady_clock::now() - start;
        times_.push_back(std::chrono::duration<double, std::milli>(spent).count());
    }

    [[nodiscard]] double median_ms() {
        std::sort(times_.begin(), times_.end());
        return times_[times_.size() / 2];
    }

    [[nodiscard]] double mean_ms() const {
        return std::reduce(times_.begin(), times_.end()) / static_cast<double>(times_.size());
    }

private:
    std::vector<double> times_;
};

Status save_frame(const Image& picture, const Path& file) {
    const Result<Bytes> png = encode_png(picture);
    return png ? write_file(file, *png) : png.error();
}

/// On a bare floor: in a match the HUD's chart lies under the models.
void draw_overhead(render::Renderer& renderer, const render::Scene& scene, render::Theme theme,
                   Image& picture) {
    std::ranges::fill(picture.pixels, render::map_colour(theme, Tile::Floor).pixel());
    const int cell =
        std::min(picture.width / scene.maze->width(), picture.height / scene.maze->height());
    renderer.draw_from_above(scene, theme, picture.canvas(), {.cell = static_cast<float>(cell)});
}

} // namespace

std::string_view name_of(BenchScene scene) {
    constexpr std::array<std::string_view, bench_scenes.size()> names{"tour", "battle", "overhead"};
    return names.at(static_cast<std::size_t>(scene));
}

Result<RenderTimes> run_render_bench(const RenderBench& bench) {
    const std::vector<render::Scene> tour =
        bench.scene == BenchScene::Tour ? render_tour() : render_battle();
    Image picture = Image::filled(bench.width, bench.height);
    render::Renderer renderer;
    renderer.set_threads(1);
    const auto draw = [&](std::size_t frame) {
        if (bench.scene == BenchScene::Overhead) {
            draw_overhead(renderer, tour[frame], bench.theme, picture);
        } else {
            renderer.draw(tour[frame], bench.theme, picture.canvas(), bench.scale);
        }
    };

    // An untimed lap builds the textures, and saves the frames without disturbing the caches later.
    for (std::size_t frame = 0; frame < tour.size(); ++frame) {
        draw(frame);
        if (bench.save_folder) {
            const std::string name = fmt::format("{}-{:02}.png", name_of(bench.theme), frame);
            if (const Status saved = save_frame(picture, *bench.save_folder / name); !saved) {
                return saved.error();
            }
        }
    }

    std::vector<LapTimes> frames(tour.size());
    LapTimes fills;
    for (int lap = 0; lap < render_laps; ++lap) {
        for (std::size_t frame = 0; frame < tour.size(); ++frame) {
            frames[frame].time([&] { draw(frame); });
        }
        for (int shade = 0; shade < 8; ++shade) {
            fills.time([&] {
                std::memset(picture.pixels.data(), shade, picture.pixels.size() * sizeof(Pixel));
            });
        }
    }

    RenderTimes times{.frames = static_cast<int>(tour.size()), .fill_ms = fills.median_ms()};
    for (LapTimes& frame : frames) {
        times.frame_ms += frame.median_ms() / times.frames;
        times.frame_ms_mean += frame.mean_ms() / times.frames;
        times.worst_frame_ms = std::max(times.worst_frame_ms, frame.median_ms());
    }
    return times;
}

std::string describe(const RenderBench& bench, const RenderTimes& times, bool as_json) {
    if (as_json) {
        return fmt::format(R"({{"theme":"{}","width":{},"height":{},"scale":{},"isa":"{}",)"
                           R"("frames":{},"frame_ms":{:.6f},"frame_ms_mean":{:.6f},)"
                           R"("worst_frame_ms":{:.6f},"fill_ms":{:.6f}}})",
                           name_of(bench.theme), bench.width, bench.height, bench.scale,
                           render::instruction_set(), times.frames, times.frame_ms,
                           times.frame_ms_mean, times.worst_frame_ms, times.fill_ms);
    }
    return fmt::format("{} at {}x{}, scale {}, {}, one thread, {} frames\n"
                       "mean frame   {:.3f} ms at its median lap, {:.3f} ms over all laps\n"
                       "worst frame  {:.3f} ms\n"
                       "memset       {:.3f} ms",
                       name_of(bench.theme), bench.width, bench.height, bench.scale,
                       render::instruction_set(), times.frames, times.frame_ms, times.frame_ms_mean,
                       times.worst_frame_ms, times.fill_ms);
}

} // namespace mazewars::bench
