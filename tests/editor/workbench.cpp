#include "mazewars/editor/workbench.hpp"

#include "mazewars/base/random.hpp"
#include "support/catch.hpp"
#include "support/sketch.hpp"

#include <cstdlib>

using namespace mazewars;
using namespace mazewars::editor;
using test::sketch;

namespace {

Workbench open_field(int width, int height) {
    return Workbench({Maze(width, height, Tile::Floor)});
}

void stroke(Workbench& bench, Brush brush, const std::vector<Cell>& path, bool erasing = false,
            bool constrained = false) {
    bench.press(path.front(), brush, erasing);
    for (const Cell cell : path) {
        bench.drag(cell, constrained);
    }
    bench.release();
}

/// Anything that a player can do, at and beyond the edges of the maze.
void random_edit(Workbench& bench, Random& random) {
    const auto anywhere = [&] {
        return Cell{random.between(-2, bench.maze().width() + 1),
                    random.between(-2, bench.maze().height() + 1)};
    };
    switch (random.below(16)) {
    case 0: bench.turn(static_cast<Turn>(random.below(4))); break;
    case 1: bench.copy(); break;
    case 2: bench.paste(anywhere()); break;
    case 3: bench.erase_selection(); break;
    case 4: bench.move_selection(random.pick(sides)); break;
    case 5: bench.rename(std::to_string(random.below(3)), "Zoë"); break;
    case 6: {
        const Cell size{random.between(3, 24), random.between(3, 24)};
        bench.replace_maze(
            resized(bench.maze(), size.x, size.y, static_cast<Anchor>(random.below(2))));
        break;
    }
    default: {
        const Brush brush{static_cast<Tool>(std::min(8, random.below(12))),
                          random.below(wall_colours), static_cast<Symmetry>(random.below(4))};
        const bool erasing = random.chance(1, 3);
        bench.press(anywhere(), brush, erasing);
        for (int moves = random.below(4); moves > 0; --moves) {
            const bool constrained = random.chance(1, 4);
            bench.drag(anywhere(), constrained);
        }
        random.chance(1, 8) ? bench.cancel() : bench.release();
    }
    }
}

} // namespace

TEST_CASE("undo and redo walk through every state that random edits made, one step for each") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Workbench bench({blank_maze(16, 12)});
        std::vector<Level> states{bench.document().level()};
        std::size_t present = 0;
        for (int action = 0; action < 150; ++action) {
            if (const int choice = random.below(10); choice < 2) {
                bench.undo();
                present -= present > 0 ? 1 : 0;
            } else if (choice < 3) {
                bench.redo();
                present += present + 1 < states.size() ? 1 : 0;
            } else if (random_edit(bench, random); bench.document().level() != states[present]) {
                states.resize(++present);
                states.push_back(bench.document().level());
            }
            REQUIRE(bench.document().level() == states[present]);
            REQUIRE(bench.document().can_redo() == (present + 1 < states.size()));
        }
        for (; present > 0; --present) {
            bench.undo();
            REQUIRE(bench.document().level() == states[present - 1]);
        }
        REQUIRE_FALSE(bench.document().can_undo());
    }
}

