// What a player sees of pickups.
#include "scenes.hpp"
#include "support/catch.hpp"

using namespace mazewars;
using namespace mazewars::render;
using namespace mazewars::test;

namespace {

/// Which pixels a pickup two cells ahead plainly changes.
std::vector<bool> outline_of(Power power, ScenePickup::State state, const Maze& maze, Theme theme) {
    Scene scene{.maze = &maze, .camera = {{1.5F, 4.5F}, 0}};
    const Image without = picture_of(scene, theme, 320, 180);
    scene.pickups = {{power, {3.5F, 4.5F}, state}};
    const Image with = picture_of(scene, theme, 320, 180);
    std::vector<bool> changed(with.pixels.size());
    for (std::size_t index = 0; index < changed.size(); ++index) {
        changed[index] = colour_gap(with.pixels[index], without.pixels[index]) > 40;
    }
    return changed;
}

} // namespace

TEST_CASE("pickups differ in outline in every theme, and a wall hides them") {
    using enum ScenePickup::State;
    const Theme theme = GENERATE(from_range(themes));
    const Power power = GENERATE(from_range(powers));
    Maze maze = room(9, 9);
    const std::vector<bool> own = outline_of(power, Stocked, maze, theme);
    const std::vector<bool> other =
        outline_of(powers.at((index_of(power) + 1) % powers.size()), Stocked, maze, theme);
    int apart = 0;
    for (std::size_t index = 0; index < own.size(); ++index) {
        apart += own[index] != other[index] ? 1 : 0;
    }
    CHECK(apart > 120);

    maze.set({2, 4}, Tile::Wall);
    for (const ScenePickup::State state : {Stocked, Empty, Worn, Broken}) {
        CHECK(std::ranges::count(outline_of(power, state, maze, theme), true) == 0);
    }
}
