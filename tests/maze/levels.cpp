// Analysis, repair, and the catalogue with the levels that are shipped in it.
#include "mazewars/base/random.hpp"
#include "mazewars/maze/catalogue.hpp"
#include "mazewars/maze/formats.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"
#include "support/sketch.hpp"

using namespace mazewars;
using test::sketch;

namespace {

void wall_up_region(Maze& maze, Cell cell) {
    if (maze.is_floor(cell)) {
        maze.set(cell, Tile::Wall);
        for (const Cell side : sides) {
            wall_up_region(maze, cell + side);
        }
    }
}

} // namespace

TEST_CASE("analysis counts floor, regions, dead ends, loops, spawns and bases") {
    const Analysis analysis = analyse(sketch({"#########", //
                                              "#S..#..##", //
                                              "#.#.#####", //
                                              "#B...B#.#", //
                                              "#########"}));
    CHECK(analysis.floor_cells == 13);
    CHECK(analysis.regions == 3);
    CHECK(analysis.dead_ends == 3);
    CHECK(analysis.loops == 1);
    CHECK(analysis.spawns == 1);
    CHECK(analysis.bases == 2);
    REQUIRE(analysis.problems.size() == 1);
    CHECK(analysis.problems[0].kind == Problem::Kind::Unreachable);
    CHECK(analysis.problems[0].cells == std::vector<Cell>{{5, 1}, {6, 1}, {7, 3}});
    CHECK(analysis.problems[0].words ==
          "3 floor cells cannot be reached, the first at column 6, row 2");
}

TEST_CASE("analysis of any noise agrees with a plain flood from each cell") {
    Random random(8);
    for (int round = 0; round < 300; ++round) {
        const int width = random.between(1, 14);
        Maze maze(width, random.between(1, 14));
        for (const Cell cell : maze.cells()) {
            maze.set(cell, random.chance(3, 5) ? Tile::Floor : Tile::Wall);
        }
        Maze unflooded = maze;
        int regions = 0;
        int dead_ends = 0;
        for (const Cell start : maze.cells()) {
            dead_ends += maze.is_floor(start) && exits(maze, start) == 1 ? 1 : 0;
            regions += unflooded.is_floor(start) ? 1 : 0;
            wall_up_region(unflooded, start);
        }
        CAPTURE(round);
        REQUIRE(analyse(maze).regions == regions);
        REQUIRE(analyse(maze).dead_ends == dead_ends);
    }
}

TEST_CASE("floor on the border, or too little floor, keeps a maze from being played") {
    CHECK(check_playable(sketch({"####", "#..#", "####"})));
    CHECK(check_playable(sketch({"####", "#...", "####"})).error().message ==
          "1 floor cell leaves the border open, at column 4, row 2");
    CHECK_THAT(check_playable(sketch({"###", "#.#", "###"})).error().message,
               mentions("fewer than 2 floor cells"));
    CHECK_FALSE(check_playable(Maze()));
}

TEST_CASE("repair walls up a door in the border, in the border's colour") {
    CHECK(repaired(sketch({"33.33", "3...3", "33333"})) == sketch({"33333", "3...3", "33333"}));
}

TEST_CASE("repair puts a border round a map that has none, and keeps all its floor") {
    CHECK(repaired(sketch({"..", ".#"})) == sketch({"####", "#..#", "#.##", "####"}));
}

TEST_CASE("repair walls in a map that is too large to grow") {
    CHECK(repaired(Maze(max_maze_side, max_maze_side, Tile::Floor)) ==
          test::room(max_maze_side, max_maze_side));
}

TEST_CASE("repair tunnels to a room or a spawn by the shortest way, and fills a speck") {
    CHECK(repaired(sketch({"############",                              //
                           "#...###..#.#",                              //
                           "#....##..###",                              //
                           "############",                              //
                           "#S##########",                              //
                           "############"})) == sketch({"############", //
                                                        "#...###..###", //
                                                        "#........###", //
                                                        "#.##########", //
                                                        "#S##########", //
                                                        "############"}));
}

TEST_CASE("repair tunnels to a sealed base") {
    CHECK(repaired(sketch({"########", "#....#B#", "########"})) ==
          sketch({"########", "#.....B#", "########"}));
}

