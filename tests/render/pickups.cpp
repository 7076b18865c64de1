// What a player sees of pickups.
#include "scenes.hpp"
#include "support/catch.hpp"

#include <set>

using namespace mazewars;
using namespace mazewars::render;
using namespace mazewars::test;

namespace {

/// Which pixels a pickup two cells ahead plainly changes.
std::set<Cell> outline_of(Power power, ScenePickup::State state, const Maze& maze, Theme theme) {
    Scene scene = looking_east(maze);
    scene.pickups = {{power, {3.5F, 4.5F}, state}};
    const std::vector<Cell> pixels = pixels_of(&Scene::pickups, scene, theme, 40);
    return {pixels.begin(), pixels.end()};
}

} // namespace

TEST_CASE("pickups differ in outline in every theme, and a wall hides them") {
    using enum ScenePickup::State;
    const Theme theme = GENERATE(from_range(themes));
    const Power power = GENERATE(from_range(powers));
    Maze maze = room(9, 9);
    const Power next = powers.at((index_of(power) + 1) % powers.size());
    std::vector<Cell> apart;
    std::ranges::set_symmetric_difference(outline_of(power, Stocked, maze, theme),
                                          outline_of(next, Stocked, maze, theme),
                                          std::back_inserter(apart));
    CHECK(apart.size() > 120);

    maze.set({2, 4}, Tile::Wall);
    for (const ScenePickup::State state : {Stocked, Empty, Worn, Broken}) {
        CHECK(outline_of(power, state, maze, theme).empty());
    }
}
