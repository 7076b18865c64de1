// How much of the picture shots, hits and explosions may light up, and walls from up close.
#include "scenes.hpp"
#include "support/catch.hpp"

using namespace mazewars;
using namespace mazewars::render;
using namespace mazewars::test;

namespace {

/// The share of the picture in which a channel has risen by more than `step`.
double share_brightened(const Image& before, const Image& after, int step) {
    int count = 0;
    for (std::size_t index = 0; index < before.pixels.size(); ++index) {
        const Colour was = Colour::of(before.pixels[index]);
        const Colour is = Colour::of(after.pixels[index]);
        count += std::max({is.r - was.r, is.g - was.g, is.b - was.b}) > step ? 1 : 0;
    }
    return count / static_cast<double>(before.pixels.size());
}

} // namespace

TEST_CASE("shots beside a wall light up little of the picture, and next to none with flashes off") {
    const Theme theme = GENERATE(from_range(themes));
    const bool flashes = GENERATE(true, false);
    const float heading = GENERATE(0.0F, -0.4F, -half_turn / 2);
    const Maze maze = sketch({"#########", "#.......#", "#########"});
    Scene scene{.maze = &maze, .camera = {{1.5F, 1.2F}, heading}, .flashes = flashes};
    const Image dark = picture_of(scene, theme, 320, 180);
    const Colour white = Colour::rgb(0xffffff);
    double most = 0;
    for (int step = 1; step < 20; ++step) {
        const float flown = 0.1F * static_cast<float>(step);
        glm::vec2 place =
            scene.camera.position + glm::vec2{std::cos(heading), std::sin(heading)} * flown;
        if (place.y > 1) {
            scene.shots = {{place, heading, white, true, flown}};
        } else {
            scene.shots.clear();
            scene.bursts.resize(1, {Burst::Kind::WallImpact, {place.x, 1}, white, -0.03F});
            scene.bursts[0].age += 0.03F;
        }
        most = std::max(most, share_brightened(dark, picture_of(scene, theme, 320, 180), 48));
    }
    CAPTURE(theme, flashes, heading);
    CHECK(most < (flashes ? 0.12 : 0.025));
}

TEST_CASE("a dozen shots in one place light a wall no more than one") {
    const Maze maze = sketch({"#########", "#.......#", "#########"});
    Scene scene{.maze = &maze, .camera = {{1.5F, 1.5F}, 0}};
    const auto wall_under = [&](std::size_t shots) {
        scene.shots.assign(shots, {{3.5F, 1.5F}, 0, Colour::rgb(0xffffff)});
        return picture_of(scene, Theme::Vector).at(58, 40);
    };
    CHECK(colour_gap(wall_under(0), wall_under(1)) > 20);
    CHECK(colour_gap(wall_under(1), wall_under(12)) <= 1);
}

TEST_CASE("with flashes off, guns, blows and explosions do not flare, in either view") {
    const Theme theme = GENERATE(Theme::Vector, Theme::Stone);
    const bool above = GENERATE(false, true);
    const Maze maze = room(9, 9);
    const auto flare = [&](bool flashes) {
        Scene scene{.maze = &maze, .camera = {{1.5F, 4.5F}, 0}, .flashes = flashes};
        const auto picture = [&] {
            Image image = above ? Image::filled(320, 180, map_colour(theme, Tile::Floor))
                                : picture_of(scene, theme, 320, 180);
            if (above) {
                Renderer().draw_from_above(scene, theme, image.canvas(), {{-40, -180}, 60});
            }
            return image;
        };
        scene.machines = {{.position = {3, 4}, .colour = player_colour(1)},
                          {.position = {3.5F, 5}, .colour = player_colour(2)}};
        const Image before = picture();
        scene.machines[0].since_fired = scene.machines[0].since_struck = 0.02F;
        scene.bursts = {{Burst::Kind::Blast, {3, 4.5F}, player_colour(1), 0.02F}};
        double most = 0;
        for (const float age : {0.02F, 0.1F, 0.3F}) {
            scene.machines[1].since_destroyed = age;
            most = std::max(most, share_brightened(before, picture(), 128));
        }
        return most;
    };
    CAPTURE(theme, above);
    CHECK(flare(true) > 0.01);
    CHECK(flare(false) < 0.004);
}

TEST_CASE("a shatter flies apart in its colour, is hidden by walls, and is gone in time") {
    const Theme theme = GENERATE(from_range(themes));
    const Maze maze = sketch({"#######", "#.....#", "#######", "#.....#", "#######"});
    Scene scene{.maze = &maze, .camera = {{1.5F, 1.5F}, 0}};
    const Image empty = picture_of(scene, theme, 320, 180);
    const auto picture = [&](AvatarShape shape, float y, float age) {
        scene.shatters = {{{shape, {3, y}, 0, 0.18F, Colour::rgb(0x00ff00)}, {}, age}};
        return picture_of(scene, theme, 320, 180);
    };
    const Image ball = picture(AvatarShape::Sphere, 1.5F, 0.2F);
    CHECK(std::ranges::count_if(ball.pixels, [](Pixel pixel) {
              const Colour colour = Colour::of(pixel);
              return colour.g > colour.r + 80 && colour.g > colour.b + 80;
          }) > 150);
    CHECK(differing_pixels(ball, picture(AvatarShape::Cube, 1.5F, 0.2F)) > 300);
    CHECK(differing_pixels(empty, picture(AvatarShape::Cube, 3.5F, 0.2F)) == 0);
    CHECK(differing_pixels(empty, picture(AvatarShape::Cube, 1.5F, Shatter::lasts)) == 0);
}

TEST_CASE("a wall that fills the view has a pattern both ways, and is not the sky's colour") {
    const Theme theme = GENERATE(Theme::Vector, Theme::Alto);
    const Maze maze = room(9, 9);
    const Image wall =
        picture_of({.maze = &maze, .camera = {{4.5F, 1.25F}, -half_turn / 2}}, theme, 640, 360);
    const Pixel sky = picture_of({.maze = &maze, .camera = {{1.5F, 4.5F}, 0}}, theme).at(80, 0);
    int across = 0;
    int down = 0;
    for (int step = 0; step < 360; ++step) {
        across = std::max(across, colour_gap(wall.at(140 + step, 40), wall.at(350, 40)));
        down = std::max(down, colour_gap(wall.at(350, step), wall.at(350, 0)));
    }
    CHECK(across > 30);
    CHECK(down > 30);
    CHECK(colour_gap(wall.at(350, 40), sky) > 15);
}
