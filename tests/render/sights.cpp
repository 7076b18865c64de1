// What a player sees of walls, avatars and shots.
#include "scenes.hpp"
#include "support/catch.hpp"

#include <numeric>

using namespace mazewars;
using namespace mazewars::render;
using namespace mazewars::test;

namespace {

Maze alcoves() {
    return sketch({"###3.3#44#", //
                   "#........#", //
                   "#..2.....#", //
                   "##.#######", //
                   "##########"});
}

Sighting sighting_in(const Scene& scene, int width = 160, int height = 90) {
    Image picture = Image::filled(width, height);
    Renderer renderer;
    renderer.draw(scene, Theme::Vector, picture.canvas());
    return renderer.sightings()[0];
}

int pixels_of_avatars(const Scene& scene, Theme theme) {
    return static_cast<int>(pixels_of(&Scene::avatars, scene, theme, 0, 160).size());
}

} // namespace

TEST_CASE("a disguised Cube and a real wall in its place give identical pixels") {
    const Theme theme = GENERATE(from_range(themes));
    const Cell cell = GENERATE(Cell{4, 0}, Cell{2, 3}, Cell{4, 2}, Cell{6, 1});
    const Maze maze = alcoves();
    Maze walled = maze;
    walled.set(cell, disguise_tile(maze, cell));
    Random random(cell.x);
    int views_of_it = 0;
    for (int view = 0; view < 8; ++view) {
        CAPTURE(name_of(theme), cell.x, cell.y, view);
        Scene real = busy_scene(walled, random);
        real.false_walls.clear();
        const glm::vec2 towards = glm::vec2(cell.x, cell.y) + 0.5F - real.camera.position;
        real.camera.heading = std::atan2(towards.y, towards.x);
        // A Cube that is still turning takes its colour from the true maze.
        for (SceneAvatar& avatar : real.avatars) {
            avatar.morph = 0;
        }
        Scene disguised = real;
        disguised.maze = &maze;
        const Image wall = picture_of(real, theme);
        views_of_it += differing_pixels(wall, picture_of(disguised, theme)) > 0 ? 1 : 0;
        disguised.false_walls = {{cell}};
        CHECK(differing_pixels(wall, picture_of(disguised, theme)) == 0);
    }
    CHECK(views_of_it > 0);
}

TEST_CASE("a disguise takes the colour of the walls beside it") {
    CHECK(disguise_tile(alcoves(), {4, 0}) == wall_tile(3));
    CHECK(disguise_tile(alcoves(), {4, 1}) == wall_tile(3));
    CHECK(disguise_tile(alcoves(), {7, 1}) == wall_tile(4));
    CHECK(disguise_tile(room(9, 9), {4, 4}) == Tile::Wall);
}

TEST_CASE("a disguise held too long shimmers, and its wearer can see out") {
    const Theme theme = GENERATE(from_range(themes));
    const Maze maze = room(9, 9);
    Scene scene = looking_east(maze);
    const Image open = picture_of(scene, theme);
    scene.false_walls = {{{1, 4}}};
    CHECK(picture_of(scene, theme) == open);

    scene.false_walls = {{{3, 4}}};
    const Image steady = picture_of(scene, theme);
    scene.seconds = 0.3;
    CHECK(picture_of(scene, theme) == steady);
    scene.false_walls[0].shimmering = true;
    const Image shimmering = picture_of(scene, theme);
    CHECK(differing_pixels(shimmering, steady) > 500);
    scene.seconds = 0.6;
    CHECK(differing_pixels(picture_of(scene, theme), shimmering) > 500);
}

