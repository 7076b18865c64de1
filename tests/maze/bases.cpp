#include "mazewars/maze/bases.hpp"

#include "mazewars/base/random.hpp"
#include "mazewars/maze/analysis.hpp"
#include "mazewars/maze/catalogue.hpp"
#include "mazewars/maze/paths.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"
#include "support/sketch.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <set>
#include <vector>

using namespace mazewars;
using test::sketch;

namespace {

using Cells = std::vector<Cell>;

bool are_distinct_floor(const Maze& maze, const Cells& cells) {
    return std::set(cells.begin(), cells.end()).size() == cells.size() &&
           std::ranges::all_of(cells, [&](Cell cell) { return maze.is_floor(cell); });
}

int walk_between(const Maze& maze, Cell from, Cell to) {
    return static_cast<int>(find_path(maze, from, to).size()) - 1;
}

int least_in_percent_of_most(const std::vector<int>& values) {
    return 100 * std::ranges::min(values) / std::ranges::max(values);
}

/// Measured on the maze itself, by other code than placed the bases.
struct Fairness {
    int closest = 0;
    int farthest = 0;
    /// The worst-off base's share, in percent of the best-off one's.
    int territory = 0;
    int nearest_rival = 0;
    int fewest_exits = 0;
    int most_exits = 0;
};

Fairness fairness_of(const Maze& maze, int count) {
    const Cells bases = place_bases(maze, count);
    REQUIRE(std::ssize(bases) == count);
    REQUIRE(are_distinct_floor(maze, bases));
    Fairness fairness;
    std::vector<int> territories;
    std::vector<int> nearest;
    std::vector<int> ways;
    for (const Cell base : bases) {
        Cells rivals = bases;
        std::erase(rivals, base);
        const std::vector<std::uint8_t> own = steps_from(maze, {&base, 1}, 255);
        const std::vector<std::uint8_t> theirs = steps_from(maze, rivals, 255);
        int territory = 0;
        for (int place = 0; place < maze.area(); ++place) {
            territory += own[place] < theirs[place] ? 1 : 0;
        }
        territories.push_back(territory);
        nearest.push_back(theirs[maze.index(base)]);
        ways.push_back(exits(maze, base));
        for (const Cell rival : rivals) {
            fairness.farthest = std::max<int>(fairness.farthest, own[maze.index(rival)]);
        }
    }
    fairness.closest = std::ranges::min(nearest);
    fairness.territory = least_in_percent_of_most(territories);
    fairness.nearest_rival = least_in_percent_of_most(nearest);
    fairness.fewest_exits = std::ranges::min(ways);
    fairness.most_exits = std::ranges::max(ways);
    return fairness;
}

void check_fair_bases(const Maze& maze, int least_territory = 50) {
    const int across = std::min({maze.width(), maze.height(), max_base_distance});
    for (const int count : {2, 3, 4}) {
        CAPTURE(count);
        const Fairness fairness = fairness_of(maze, count);
        CHECK(fairness.closest >= (count == 2 ? across * 3 / 4 : across / 3));
        CHECK(fairness.farthest <= max_base_distance + 6);
        CHECK(fairness.territory >= (count == 2 ? 80 : least_territory));
        CHECK(fairness.nearest_rival >= 85);
        CHECK(fairness.fewest_exits >= 2);
        CHECK(fairness.most_exits - fairness.fewest_exits <= (count == 2 ? 1 : 2));
    }
}

} // namespace

TEST_CASE("bases on a generated maze are far apart and fair") {
    for (const Difficulty difficulty : difficulties) {
        for (const int side : {17, 31, 50, 103, 512}) {
            for (std::uint64_t seed = 0; seed < (side > 103 ? 1U : 5U); ++seed) {
                CAPTURE(name_of(difficulty), side, seed);
                check_fair_bases(generate_maze(difficulty, MazeSize{side, side}, seed));
            }
        }
    }
}

TEST_CASE("bases on the shipped levels are far apart and fair") {
    const test::ScratchFolder data;
    const std::vector<CatalogueEntry> levels = list_levels(data.path());
    REQUIRE_FALSE(levels.empty());
    for (const CatalogueEntry& entry : levels) {
        CAPTURE(entry.level.name);
        check_fair_bases(entry.level.maze);
    }
}

