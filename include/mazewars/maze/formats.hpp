// Maze files: the game's own and other people's. docs/maze-formats.md describes each.
#pragma once

#include "mazewars/base/files.hpp"
#include "mazewars/maze/maze.hpp"

#include <string>
#include <string_view>

namespace mazewars {

inline constexpr std::size_t max_maze_file_bytes = std::size_t{8} << 20;
/// For a level's name and for its author.
inline constexpr std::size_t max_level_name_bytes = 120;
inline constexpr std::size_t max_other_headers = 64;
/// For a key and its value together.
inline constexpr std::size_t max_header_bytes = 1000;

inline constexpr std::string_view native_format = "mazewars";
inline constexpr std::string_view maze_extension = ".maze";
inline constexpr std::string_view picture_extension = ".png";

/// The guesses that a reader made and that could be wrong.
using Warnings = std::vector<std::string>;

/// What something in a drawing or a picture was read as.
struct LegendEntry {
    std::string name;
    bool wall = false;

    friend bool operator==(const LegendEntry&, const LegendEntry&) = default;
};

/// What a person knows better than the reader's guesses.
struct Corrections {
    /// By the names that `LevelFile::legend` gives.
    std::vector<LegendEntry> meanings;
    /// Wide corridors stay wide.
    bool keep_widths = false;

    [[nodiscard]] bool is_wall(std::string_view name, bool guess) const;
};

struct LevelFile {
    Level level;
    /// `native_format`, "ascii", "micromouse", "movingai", "midimaze", "netmaze", "json",
    /// "tiled" or "png".
    std::string_view format;
    /// The start and the goal, in a format that marks them. In the maze they are plain floor.
    std::vector<Cell> marks;
    Warnings warnings;
    /// The guesses that can be corrected, the weightiest first. Empty for a format with no guesses.
    std::vector<LegendEntry> legend;
};

/// Tells the format by content. The maze is as the file has it, playable or not.
Result<LevelFile> parse_level(ByteView bytes, const Corrections& corrections = {});

/// As `parse_level`, with the path in any error. A level with no name takes the file's stem.
Result<LevelFile> load_level(const Path& file, const Corrections& corrections = {});

/// The name that `load_level` would give, from the start of the file alone.
[[nodiscard]] std::string peek_level_name(const Path& file);

/// The file's stem, made fit to be a level's name.
[[nodiscard]] std::string level_name_for(const Path& file);

/// The text of the game's own format, in the oldest version that can hold the level.
[[nodiscard]] std::string format_level(const Level& level);

/// Writes the game's own format. A failure leaves the old file whole.
Status save_level(const Path& file, const Level& level);

/// Writes a PNG that reads back as the same maze, with its colours, spawns and bases.
Status save_picture(const Path& file, const Maze& maze);

} // namespace mazewars
