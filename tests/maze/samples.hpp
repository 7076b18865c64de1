// Mazes to write down, and ways to read them back.
#pragma once

#include "mazewars/base/random.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/maze/formats.hpp"
#include "mazewars/maze/generator.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>

namespace mazewars::test {

inline int dialect_rounds(int usual) {
    const char* const given = std::getenv("MAZEWARS_SEEDS");
    return whole_number(given != nullptr ? given : "").value_or(usual);
}

/// As a maze generator makes them: a tree of corridors between posts, with or without two doors.
inline Maze labyrinth(Random& random, bool doors) {
    const int columns = random.between(5, 12);
    Maze maze(2 * columns + 1, 2 * random.between(4, 9) + 1);
    std::vector<Cell> trail{{1, 1}};
    maze.set({1, 1}, Tile::Floor);
    while (!trail.empty()) {
        const Cell here = trail.back();
        std::vector<Cell> ways;
        std::ranges::copy_if(sides, std::back_inserter(ways), [&](Cell side) {
            return maze.contains(here + side + side) && maze.is_wall(here + side + side);
        });
        if (ways.empty()) {
            trail.pop_back();
            continue;
        }
        const Cell side = random.pick(ways);
        maze.set(here + side, Tile::Floor);
        maze.set(trail.emplace_back(here + side + side), Tile::Floor);
    }
    if (doors) {
        maze.set({0, 1}, Tile::Floor);
        maze.set({maze.width() - 1, maze.height() - 2}, Tile::Floor);
    }
    return maze;
}

inline Maze in_plain_walls(Maze maze) {
    for (const Cell cell : maze.cells()) {
        maze.set(cell, maze.is_wall(cell) ? Tile::Wall : Tile::Floor);
    }
    return maze;
}

/// With rooms and loops.
inline Maze arena(Random& random) {
    const int width = random.between(17, 26);
    return in_plain_walls(generate_maze(random.pick(difficulties),
                                        MazeSize{width, random.between(17, 22)}, random.next()));
}

inline Result<LevelFile> read_text(std::string_view text, const Corrections& corrections = {}) {
    return parse_level(bytes_of(text), corrections);
}

/// The maze and the warnings, or the refusal.
inline std::string account_of(const Result<LevelFile>& file) {
    return file ? fmt::format("{}{}", format_level(file->level), file->warnings)
                : file.error().message;
}

} // namespace mazewars::test