TEST_CASE("bases in the largest open room are within a run of each other") {
    const Maze room = test::room(max_maze_side, max_maze_side);
    // Of three bases, one is nearest to two of the room's four far corners.
    check_fair_bases(room, 40);
    const Cells many = place_bases(room, 128);
    CHECK(many.size() == 128);
    CHECK(are_distinct_floor(room, many));
}

TEST_CASE("two bases in a long corridor lie either side of its middle") {
    const Fairness fairness = fairness_of(test::room(400, 3), 2);
    CHECK(fairness.territory >= 95);
    CHECK(fairness.closest >= max_base_distance - 5);
    CHECK(fairness.farthest <= max_base_distance);
}

TEST_CASE("bases keep to a loop, though its dead ends lie farther apart") {
    const Maze maze = sketch({"###############", //
                              "###.........###", //
                              "#...#######...#", //
                              "###.........###", //
                              "###############"});
    const Cells bases = place_bases(maze, 2);
    CHECK(walk_between(maze, bases[0], bases[1]) == 10);
    CHECK(std::ranges::all_of(bases, [](Cell base) { return base.x >= 3 && base.x <= 11; }));
}

TEST_CASE("bases share cells only when there is too little floor") {
    const Maze pair = test::room(4, 3);
    CHECK(place_bases(pair, 2) == Cells{{1, 1}, {2, 1}});
    CHECK(place_bases(pair, 3) == Cells{{1, 1}, {2, 1}, {1, 1}});
    CHECK(place_bases(pair, 128).size() == 128);
}

TEST_CASE("marked bases are used in reading order, however unfair") {
    CHECK(place_bases(sketch({"######", "#..BB#", "#B...#", "######"}), 3) ==
          Cells{{3, 1}, {4, 1}, {1, 2}});
}

TEST_CASE("of too many marks, those with the longest walk between them are used") {
    const Maze maze = sketch({"#########", //
                              "#B..B..B#", //
                              "#######.#", //
                              "#B.B....#", //
                              "#########"});
    CHECK(place_bases(maze, 2) == Cells{{1, 1}, {1, 3}});
    CHECK(place_bases(maze, 3) == Cells{{1, 1}, {7, 1}, {1, 3}});
}

TEST_CASE("a maze that is marked all over gives bases near its far corners") {
    Maze maze = test::room(max_maze_side, max_maze_side);
    for (const Cell cell : maze.cells()) {
        maze.set(cell, maze.is_floor(cell) ? Tile::Base : Tile::Wall);
    }
    const Cells pair = place_bases(maze, 2);
    CHECK(grid_distance(pair[0], pair[1]) > 950);
    CHECK(are_distinct_floor(maze, place_bases(maze, 128)));
}

TEST_CASE("with too few marks, the rest are placed a run away from them") {
    Maze maze = test::room(300, 300);
    maze.set({290, 280}, Tile::Base);
    const Cells bases = place_bases(maze, 2);
    CHECK(bases[0] == Cell{290, 280});
    CHECK(walk_between(maze, bases[0], bases[1]) >= max_base_distance / 3);
    CHECK(walk_between(maze, bases[0], bases[1]) <= max_base_distance);
}

TEST_CASE("any playable maze, with any marks, gives any number of bases") {
    Random random(9);
    for (int round = 0; round < 300; ++round) {
        const int width = random.between(4, 20);
        Maze maze(width, random.between(3, 20));
        const int marked_share = random.below(8);
        for (const Cell cell : maze.cells()) {
            const Tile floor = random.chance(marked_share, 100) ? Tile::Base : Tile::Floor;
            maze.set(cell, random.chance(3, 5) ? floor : Tile::Wall);
        }
        maze = repaired(maze);
        const Analysis analysis = analyse(maze);
        if (!analysis.playable()) {
            continue;
        }
        for (const int count : {2, 3, 4, random.between(5, 128)}) {
            CAPTURE(round, count);
            Cells bases = place_bases(maze, count);
            REQUIRE(std::ssize(bases) == count);
            bases.resize(std::min(count, analysis.floor_cells));
            REQUIRE(are_distinct_floor(maze, bases));
            bases.resize(std::min(count, analysis.bases));
            REQUIRE(std::ranges::is_sorted(bases, {}, [&](Cell at) { return maze.index(at); }));
            REQUIRE(std::ranges::all_of(bases, [&](Cell at) { return maze.at(at) == Tile::Base; }));
        }
    }
}
