// What a player sees of flags and bases.
#include "scenes.hpp"
#include "support/catch.hpp"

#include <algorithm>
#include <array>
#include <vector>

using namespace mazewars;
using namespace mazewars::render;
using namespace mazewars::test;

namespace {

constexpr std::array prop_kinds{Prop::Kind::Flag, Prop::Kind::CarriedFlag, Prop::Kind::Base};

/// One prop, `distance` cells east of a camera that looks at it along row 4.
Scene prop_ahead(const Maze& maze, Prop::Kind kind, float distance) {
    return {.maze = &maze,
            .camera = {{1.5F, 4.5F}, 0},
            .props = {{kind, {1.5F + distance, 4.5F}, 0, player_colour(2), 2}}};
}

} // namespace

TEST_CASE("walls and false walls hide props, wholly or in part") {
    const Theme theme = GENERATE(from_range(themes));
    const Prop::Kind kind = GENERATE(from_range(prop_kinds));
    Maze maze = room(9, 9);
    check_that_walls_hide(&Scene::props, prop_ahead(maze, kind, 3), maze, theme, 80);
}

TEST_CASE("a flag and a base stand out from 15 cells away, and the fog hides them from 48") {
    const Theme theme = GENERATE(from_range(themes));
    const Prop::Kind kind = GENERATE(Prop::Kind::Flag, Prop::Kind::Base);
    const Maze maze = room(60, 9);
    CAPTURE(name_of(theme), kind);
    CHECK(pixels_of(&Scene::props, prop_ahead(maze, kind, 15), theme, 40, 960).size() > 20);
    CHECK(pixels_of(&Scene::props, prop_ahead(maze, kind, 49), theme, 0, 960).empty());
}

TEST_CASE("a carried flag shows above its carrier from every side") {
    const Theme theme = GENERATE(from_range(themes));
    const AvatarShape shape = GENERATE(AvatarShape::Sphere, AvatarShape::Cube);
    const Maze maze = room(9, 9);
    Scene scene = prop_ahead(maze, Prop::Kind::CarriedFlag, 2);
    Prop& flag = scene.props[0];
    for (int eighth = 0; eighth < 8; ++eighth) {
        CAPTURE(name_of(theme), eighth);
        flag.heading = static_cast<float>(eighth) * half_turn / 4;
        scene.avatars = {{.shape = shape, .position = flag.position, .heading = flag.heading}};
        const std::vector<Cell> pixels = pixels_of(&Scene::props, scene, theme, 30);
        // The avatar reaches 15 rows above the horizon.
        CHECK(std::ranges::count_if(pixels, [](Cell pixel) { return pixel.y < 90 - 15; }) > 150);
    }
}

TEST_CASE("a flag is drawn over an avatar beyond it, and under one before it") {
    const Maze maze = room(9, 9);
    const auto crosses_the_avatar = [&](float avatar_x) {
        Scene scene = prop_ahead(maze, Prop::Kind::Flag, 2);
        scene.avatars = {{.position = {avatar_x, 4.5F}, .colour = player_colour(1)}};
        return std::ranges::any_of(pixels_of(&Scene::props, scene, Theme::Alto),
                                   [](Cell pixel) { return pixel.y == 90; });
    };
    CHECK(crosses_the_avatar(4));
    CHECK_FALSE(crosses_the_avatar(3));
}

TEST_CASE("an avatar's shadow falls on a base") {
    const Maze maze = room(9, 9);
    Scene scene = prop_ahead(maze, Prop::Kind::Base, 1.5F);
    const Image bare = picture_of(scene, Theme::Alto, 320, 180);
    scene.avatars = {{.position = {3, 4.8F}}};
    CHECK(brightness(picture_of(scene, Theme::Alto, 320, 180).at(192, 143)) <
          brightness(bare.at(192, 143)) - 50);
}

TEST_CASE("teams of one colour would still differ by their emblems") {
    const Theme theme = GENERATE(from_range(themes));
    const Prop::Kind kind = GENERATE(from_range(prop_kinds));
    const Maze maze = room(9, 9);
    Scene scene = prop_ahead(maze, kind, 1.5F);
    std::vector<Image> pictures;
    for (int emblem = 0; emblem < 4; ++emblem) {
        scene.props[0].emblem = emblem;
        const Image picture = picture_of(scene, theme, 320, 180);
        for (const Image& other : pictures) {
            CHECK(differing_pixels(picture, other) > 20);
        }
        pictures.push_back(picture);
    }
}

TEST_CASE("a flag waves, and does not jump when the clock wraps") {
    const Maze maze = room(9, 9);
    Scene scene = prop_ahead(maze, Prop::Kind::Flag, 1.5F);
    const auto at = [&](double seconds) {
        scene.seconds = seconds;
        return picture_of(scene, Theme::Alto, 320, 180);
    };
    const Image first = at(0);
    CHECK(differing_pixels(at(0.3), first) > 200);
    CHECK(std::ranges::equal(at(239.9999).pixels, first.pixels,
                             [](Pixel a, Pixel b) { return colour_gap(a, b) < 8; }));
}

TEST_CASE("walking through a prop leaves most of the view clear") {
    const Theme theme = GENERATE(from_range(themes));
    const Prop::Kind kind = GENERATE(from_range(prop_kinds));
    const Maze maze = room(9, 9);
    for (int step = -2; step < 12; ++step) {
        CAPTURE(name_of(theme), kind, step);
        const Scene scene = prop_ahead(maze, kind, static_cast<float>(step) / 10);
        CHECK(pixels_of(&Scene::props, scene, theme, 30, 160).size() < 160 * 90 / 5);
    }
    CHECK(pixels_of(&Scene::props, prop_ahead(maze, Prop::Kind::CarriedFlag, 0), theme).empty());
}

TEST_CASE("clearing a scene removes its props") {
    Scene scene{.props = {{}}};
    scene.clear();
    CHECK(scene.props.empty());
}
