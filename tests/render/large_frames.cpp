#include "scenes.hpp"
#include "support/catch.hpp"

using namespace mazewars;

TEST_CASE("a large frame that threads share is the one that a single thread draws", "[threads]") {
    const render::Theme theme = GENERATE(from_range(themes));
    Random random(5);
    const Maze maze = test::pillars(24, random);
    const render::Scene scene = test::busy_scene(maze, random);
    const auto picture_by = [&](int threads) {
        Image picture = Image::filled(2411, 961, Colour{0, 0, 0, 0});
        render::Renderer renderer;
        renderer.set_threads(threads);
        renderer.draw(scene, theme, picture.canvas());
        return picture;
    };
    CHECK(test::differing_pixels(picture_by(3), picture_by(1)) == 0);
}
