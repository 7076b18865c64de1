#include "mazewars/base/random.hpp"
#include "mazewars/maze/generator.hpp"
#include "mazewars/maze/paths.hpp"
#include "mazewars/maze/sight.hpp"
#include "support/catch.hpp"
#include "support/sketch.hpp"

using namespace mazewars;

namespace {

Maze room_with_pillar() {
    return test::sketch({"#######", "#.....#", "#..#..#", "#.....#", "#######"});
}

Cell any_floor_cell(const Maze& maze, Random& random) {
    for (;;) {
        if (const Cell cell = maze.cell(random.below(maze.area())); maze.is_floor(cell)) {
            return cell;
        }
    }
}

} // namespace

TEST_CASE("a line is blocked by the very corner of a wall, and clear a hair beside it") {
    const Maze maze = room_with_pillar();
    const Point from{2.5_fx, 2.5_fx};
    CHECK_FALSE(in_sight(maze, from, {3.5_fx, 1.5_fx}));
    CHECK(in_sight(maze, from, {3.5_fx - Fixed{1}, 1.5_fx}));
    CHECK_FALSE(in_sight(maze, from, {4.5_fx, 2.5_fx}));
    CHECK(in_sight(maze, from, from));
}

TEST_CASE("nothing is seen between two walls that touch diagonally") {
    const Maze maze = test::sketch({"####", "#.##", "##.#", "####"});
    CHECK_FALSE(in_sight(maze, centre_of({1, 1}), centre_of({2, 2})));
}

TEST_CASE("whoever sees can be seen") {
    const Maze maze = generate_maze(Difficulty::Easy, 2, 1);
    Random random(1);
    const auto any_point = [&] {
        // Eighths of a cell, so that many lines meet a corner exactly.
        const Point offset{Fixed::ratio(random.between(-3, 3), 8),
                           Fixed::ratio(random.between(-3, 3), 8)};
        return centre_of(any_floor_cell(maze, random)) + offset;
    };
    int clear = 0;
    int one_way = 0;
    for (int line = 0; line < 20'000; ++line) {
        const Point a = any_point();
        const Point b = any_point();
        clear += in_sight(maze, a, b) ? 1 : 0;
        one_way += in_sight(maze, a, b) != in_sight(maze, b, a) ? 1 : 0;
    }
    CHECK(clear > 500);
    CHECK(one_way == 0);
}

TEST_CASE("a ray ends at the first wall, or at the edge of a maze with no border") {
    const Point from{1.25_fx, 2.5_fx};
    CHECK(distance_to_wall(room_with_pillar(), from, Angle::degrees(0)) == 1.75_fx);
    CHECK(distance_to_wall(room_with_pillar(), from, Angle::degrees(180)) == 0.25_fx);
    CHECK(distance_to_wall(room_with_pillar(), from, Angle::degrees(270)) == 1.5_fx);
    const Maze open(max_maze_side, max_maze_side, Tile::Floor);
    CHECK(distance_to_wall(open, centre_of({0, 0}), Angle::degrees(45)).to_float() ==
          Approx(511.5 * std::numbers::sqrt2).margin(0.001));
}

TEST_CASE("the walls between two points are counted by the cell") {
    const Maze maze = test::sketch({"########", "#.#.##.#", "########"});
    CHECK(walls_between(maze, centre_of({1, 1}), centre_of({1, 1})) == 0);
    CHECK(walls_between(maze, centre_of({1, 1}), centre_of({3, 1})) == 1);
    CHECK(walls_between(maze, centre_of({6, 1}), centre_of({1, 1})) == 3);
}

TEST_CASE("A* finds a walk as short as a breadth-first search does") {
    Random random(2);
    for (const Difficulty difficulty : {Difficulty::Easy, Difficulty::Hard}) {
        const Maze maze = generate_maze(difficulty, 8, 3);
        for (int trial = 0; trial < 100; ++trial) {
            const Cell from = any_floor_cell(maze, random);
            const Cell to = any_floor_cell(maze, random);
            const auto path = find_path(maze, from, to);
            REQUIRE(path.front() == from);
            REQUIRE(path.back() == to);
            REQUIRE(path.size() == 1U + steps_from(maze, {&from, 1}, 255)[maze.index(to)]);
            REQUIRE(std::ranges::adjacent_find(path, [&](Cell a, Cell b) {
                        return grid_distance(a, b) != 1 || maze.is_wall(b);
                    }) == path.end());
        }
    }
}

TEST_CASE("a search that is paused and turned at will still finds shortest walks") {
    Random random(GENERATE(1, 2, 3));
    const Maze maze = GENERATE(generate_maze(Difficulty::Easy, 8, 3), open_room({30, 20}));
    const Cell from = any_floor_cell(maze, random);
    const auto steps = steps_from(maze, {&from, 1}, 255);
    PathSearch search(maze, from);
    int visited = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const Cell to = any_floor_cell(maze, random);
        const int effort = search.seek(to, 20);
        REQUIRE(effort <= 20);
        visited += effort;
        if (search.reached(to)) {
            REQUIRE(search.path_to(to).size() == 1U + steps[maze.index(to)]);
        }
    }
    visited += search.seek({0, 0}, maze.area());
    CHECK(search.exhausted());
    CHECK(visited == std::ranges::count_if(steps, [](int count) { return count < 255; }));
}

TEST_CASE("a path goes round what it must avoid, and ends as close as it can get") {
    const Maze maze = room_with_pillar();
    const std::array<Cell, 2> gates{{{3, 1}, {3, 3}}};
    CHECK(find_path(maze, {1, 1}, {5, 1}).size() == 5);
    CHECK(find_path(maze, {1, 1}, {5, 1}, {.avoid = std::span(gates).first(1)}).size() == 9);
    CHECK(find_path(maze, {1, 1}, {5, 1}, {.avoid = gates}).back() == Cell{2, 1});
    CHECK(find_path(maze, {1, 1}, {5, 1}, {.effort = 3}).back() == Cell{3, 1});
    CHECK(find_path(maze, {1, 1}, {-9, 1}) == std::vector<Cell>{{1, 1}});
}
