// What a player sees of tanks, factories and beacons, in first person and from above.
#include "render/kernels.hpp"
#include "scenes.hpp"
#include "support/catch.hpp"

#include <functional>

using namespace mazewars;
using namespace mazewars::render;
using namespace mazewars::test;

namespace {

constexpr std::array machine_kinds{Machine::Kind::Tank, Machine::Kind::Factory,
                                   Machine::Kind::Beacon};

/// One machine, `distance` cells east of a camera that looks at it along row 4.
Scene machine_ahead(const Maze& maze, Machine::Kind kind, float distance) {
    return {.maze = &maze,
            .camera = {{1.5F, 4.5F}, 0},
            .machines = {{kind, {1.5F + distance, 4.5F}, 1, 2, player_colour(2), 2}}};
}

/// With the first machine in the middle.
Image picture_from_above(const Scene& scene, Theme theme, float cell = 80, Renderer renderer = {}) {
    Image picture = Image::filled(160, 160, Colour::rgb(0x808080));
    renderer.draw_from_above(scene, theme, picture.canvas(),
                             {80.0F - scene.machines[0].position * cell, cell});
    return picture;
}

} // namespace

TEST_CASE("walls and false walls hide machines, wholly or in part") {
    const Theme theme = GENERATE(from_range(themes));
    const Machine::Kind kind = GENERATE(from_range(machine_kinds));
    Maze maze = room(9, 9);
    Scene scene = machine_ahead(maze, kind, 3);
    scene.machines[0].health = 0.3F;
    scene.machines[0].selected = true;
    check_that_walls_hide(&Scene::machines, scene, maze, theme, 200);
}

TEST_CASE("a machine shows from 20 cells away, and the fog hides it from 48") {
    const Theme theme = GENERATE(from_range(themes));
    const Machine::Kind kind = GENERATE(from_range(machine_kinds));
    const Maze maze = room(60, 9);
    CHECK(pixels_of(&Scene::machines, machine_ahead(maze, kind, 20), theme, 0, 960).size() > 30);
    CHECK(pixels_of(&Scene::machines, machine_ahead(maze, kind, 49), theme, 0, 960).empty());
}

TEST_CASE("from inside a machine, all that is at eye level or above can be seen") {
    const Theme theme = GENERATE(from_range(themes));
    const Machine::Kind kind = GENERATE(from_range(machine_kinds));
    const float off_centre = GENERATE(-0.2F, 0.0F, 0.2F);
    const Maze maze = room(9, 9);
    Scene scene = machine_ahead(maze, kind, off_centre);
    scene.machines[0].shielded = true;
    scene.machines[0].health = 0.2F;
    const Image inside = picture_of(scene, theme);
    scene.machines.clear();
    const Image bare = picture_of(scene, theme);
    CHECK(std::equal(bare.pixels.begin(), bare.pixels.begin() + bare.width * 50,
                     inside.pixels.begin()));
}

TEST_CASE("each thing that happens to a tank shows, in first person and from above") {
    const Theme theme = GENERATE(from_range(themes));
    const Maze maze = room(9, 9);
    const Scene plain = machine_ahead(maze, Machine::Kind::Tank, 1.1F);
    const std::vector<std::function<void(Machine&)>> changes{
        [](Machine& tank) { tank.heading += 0.1F; },
        [](Machine& tank) { tank.aim += 0.1F; },
        [](Machine& tank) { tank.travelled = 0.09F; },
        [](Machine& tank) { tank.emblem = 3; },
        [](Machine& tank) { tank.allegiance = Allegiance::Ally; },
        [](Machine& tank) { tank.health = 0.66F; },
        [](Machine& tank) { tank.since_fired = 0.05F; },
        [](Machine& tank) { tank.since_struck = 0.05F; },
        [](Machine& tank) { tank.since_destroyed = 2; },
        [](Machine& tank) { tank.selected = true; }};
    for (std::size_t change = 0; change < changes.size(); ++change) {
        CAPTURE(name_of(theme), change);
        Scene changed = plain;
        changes[change](changed.machines[0]);
        CHECK(differing_pixels(picture_of(plain, theme, 320, 180),
                               picture_of(changed, theme, 320, 180)) > 10);
        CHECK(differing_pixels(picture_from_above(plain, theme),
                               picture_from_above(changed, theme)) > 10);
    }
}