TEST_CASE("a full history forgets its oldest steps and keeps the newest") {
    Document document({Maze(100, 100)}, 35'000);
    for (int colour = 1; colour <= 9; ++colour) {
        document.change().maze = Maze(100, 100, wall_tile(colour));
        document.commit();
    }
    while (document.can_undo()) {
        document.undo();
    }
    CHECK(document.maze() == Maze(100, 100, wall_tile(6)));
}

TEST_CASE("a line has no gaps, however far the pointer jumps") {
    Random random(2);
    for (int round = 0; round < 200; ++round) {
        const Cell from{random.between(-30, 30), random.between(-30, 30)};
        const Cell to{random.between(-30, 30), random.between(-30, 30)};
        const std::vector<Cell> cells = line_cells(from, to);
        const auto gap = std::adjacent_find(cells.begin(), cells.end(), [](Cell a, Cell b) {
            return std::abs(a.x - b.x) + std::abs(a.y - b.y) != 1;
        });
        REQUIRE(gap == cells.end());
        REQUIRE(cells.front() == from);
        REQUIRE(cells.back() == to);
    }
}

TEST_CASE("each tool draws what it says") {
    Workbench bench = open_field(5, 4);
    SECTION("the pencil follows the pointer, and the eraser too") {
        stroke(bench, {Tool::Pencil, 3}, {{0, 0}, {4, 0}, {4, 2}});
        stroke(bench, {Tool::Eraser}, {{1, 0}, {2, 0}});
        CHECK(bench.maze() == sketch({"3..33", "....3", "....3", "....."}));
    }
    SECTION("a line keeps only its last position") {
        stroke(bench, {Tool::Line}, {{0, 0}, {0, 3}, {4, 2}});
        CHECK(bench.maze() == sketch({"##...", ".###.", "...##", "....."}));
    }
    SECTION("a constrained line keeps to its row") {
        stroke(bench, {Tool::Line}, {{0, 1}, {3, 2}}, false, true);
        CHECK(bench.maze() == sketch({".....", "####.", ".....", "....."}));
    }
    SECTION("a rectangle is an outline, and fill stops at it") {
        stroke(bench, {Tool::Rectangle}, {{3, 2}, {4, 3}, {0, 0}});
        stroke(bench, {Tool::Fill, 5}, {{1, 1}});
        CHECK(bench.maze() == sketch({"####.", "#55#.", "####.", "....."}));
    }
    SECTION("a constrained rectangle is solid, and an erasing one clears a room") {
        stroke(bench, {Tool::Rectangle}, {{-3, -3}, {9, 9}}, false, true);
        stroke(bench, {Tool::Rectangle}, {{1, 0}, {3, 2}}, true);
        CHECK(bench.maze() == sketch({"#...#", "#...#", "#...#", "#####"}));
    }
    SECTION("colour changes walls and leaves floor") {
        stroke(bench, {Tool::Pencil}, {{1, 0}, {1, 3}});
        stroke(bench, {Tool::Colour, 7}, {{0, 1}, {4, 1}});
        CHECK(bench.maze() == sketch({".#...", ".7...", ".#...", ".#..."}));
    }
    SECTION("a stroke that starts on a spawn removes spawns, and nothing else") {
        stroke(bench, {Tool::Spawn}, {{0, 0}, {4, 0}});
        stroke(bench, {Tool::Pencil}, {{2, 0}});
        stroke(bench, {Tool::Spawn}, {{1, 0}, {3, 0}});
        CHECK(bench.maze() == sketch({"S.#.S", ".....", ".....", "....."}));
    }
    SECTION("a stroke that starts on a base removes bases, and leaves spawns and walls") {
        stroke(bench, {Tool::Base}, {{0, 0}, {4, 0}});
        stroke(bench, {Tool::Pencil}, {{2, 0}});
        stroke(bench, {Tool::Spawn}, {{3, 0}});
        stroke(bench, {Tool::Base}, {{1, 0}, {4, 0}});
        CHECK(bench.maze() == sketch({"B.#S.", ".....", ".....", "....."}));
    }
}

TEST_CASE("symmetry repeats a stroke in each mirror") {
    const auto drawn = [](Symmetry symmetry) {
        Workbench bench = open_field(5, 4);
        stroke(bench, {Tool::Pencil, 0, symmetry}, {{0, 0}, {1, 0}});
        return bench.maze();
    };
    CHECK(drawn(Symmetry::LeftRight) == sketch({"##.##", ".....", ".....", "....."}));
    CHECK(drawn(Symmetry::TopBottom) == sketch({"##...", ".....", ".....", "##..."}));
    CHECK(drawn(Symmetry::FourWay) == sketch({"##.##", ".....", ".....", "##.##"}));
}

TEST_CASE("bases are mirrored, turned, pasted and undone like any other tile") {
    Workbench bench = open_field(3, 2);
    stroke(bench, {Tool::Base, 0, Symmetry::LeftRight}, {{0, 0}});
    CHECK(bench.maze() == sketch({"B.B", "..."}));
    bench.turn(Turn::Clockwise);
    CHECK(bench.maze() == sketch({".B", "..", ".B"}));
    bench.select(Area{{1, 0}, 1, 1});
    bench.copy();
    bench.paste({0, 1});
    CHECK(bench.maze() == sketch({".B", "B.", ".B"}));
    bench.undo();
    bench.undo();
    CHECK(bench.maze() == sketch({"B.B", "..."}));
    bench.undo();
    CHECK(bench.maze() == Maze(3, 2, Tile::Floor));
}

TEST_CASE("a cancelled stroke leaves no trace and no step") {
    Workbench bench = open_field(4, 4);
    bench.press({0, 0}, {});
    bench.drag({3, 3});
    bench.cancel();
    CHECK(bench.maze() == Maze(4, 4, Tile::Floor));
    CHECK_FALSE(bench.document().can_undo());
}

TEST_CASE("a selection can be moved, copied, turned and cleared") {
    const Maze start = sketch({"########", "#12..4.#", "#3.....#", "########"});
    Workbench bench({start});
    stroke(bench, {Tool::Select}, {{1, 1}, {2, 2}});
    REQUIRE(bench.selection() == Area{{1, 1}, 2, 2});

    SECTION("what it passes over, even the border, is unharmed") {
        stroke(bench, {Tool::Select}, {{1, 1}, {5, 1}});
        CHECK(bench.maze() == sketch({"########", "#....12#", "#....3.#", "########"}));
        bench.move_selection({2, 0});
        bench.move_selection({-5, 0});
        CHECK(bench.maze() == sketch({"########", "#.12.4.#", "#.3....#", "########"}));
    }
    SECTION("a pasted piece is kept inside the maze, and can be moved on") {
        bench.copy();
        bench.paste({99, 99});
        REQUIRE(bench.selection() == Area{{6, 2}, 2, 2});
        bench.move_selection({-3, -1});
        CHECK(bench.maze() == sketch({"########", "#12124.#", "#3.3...#", "########"}));
    }
    SECTION("the clipboard outlasts the maze") {
        bench.copy();
        bench.open({Maze(2, 2)});
        bench.paste({});
        CHECK(bench.maze() == sketch({"12", "3."}));
    }
    SECTION("it is flipped and rotated in place") {
        bench.turn(Turn::Clockwise);
        CHECK(bench.maze() == sketch({"########", "#31..4.#", "#.2....#", "########"}));
        bench.turn(Turn::FlipLeftRight);
        bench.turn(Turn::FlipTopBottom);
        CHECK(bench.maze() == sketch({"########", "#2...4.#", "#13....#", "########"}));
    }
    SECTION("four quarter turns of any shape change nothing") {
        bench.select(Area{{1, 1}, 5, 2});
        for (int turns = 0; turns < 4; ++turns) {
            bench.turn(Turn::Anticlockwise);
        }
        CHECK(bench.maze() == start);
    }
    SECTION("clearing everything leaves the border") {
        bench.select(Area::of(start));
        bench.erase_selection();
        CHECK(bench.maze() == blank_maze(8, 4));
    }
    SECTION("a click elsewhere lets go of it, and then the whole maze turns") {
        stroke(bench, {Tool::Select}, {{6, 2}});
        REQUIRE_FALSE(bench.selection());
        bench.turn(Turn::Clockwise);
        CHECK(bench.maze() ==
              sketch({"####", "#31#", "#.2#", "#..#", "#..#", "#.4#", "#..#", "####"}));
    }
}

TEST_CASE("resizing moves the border and keeps what is inside") {
    const Maze maze = sketch({"1112", "1S32", "1112"});
    CHECK(resized(maze, 6, 4, Anchor::TopLeft) == sketch({"111222", "1S3..2", "1....2", "111222"}));
    CHECK(resized(maze, 6, 5, Anchor::Centre) ==
          sketch({"111122", "1....2", "1.S3.2", "1....2", "111122"}));
    CHECK(resized(maze, 3, 3, Anchor::TopLeft) == sketch({"111", "1S3", "111"}));
}
