#include "mazewars/maze/generator.hpp"

#include "mazewars/base/random.hpp"
#include "mazewars/maze/analysis.hpp"
#include "support/catch.hpp"

#include <algorithm>

using namespace mazewars;

namespace {

constexpr std::array all_difficulties{Difficulty::Easy, Difficulty::Normal, Difficulty::Hard};

bool in_band(const Analysis& analysis, Difficulty difficulty) {
    const int hundreds = analysis.dead_ends * 100;
    const int floor_cells = analysis.floor_cells;
    switch (difficulty) {
    case Difficulty::Easy: return hundreds <= 3 * floor_cells;
    case Difficulty::Normal: return hundreds >= 4 * floor_cells && hundreds <= 9 * floor_cells;
    case Difficulty::Hard: break;
    }
    return hundreds >= 10 * floor_cells;
}

struct Features {
    int alcoves = 0;
    /// Of two cells by two, which only rooms have.
    int open_squares = 0;
    /// Places where two walls touch only at a corner.
    int chinks = 0;
    int wall_colours = 0;
};

Features features_of(const Maze& maze) {
    Features found;
    std::array<bool, wall_colours> used{};
    for (const Cell cell : maze.cells()) {
        const auto floor = [&](int x, int y) { return maze.is_floor(cell + Cell{x, y}); };
        found.chinks +=
            floor(0, 0) != floor(1, 0) && floor(0, 0) == floor(1, 1) && floor(1, 0) == floor(0, 1);
        if (!floor(0, 0)) {
            used[wall_colour(maze.at(cell))] = true;
            continue;
        }
        found.open_squares += floor(1, 0) && floor(0, 1) && floor(1, 1);
        for (const Cell out : sides) {
            found.alcoves += floor(out.x, out.y) && floor(out.x + out.y, out.y + out.x) &&
                             floor(out.x - out.y, out.y - out.x) && exits(maze, cell) == 1;
        }
    }
    found.wall_colours = static_cast<int>(std::count(used.begin(), used.end(), true));
    return found;
}

void check_generated(const Maze& maze, Difficulty difficulty) {
    const Analysis analysis = analyse(maze);
    const Features features = features_of(maze);
    CAPTURE(name_of(difficulty), analysis.floor_cells, analysis.dead_ends);
    REQUIRE(analysis.playable());
    REQUIRE(in_band(analysis, difficulty));
    REQUIRE(analysis.difficulty == difficulty);
    // Each square of four floor cells is a loop too, but not one to run round.
    REQUIRE(analysis.loops > features.open_squares);
    REQUIRE(features.open_squares >= 4);
    REQUIRE(features.alcoves >= 2);
    REQUIRE(features.chinks == 0);
    REQUIRE(features.wall_colours >= 4);
}

std::uint64_t fingerprint(const Maze& maze) {
    std::uint64_t hash = 0;
    for (const Cell cell : maze.cells()) {
        // Not the tile's own number, which changes when a kind of tile is added.
        const int code = maze.is_wall(cell) ? 2 + wall_colour(maze.at(cell)) : 0;
        hash = Random(hash + code).next();
    }
    return hash;
}

} // namespace

TEST_CASE("a generated maze is in its band, with loops, rooms and alcoves, for 1 to 128 players") {
    for (int players = 1; players <= 128; ++players) {
        CAPTURE(players);
        const Difficulty difficulty = all_difficulties[players % 3];
        check_generated(generate_maze(difficulty, players, players), difficulty);
    }
}

TEST_CASE("the smallest mazes, which have least room for error, are in their band for any seed") {
    for (const Difficulty difficulty : all_difficulties) {
        for (std::uint64_t seed = 0; seed < 300; ++seed) {
            CAPTURE(seed);
            check_generated(generate_maze(difficulty, 1 + static_cast<int>(seed % 6), seed),
                            difficulty);
        }
    }
}

TEST_CASE("a maze is generated at exactly the size asked for, odd or even") {
    Random random(1);
    for (int round = 0; round < 90; ++round) {
        const MazeSize size{random.between(17, 40), random.between(17, 40)};
        const Difficulty difficulty = all_difficulties[round % 3];
        CAPTURE(size.width, size.height, round);
        const Maze maze = generate_maze(difficulty, size, round);
        REQUIRE(MazeSize{maze.width(), maze.height()} == size);
        check_generated(maze, difficulty);
    }
}

TEST_CASE("a size beyond the limits is brought within them") {
    const Maze maze = generate_maze(Difficulty::Hard, MazeSize{9999, 0}, 1);
    CHECK(maze.width() == max_maze_side);
    CHECK(maze.height() == min_generated_side);
    check_generated(maze, Difficulty::Hard);
}

TEST_CASE("each player gets about 40 floor cells") {
    CHECK(size_for_players(1) == MazeSize{17, 17});
    CHECK(size_for_players(9) == MazeSize{27, 27});
    CHECK(size_for_players(128) == MazeSize{103, 103});
    for (const int players : {4, 10, 30, 128}) {
        for (const Difficulty difficulty : all_difficulties) {
            const Analysis analysis = analyse(generate_maze(difficulty, players, 7));
            CHECK(analysis.floor_cells / players == Approx(42).margin(9));
            CHECK(analysis.players.fewest <= players);
            CHECK(analysis.players.most >= players);
        }
    }
}

TEST_CASE("a seed gives the same maze on every platform, and another seed another") {
    CHECK(fingerprint(generate_maze(Difficulty::Easy, 2, 1)) == 0x3ca1e134f057eff3);
    CHECK(fingerprint(generate_maze(Difficulty::Normal, 8, 1974)) == 0xc169a8d5a81164c2);
    CHECK(fingerprint(generate_maze(Difficulty::Hard, 30, UINT64_MAX)) == 0x83aed1d4ab7afe41);
    CHECK(generate_maze(Difficulty::Easy, 2, 1) != generate_maze(Difficulty::Easy, 2, 2));
}