TEST_CASE("repair makes any noise playable, and then has nothing more to do") {
    Random random(3);
    for (int round = 0; round < 300; ++round) {
        const int width = random.between(8, 30);
        Maze maze(width, random.between(8, 30));
        const int floor_share = random.between(25, 90);
        for (const Cell cell : maze.cells()) {
            maze.set(cell, random.chance(floor_share, 100) ? Tile::Floor : Tile::Wall);
        }
        CAPTURE(round);
        const Maze mended = repaired(maze);
        REQUIRE(check_playable(mended));
        REQUIRE(repaired(mended) == mended);
    }
}

TEST_CASE("the shipped levels run from a duel to 30 players, each inside its band") {
    const test::ScratchFolder data;
    const std::vector<CatalogueEntry> levels = list_levels(data.path());
    REQUIRE(levels.size() >= 6);
    std::array<int, 3> in_each_band{};
    int floor_before = 0;
    for (const CatalogueEntry& entry : levels) {
        CAPTURE(entry.level.name, entry.fault);
        const Analysis& analysis = entry.analysis;
        const double rate = 100.0 * analysis.dead_ends / analysis.floor_cells;
        CHECK(entry.playable());
        CHECK((rate <= 3 || (rate >= 4 && rate <= 9) || rate >= 10));
        CHECK(analysis.floor_cells > std::exchange(floor_before, analysis.floor_cells));
        ++in_each_band[static_cast<std::size_t>(analysis.difficulty)];
    }
    CHECK(std::count(in_each_band.begin(), in_each_band.end(), 0) == 0);
    CHECK(levels.front().analysis.players.fewest == 2);
    CHECK(levels.back().analysis.players.fewest <= 30);
    CHECK(levels.back().analysis.players.most >= 30);
}

TEST_CASE("a level is found by its file, its stem or its name") {
    const test::ScratchFolder data;
    const Path mine = personal_levels_folder(data.path());
    const Level attic{test::room(5, 4), "Zoë's Attic"};
    REQUIRE(save_level(mine / "loft.maze", attic));
    const auto found = [&](const std::string& name) { return find_level(name, data.path()); };

    SECTION("in any letter case") {
        CHECK(*found(to_utf8(mine / "loft.maze")) == attic);
        CHECK(*found("LOFT") == attic);
        CHECK(*found("zoË's attic") == attic);
        CHECK(found("cItAdEl")->name == "Citadel");
    }
    SECTION("a personal level hides a shipped one") {
        REQUIRE(save_level(mine / "citadel.maze", attic));
        CHECK(*found("citadel") == attic);
    }
    SECTION("a name that two levels share is refused with both files") {
        REQUIRE(save_level(mine / "copy.maze", attic));
        CHECK_THAT(found("Zoë's Attic").error().message,
                   mentions("copy.maze") && mentions("loft.maze"));
        CHECK(found("copy"));
    }
    SECTION("past the limit of the list, which says that it has one") {
        for (std::size_t number = 0; number < max_listed_levels; ++number) {
            std::filesystem::copy_file(mine / "loft.maze", mine / fmt::format("{}.maze", number));
        }
        CHECK(*found("loft") == attic);
        const auto levels = list_unread_levels(data.path(), data / "no shipped levels");
        REQUIRE(levels.size() == max_listed_levels + 1);
        CHECK(levels.front().unread);
        CHECK_THAT(levels.back().fault, mentions("Only 500 files"));
    }
    SECTION("an unknown name is answered with the known ones") {
        CHECK_THAT(found("cellar").error().message, mentions("cellar") && mentions("Zoë's Attic"));
    }
    SECTION("an unfinished or broken level is listed, but refused with the cause") {
        REQUIRE(save_level(mine / "leaky.maze", {sketch({"#.#", "#.#", "###"})}));
        REQUIRE(write_file(mine / "torn.maze", bytes_of("mazewars-maze 1\n\n##?\n")));
        CHECK_THAT(found("leaky").error().message, mentions("border open") && mentions("--repair"));
        CHECK_THAT(found("torn").error().message, mentions("line 3"));
        const auto levels = list_levels(data.path(), data / "no shipped levels");
        REQUIRE(levels.size() == 3);
        CHECK(levels[0].level.name == "leaky");
        CHECK_FALSE(levels[0].playable());
        CHECK(levels[1].playable());
        CHECK_FALSE(levels[2].playable());
    }
}
