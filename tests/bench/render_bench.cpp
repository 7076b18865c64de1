#include "mazewars/bench/render_bench.hpp"

#include "mazewars/base/png.hpp"
#include "mazewars/render/renderer.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

#include <algorithm>

using namespace mazewars;

TEST_CASE("the render tour stays on the floor, and mostly has avatars and shots in view") {
    const std::vector<render::Scene> tour = bench::render_tour();
    Image picture = Image::filled(64, 36);
    render::Renderer renderer;
    std::size_t with_avatars = 0;
    std::size_t with_shots = 0;
    for (render::Scene scene : tour) {
        const glm::ivec2 cell(scene.camera.position);
        CHECK(scene.maze->is_floor({cell.x, cell.y}));
        renderer.draw(scene, render::Theme::Vector, picture.canvas());
        const auto seen = renderer.sightings();
        with_avatars += std::any_of(seen.begin(), seen.end(),
                                    [](const auto& one) { return one.in_plain_sight; })
                            ? 1
                            : 0;

        const Image whole = picture;
        scene.shots.clear();
        scene.bursts.clear();
        renderer.draw(scene, render::Theme::Vector, picture.canvas());
        with_shots += picture != whole ? 1 : 0;
    }
    CHECK(with_avatars > tour.size() / 2);
    CHECK(with_shots > tour.size() / 2);
}

TEST_CASE("the render bench saves the frames that it times") {
    const test::ScratchFolder folder;
    const bench::RenderBench bench{
        .width = 32, .height = 18, .theme = render::Theme::Alto, .save_folder = folder / "frames"};
    const auto times = bench::run_render_bench(bench);
    REQUIRE(times);
    CHECK(times->frames == 60);
    CHECK_THAT(bench::describe(bench, *times, true), mentions("\"frame_ms\":"));

    Image last = Image::filled(32, 18);
    render::Renderer().draw(bench::render_tour().back(), bench.theme, last.canvas());
    const auto file = read_file(folder / "frames/alto-59.png", 1 << 20);
    REQUIRE(file);
    CHECK(*decode_png(*file, 32) == last);
}

TEST_CASE("the render bench names a folder that it cannot write to") {
    const test::ScratchFolder folder;
    REQUIRE(write_file(folder / "taken", Bytes{1}));
    const auto times =
        bench::run_render_bench({.width = 32, .height = 18, .save_folder = folder / "taken"});
    REQUIRE_FALSE(times);
    CHECK_THAT(times.error().message, mentions("taken"));
}