TEST_CASE("walls and false walls hide avatars, wholly or in part") {
    const Theme theme = GENERATE(from_range(themes));
    const AvatarShape shape = GENERATE(AvatarShape::Sphere, AvatarShape::Cube);
    const Maze maze = room(9, 9);
    Scene scene = looking_east(maze);
    scene.avatars = {{.shape = shape, .position = {4.3F, 4.5F}, .colour = player_colour(1)}};
    const int whole = pixels_of_avatars(scene, theme);
    CHECK(whole > 80);

    scene.false_walls = {{{3, 4}}};
    CHECK(pixels_of_avatars(scene, theme) == 0);
    CHECK_FALSE(sighting_in(scene).in_plain_sight);
    CHECK_FALSE(sighting_in(scene).under_crosshair);

    scene.camera.position.y = scene.avatars[0].position.y = 5;
    CHECK(pixels_of_avatars(scene, theme) == Approx(whole / 2).epsilon(0.25));
}

TEST_CASE("the nearer of two avatars is in front, whatever their order") {
    const Maze maze = room(9, 9);
    Scene scene = looking_east(maze);
    scene.avatars = {{.position = {3, 4.5F}, .colour = player_colour(0)}};
    const Pixel nearer = picture_of(scene, Theme::Vector).at(80, 45);
    scene.avatars.push_back(
        {.shape = AvatarShape::Cube, .position = {4, 4.5F}, .colour = player_colour(1)});
    CHECK(picture_of(scene, Theme::Vector).at(80, 45) == nearer);
    std::swap(scene.avatars[0], scene.avatars[1]);
    CHECK(picture_of(scene, Theme::Vector).at(80, 45) == nearer);
}

TEST_CASE("an avatar's eye is on the side that it faces") {
    const AvatarShape shape = GENERATE(AvatarShape::Sphere, AvatarShape::Cube);
    const Maze maze = room(9, 9);
    // The offsets of the pixels in its pupil, which is blacker than any ink.
    const auto pupil = [&](float heading) {
        Scene scene = looking_east(maze);
        scene.avatars = {{.shape = shape,
                          .position = {2.5F, 4.5F},
                          .heading = heading,
                          .colour = Colour::rgb(0xff0000)}};
        const Image picture = picture_of(scene, Theme::Alto, 320, 180);
        std::vector<int> offsets;
        for (const Cell pixel : CellRange{80, 40}) {
            if (brightness(picture.at(120 + pixel.x, 70 + pixel.y)) < 8) {
                offsets.push_back(pixel.x - 40);
            }
        }
        return offsets;
    };
    const auto mean = [](const std::vector<int>& offsets) {
        REQUIRE(offsets.size() > 40);
        return std::accumulate(offsets.begin(), offsets.end(), 0.0) /
               static_cast<double>(offsets.size());
    };
    CHECK(mean(pupil(half_turn)) == Approx(0).margin(4));
    CHECK(mean(pupil(half_turn * 0.75F)) > 15);
    CHECK(mean(pupil(half_turn * -0.75F)) < -15);
    CHECK(pupil(0).empty());
}

TEST_CASE("every mark looks different on an avatar, from the front, the side and behind") {
    const Theme theme = GENERATE(from_range(themes));
    const AvatarShape shape = GENERATE(AvatarShape::Sphere, AvatarShape::Cube);
    const float heading = GENERATE(0.F, half_turn / 2, half_turn);
    const Maze maze = room(9, 9);
    Scene scene = looking_east(maze);
    scene.avatars = {{shape, {2.3F, 4.5F}, heading, 0.18F, player_colour(1)}};
    std::vector<Image> seen;
    for (int emblem = 0; emblem < 8; ++emblem) {
        scene.avatars[0].emblem = emblem;
        Image picture = picture_of(scene, theme);
        CHECK(std::ranges::count(seen, picture.pixels, &Image::pixels) == 0);
        seen.push_back(std::move(picture));
    }
}

TEST_CASE("an avatar that the camera is inside does not fill the view") {
    const AvatarShape shape = GENERATE(AvatarShape::Sphere, AvatarShape::Cube);
    const float ahead = GENERATE(0.0F, 0.1F, -0.1F, 0.18F);
    const Maze maze = room(9, 9);
    Scene scene = looking_east(maze);
    scene.avatars = {
        {.shape = shape, .position = {1.5F + ahead, 4.5F}, .colour = player_colour(0)}};
    CHECK(pixels_of_avatars(scene, Theme::Vector) == 0);
    CHECK_FALSE(sighting_in(scene).in_plain_sight);
}

