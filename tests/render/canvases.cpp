// Whatever the processor, the canvas or the scene, every pixel is written and no other.
#include "render/faces.hpp"
#include "render/kernels.hpp"
#include "scenes.hpp"
#include "support/catch.hpp"

#include <limits>
#include <span>
#include <vector>

using namespace mazewars;
using namespace mazewars::render;
using namespace mazewars::test;

TEST_CASE("every instruction set draws the same pixels as the plain loops") {
    const Theme theme = GENERATE(from_range(themes));
    const int seed = GENERATE(range(0, 12));
    Random random(seed);
    const Maze maze = pillars(24, random);
    const Scene scene = busy_scene(maze, random);
    // One is wider than any slab, and tall enough for sprites to take their longest steps.
    const int width = seed == 0 ? 2100 : random.between(16, 330);
    const int height = seed == 0 ? 40 : seed == 1 ? 500 : random.between(16, 200);
    const float scale = seed % 4 == 3 ? 0.3F + share_from(random) * 0.7F : 1;
    const auto picture_by = [&](const Kernels& kernels) {
        Image picture = Image::filled(seed == 1 ? 667 : width, height, Colour{0, 0, 0, 0});
        Renderer(kernels).draw(scene, theme, picture.canvas(), scale);
        return picture;
    };
    const std::vector<Kernels> supported = supported_kernels();
    REQUIRE(supported.front().instruction_set == "plain");
    const Image plain = picture_by(supported.front());
    for (const Kernels& kernels : std::span(supported).subspan(1)) {
        CAPTURE(name_of(theme), seed, kernels.instruction_set);
        CHECK(kernels.instruction_set != "plain");
        CHECK(differing_pixels(picture_by(kernels), plain) == 0);
    }
}

TEST_CASE("a canvas of any size and stride is filled, and nothing around it is touched") {
    constexpr Pixel untouched = 0x12345678;
    const Theme theme = GENERATE(from_range(themes));
    const float scale = GENERATE(1.0F, 0.6F, 0.0F);
    Random random(7);
    const Maze maze = pillars(12, random);
    Renderer reused;
    for (const auto [width, height] : {Cell{1, 1},
                                       {2, 40},
                                       {40, 3},
                                       {15, 15},
                                       {16, 16},
                                       {17, 17},
                                       {131, 77},
                                       {33, 150},
                                       {0, 9}}) {
        CAPTURE(name_of(theme), scale, width, height);
        const Scene scene = busy_scene(maze, random);
        Image framed = Image::filled(width + 5, height + 2, Colour::of(untouched));
        reused.draw(scene, theme, {&framed.at(3, 1), width, height, framed.width}, scale);

        const Image alone = picture_of(scene, theme, width, height, scale);
        Image expected = Image::filled(framed.width, framed.height, Colour::of(untouched));
        for (const Cell pixel : CellRange{width, height}) {
            expected.at(pixel.x + 3, pixel.y + 1) = alone.at(pixel.x, pixel.y) | 0xff000000;
        }
        CHECK(differing_pixels(framed, expected) == 0);
    }
}

TEST_CASE("a reduced scale gives nearly the same picture, and the same sightings") {
    const Maze maze = room(9, 9);
    const Scene scene{.maze = &maze,
                      .camera = {{2.2F, 4.4F}, 0.2F},
                      .avatars = {{.position = {4, 4}, .colour = player_colour(1)}}};
    Image full = Image::filled(320, 180);
    Image reduced = full;
    Renderer renderer;
    renderer.draw(scene, Theme::Alto, full.canvas());
    const Sighting exact = renderer.sightings()[0];
    renderer.draw(scene, Theme::Alto, reduced.canvas(), 0.5F);

    int total_gap = 0;
    for (std::size_t index = 0; index < full.pixels.size(); ++index) {
        total_gap += colour_gap(full.pixels[index], reduced.pixels[index]);
    }
    CHECK(total_gap > 0);
    CHECK(total_gap < 5 * 320 * 180);
    CHECK(renderer.sightings()[0].centre.x == Approx(exact.centre.x));
    CHECK(renderer.sightings()[0].radius == Approx(exact.radius));
}

