// What `mazewars maze` does. Each function gives the text to print.
#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/maze/maze.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace mazewars::tools {

struct MazeOrder {
    Difficulty difficulty = Difficulty::Normal;
    int players = 8;
    std::uint64_t seed = 0;
};

/// Here and in `convert_maze_file`, a name that ends in .png gets a picture.
Result<std::string> generate_maze_file(const MazeOrder& order, const Path& file);

struct MazeReport {
    std::string text;
    /// The reader's guesses, and why a maze that was written cannot be hosted.
    std::vector<std::string> warnings;
};

/// Succeeds whenever the file can be read, playable or not.
Result<MazeReport> describe_maze_file(const Path& file, bool as_json);

Result<MazeReport> convert_maze_file(const Path& from, const Path& to, bool repair);

} // namespace mazewars::tools