TEST_CASE("a sighting tells where an avatar landed") {
    const Maze maze = room(9, 9);
    Scene scene = looking_east(maze);
    scene.avatars = {{.position = {3.5F, 5.5F}, .radius = 0.2F}};
    const Sighting aside = sighting_in(scene);
    CHECK(aside.in_plain_sight);
    CHECK_FALSE(aside.under_crosshair);
    CHECK(aside.centre.x == Approx(120));
    CHECK(aside.centre.y == Approx(45));
    CHECK(aside.radius == Approx(8));
    CHECK(aside.distance == Approx(std::sqrt(5.0)));

    scene.avatars[0].position.y = 4.69F;
    CHECK(sighting_in(scene).under_crosshair);
    scene.avatars[0].position.y = 4.71F;
    CHECK_FALSE(sighting_in(scene).under_crosshair);
    scene.camera.heading = half_turn;
    CHECK_FALSE(sighting_in(scene).in_plain_sight);
}

TEST_CASE("a wider canvas shows more at the sides, and a tall one no less than 4:3") {
    const Maze maze = room(9, 9);
    Scene scene = looking_east(maze);
    scene.avatars = {{.position = {3.5F, 7}}};
    CHECK_FALSE(sighting_in(scene, 160, 90).in_plain_sight);
    CHECK(sighting_in(scene, 210, 90).centre.x == Approx(105 + 100));

    scene.avatars = {{.position = {3.5F, 5.5F}}};
    CHECK(sighting_in(scene, 120, 90).centre.x == Approx(100));
    CHECK(sighting_in(scene, 120, 300).centre.x == Approx(100));
}

TEST_CASE("a shot lights the wall that it passes, and not the next corridor") {
    const Theme theme = GENERATE(Theme::Vector, Theme::Stone);
    const Maze maze = sketch({"#######", "#.....#", "#######", "#.....#", "#######"});
    Scene scene{.maze = &maze, .camera = {{1.5F, 1.5F}, 0}};
    const Image dark = picture_of(scene, theme);
    scene.shots = {{.position = {3.5F, 1.5F}, .colour = Colour::rgb(0xffffff)}};
    CHECK(brightness(picture_of(scene, theme).at(58, 40)) > brightness(dark.at(58, 40)) + 50);
    scene.shots[0].position.y = 3.2F;
    CHECK(differing_pixels(picture_of(scene, theme), dark) == 0);
}

TEST_CASE("a burst is seen until its time is up") {
    const Theme theme = GENERATE(from_range(themes));
    const Burst::Kind kind = GENERATE(Burst::Kind::WallImpact, Burst::Kind::Hit);
    const Maze maze = room(9, 9);
    Scene scene = looking_east(maze);
    const Image calm = picture_of(scene, theme);
    scene.bursts = {{kind, {3, 4.5F}, player_colour(1), burst_seconds / 2}};
    CHECK(differing_pixels(picture_of(scene, theme), calm) > 30);
    scene.bursts[0].age = burst_seconds;
    CHECK(differing_pixels(picture_of(scene, theme), calm) == 0);
}

TEST_CASE("sliding along a wall that fills the view can be seen") {
    const Theme theme = GENERATE(from_range(themes));
    const Maze maze = alcoves();
    const auto at_the_wall = [&](float x) {
        return picture_of({.maze = &maze, .camera = {{x, 1.25F}, -half_turn / 2}}, theme, 640, 360);
    };
    const Image before = at_the_wall(1.5F);
    const Image after = at_the_wall(1.53F);
    int greatest = 0;
    for (int x = 300; x < 340; ++x) {
        greatest = std::max(greatest, colour_gap(before.at(x, 90), after.at(x, 90)));
    }
    CHECK(greatest >= 12);
}
