// What `mazewars maze` does. Each function gives the text to print.
#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/maze/maze.hpp"

#include <cstdint>
#include <string>

namespace mazewars::tools {

struct MazeOrder {
    Difficulty difficulty = Difficulty::Normal;
    int players = 8;
    std::uint64_t seed = 0;
};

/// Here and in `convert_maze_file`, a name that ends in .png gets a picture.
Result<std::string> generate_maze_file(const MazeOrder& order, const Path& file);

/// Succeeds whenever the file can be read, playable or not.
Result<std::string> describe_maze_file(const Path& file, bool as_json);

struct Conversion {
    std::string summary;
    /// Why the maze that was written cannot be hosted. Empty if it can.
    std::string warning;
};

Result<Conversion> convert_maze_file(const Path& from, const Path& to, bool repair);

} // namespace mazewars::tools
