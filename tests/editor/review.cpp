#include "mazewars/editor/review.hpp"

#include "mazewars/base/random.hpp"
#include "mazewars/editor/transforms.hpp"
#include "mazewars/maze/analysis.hpp"
#include "support/catch.hpp"
#include "support/sketch.hpp"

using namespace mazewars;

TEST_CASE("a spawn is unsafe if another sees it or is a few steps away") {
    const Maze maze = test::sketch({"###############", //
                                    "#S...........S#", //
                                    "#######.#######", //
                                    "#######.#######", //
                                    "#######.#######", //
                                    "#S#####.#######", //
                                    "#.......#######", //
                                    "###############"});
    CHECK_THAT(editor::unsafe_spawns(maze, 8, 20),
               Catch::Matchers::UnorderedEquals(std::vector<Cell>{{1, 1}, {13, 1}}));
    CHECK(editor::unsafe_spawns(maze, 19, 20).size() == 3);
}

TEST_CASE("bases are fair if they share the floor evenly") {
    const auto balance = [](std::string_view row) {
        return editor::base_balance(test::sketch({"###########", row, "###########"}));
    };
    CHECK_FALSE(balance("#B........#"));
    CHECK(balance("#B.......B#")->fair());
    CHECK_FALSE(balance("#B.B......#")->fair());
    CHECK(balance("#B.B......#")->territory == 14);
}

TEST_CASE("a repair keeps the symmetry in use") {
    Random random(8);
    for (int round = 0; round < 120; ++round) {
        const auto symmetry = static_cast<editor::Symmetry>(round % editor::symmetry_count);
        const int side = random.between(9, 20);
        Maze maze(side, round % 12 < 6 ? side : side + 3);
        for (int dug = 0; dug < 3 * side; ++dug) {
            const Cell cell = maze.cell(random.below(maze.area()));
            for (const Cell image : editor::mirror_images(maze, cell, symmetry)) {
                maze.set(image, Tile::Floor);
            }
        }
        const Maze mended = editor::repaired_in_symmetry(maze, symmetry);
        CAPTURE(round);
        CHECK(check_playable(mended));
        int lopsided = 0;
        for (const Cell cell : mended.cells()) {
            for (const Cell image : editor::mirror_images(mended, cell, symmetry)) {
                lopsided += mended.is_wall(cell) != mended.is_wall(image) ? 1 : 0;
            }
        }
        CHECK(lopsided == 0);
    }
}