TEST_CASE("a shield shows on a factory, and a shell does not look like a player's shot") {
    const Theme theme = GENERATE(from_range(themes));
    const Maze maze = room(9, 9);
    Scene scene = machine_ahead(maze, Machine::Kind::Factory, 3);
    Scene shielded = scene;
    shielded.machines[0].shielded = true;
    CHECK(differing_pixels(picture_of(scene, theme), picture_of(shielded, theme)) > 200);
    CHECK(differing_pixels(picture_from_above(scene, theme), picture_from_above(shielded, theme)) >
          200);

    scene.shots = {{{3, 4.7F}, 1, player_colour(0)}};
    const Image with_shot = picture_of(scene, theme);
    scene.shots[0].shell = true;
    CHECK(differing_pixels(with_shot, picture_of(scene, theme)) > 50);
}

TEST_CASE("the machine ahead is the nearest that is whole and in sight") {
    const Maze maze = room(9, 9);
    Scene scene = machine_ahead(maze, Machine::Kind::Factory, 5);
    scene.machines.push_back({.position = {4.5F, 4.6F}});
    scene.machines.push_back({.position = {3.5F, 5.5F}});
    const auto ahead = [&] {
        Renderer renderer;
        Image picture = Image::filled(160, 90);
        renderer.draw(scene, Theme::Vector, picture.canvas());
        return renderer.machine_ahead();
    };
    CHECK(ahead() == 1U);
    scene.machines[1].since_destroyed = 1;
    CHECK(ahead() == 0U);
    scene.false_walls = {{{5, 4}}};
    CHECK_FALSE(ahead());
}

TEST_CASE("from above a tank lies where it is, and four fit in a cell") {
    const float cell = GENERATE(20.0F, 60.0F, 130.0F);
    const Maze maze = room(9, 9);
    Scene scene = machine_ahead(maze, Machine::Kind::Tank, 2);
    scene.machines[0].heading = 0;
    const Image picture = picture_from_above(scene, Theme::Vector, cell);
    CHECK(picture.at(80, 80) != picture.at(0, 0));
    const int reach = static_cast<int>(0.25F * cell) + 2;
    CHECK(picture.at(80 - reach, 80) == picture.at(0, 0));
    CHECK(picture.at(80 + reach, 80) == picture.at(0, 0));
    CHECK(picture.at(80, 80 - reach) == picture.at(0, 0));
}

TEST_CASE("from above too, every instruction set draws the same pixels as the plain loops") {
    const Theme theme = GENERATE(from_range(themes));
    Random random(GENERATE(1, 2, 3));
    const Maze maze = pillars(24, random);
    const Scene scene = busy_scene(maze, random);
    const float cell = 18 + 80 * share_from(random);
    const std::vector<Kernels> supported = supported_kernels();
    const Image plain = picture_from_above(scene, theme, cell, Renderer(supported.front()));
    for (const Kernels& kernels : std::span(supported).subspan(1)) {
        CHECK(differing_pixels(picture_from_above(scene, theme, cell, Renderer(kernels)), plain) ==
              0);
    }
}

TEST_CASE("a machine's numbers that make no sense leave an opaque picture") {
    const Machine::Kind kind = GENERATE(from_range(machine_kinds));
    const float odd = GENERATE(std::numeric_limits<float>::quiet_NaN(),
                               std::numeric_limits<float>::infinity(), -1e30F, 1e30F, -3.0F, 0.0F);
    const Maze maze = room(9, 9);
    for (std::size_t field = 0; field < 10; ++field) {
        CAPTURE(kind, odd, field);
        Scene scene = machine_ahead(maze, kind, 2);
        Machine machine = scene.machines[0];
        float progress = 0.5F;
        float since_destroyed = 0.2F;
        *std::array{&machine.position.x,   &machine.heading,   &machine.aim,
                    &machine.health,       &machine.travelled, &machine.since_fired,
                    &machine.since_struck, &machine.opacity,   &progress,
                    &since_destroyed}[field] = odd;
        machine.progress = progress;
        scene.machines.push_back(machine);
        machine.since_destroyed = since_destroyed;
        scene.machines.push_back(machine);
        for (const Image& picture :
             {picture_of(scene, Theme::Vector, 48, 32), picture_from_above(scene, Theme::Alto)}) {
            CHECK(std::ranges::all_of(picture.pixels,
                                      [](Pixel pixel) { return pixel >> 24 == 0xff; }));
        }
    }
}