TEST_CASE("each column sees the wall that a ray of its own would") {
    const int side = GENERATE(20, max_maze_side);
    Random random(side);
    const Maze maze = pillars(side, random);
    RayCaster caster;
    for (int view = 0; view < 10; ++view) {
        const CameraProjection lens =
            CameraProjection::of(busy_scene(maze, random).camera, 120, 60);
        caster.cast(maze, {}, lens);
        int next_column = 0;
        int wrong = 0;
        for (const WallFace& face : caster.faces()) {
            REQUIRE(face.columns.first == next_column);
            for (; next_column < face.columns.end; ++next_column) {
                const float offset = lens.offset_of_column(next_column);
                const glm::vec2 ray = lens.forward + lens.right * (offset / lens.focal);
                const float depth = eye_height * lens.focal / face.half_height_at(offset);
                const auto wall_at = [&](float far, glm::vec2 nudge = {}) {
                    const glm::vec2 point = lens.position + ray * far + nudge;
                    return maze.is_wall({static_cast<int>(std::floor(point.x)),
                                         static_cast<int>(std::floor(point.y))});
                };
                for (int step = 0; step < 50; ++step) {
                    wrong += wall_at(depth * static_cast<float>(step) / 50) ? 1 : 0;
                }
                // Straight in: a ray that grazes a corner would come out again.
                const glm::vec2 inwards = face.along_x ? glm::vec2{0, std::copysign(1.0F, ray.y)}
                                                       : glm::vec2{std::copysign(1.0F, ray.x), 0};
                wrong += wall_at(depth, inwards * 0.001F) ? 0 : 1;
            }
        }
        CHECK(next_column == 120);
        CHECK(wrong == 0);
    }
}

TEST_CASE("the far corner of the largest maze looks like the near one") {
    const Theme theme = GENERATE(from_range(themes));
    const auto corner_view = [theme](int side) {
        const Maze maze = room(side, side);
        const auto place = static_cast<float>(side) - 3.5F;
        return picture_of({.maze = &maze, .camera = {{place, place}, 0.7F}}, theme);
    };
    const Image small = corner_view(8);
    const Image large = corner_view(max_maze_side);
    int worst = 0;
    for (std::size_t index = 0; index < small.pixels.size(); ++index) {
        worst = std::max(worst, colour_gap(small.pixels[index], large.pixels[index]));
    }
    CHECK(worst <= 2);
}

TEST_CASE("across the largest room there is only fog") {
    const Theme theme = GENERATE(from_range(themes));
    const Maze maze = room(max_maze_side, max_maze_side);
    const Image fog = picture_of({}, theme);
    const Image view = picture_of({.maze = &maze, .camera = {{1.5F, 1.5F}, 0.8F}}, theme);
    CHECK(colour_gap(view.at(80, 45), fog.at(80, 45)) <= 2);
}

TEST_CASE("numbers that make no sense leave an opaque picture") {
    const Theme theme = GENERATE(from_range(themes));
    const float odd =
        GENERATE(std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(),
                 -1e30F, 1e30F, -3.0F, 0.0F, 3.0F);
    const Maze maze = room(7, 7);
    const Scene sound{.maze = &maze,
                      .camera = {{3, 3}, 0},
                      .avatars = {{.shape = AvatarShape::Cube, .position = {4, 3}}},
                      .false_walls = {{{-1, 900}}},
                      .shots = {{.position = {4, 3}}},
                      .bursts = {{.position = {4, 3}}},
                      .props = {{.kind = Prop::Kind::CarriedFlag, .position = {4, 3}, .emblem = -7},
                                {.kind = Prop::Kind::Base, .position = {4, 3}, .emblem = 99}}};
    for (std::size_t field = 0; field < 17; ++field) {
        CAPTURE(name_of(theme), odd, field);
        Scene scene = sound;
        float scale = 1;
        *std::array{&scene.camera.position.x,
                    &scene.camera.heading,
                    &scene.camera.field_of_view,
                    &scene.avatars[0].position.x,
                    &scene.avatars[0].heading,
                    &scene.avatars[0].radius,
                    &scene.avatars[0].morph,
                    &scene.shots[0].position.x,
                    &scene.shots[0].heading,
                    &scene.shots[0].flown,
                    &scene.bursts[0].position.x,
                    &scene.bursts[0].age,
                    &scene.props[0].position.x,
                    &scene.props[0].heading,
                    &scene.props[1].position.x,
                    &scene.props[1].heading,
                    &scale}[field] = odd;
        scene.seconds = odd;
        const Image picture = picture_of(scene, theme, 48, 32, scale);
        CHECK(std::all_of(picture.pixels.begin(), picture.pixels.end(),
                          [](Pixel pixel) { return pixel >> 24 == 0xff; }));
    }
}

TEST_CASE("a full tint hides everything, and half of one dims by half") {
    const Theme theme = GENERATE(from_range(themes));
    Random random(3);
    const Maze maze = pillars(12, random);
    Scene scene = busy_scene(maze, random);
    scene.tint = Colour::rgb(0x804020);
    const Image hidden = picture_of(scene, theme);
    CHECK(std::all_of(hidden.pixels.begin(), hidden.pixels.end(),
                      [](Pixel pixel) { return colour_gap(pixel, 0x804020) <= 1; }));

    scene.clear();
    const auto light_under = [&](Colour tint) {
        scene.tint = tint;
        double sum = 0;
        for (const Pixel pixel : picture_of(scene, theme).pixels) {
            sum += brightness(pixel);
        }
        return sum;
    };
    CHECK(light_under({0, 0, 0, 128}) / light_under({0, 0, 0, 0}) == Approx(0.5).margin(0.06));
}
