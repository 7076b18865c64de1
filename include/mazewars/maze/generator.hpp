// Seeded mazes to fight in. The same arguments give the same maze on every platform.
#pragma once

#include "mazewars/maze/maze.hpp"

#include <cstdint>

namespace mazewars {

inline constexpr int min_generated_side = 17;

struct MazeSize {
    int width = 0;
    int height = 0;

    friend constexpr bool operator==(MazeSize, MazeSize) = default;
};

/// The square that gives each player about 40 floor cells.
[[nodiscard]] MazeSize size_for_players(int players);

/// A playable maze in the difficulty's band of dead ends, with loops, rooms, one-cell alcoves and
/// walls coloured by zone. Each side is clamped to `min_generated_side` .. `max_maze_side`.
[[nodiscard]] Maze generate_maze(Difficulty difficulty, MazeSize size, std::uint64_t seed);

[[nodiscard]] Maze generate_maze(Difficulty difficulty, int players, std::uint64_t seed);

/// Nothing but floor, inside a border of wall.
[[nodiscard]] Maze open_room(MazeSize size);

} // namespace mazewars
