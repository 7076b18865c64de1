// One pair of functions for each text format, each in a file of its own and listed in
// formats.cpp. `is_*` looks only for the format's mark, so that a broken file is still claimed by
// the reader that can say what is wrong with it. `lines` is never empty.
#pragma once

#include "maze/formats/lines.hpp"
#include "mazewars/maze/maze.hpp"

namespace mazewars::formats {

[[nodiscard]] bool is_native(Lines lines);
Result<Level> read_native(Lines lines);

[[nodiscard]] bool is_movingai(Lines lines);
Result<Level> read_movingai(Lines lines);

[[nodiscard]] bool is_micromouse(Lines lines);
Result<Level> read_micromouse(Lines lines);
/// The cells that hold a letter, in a file that could be read.
[[nodiscard]] std::vector<Cell> micromouse_marks(Lines lines);

/// netmaze took MIDI Maze's format, and adds only `*` as another wall.
[[nodiscard]] bool is_netmaze(Lines lines);
[[nodiscard]] bool is_midimaze(Lines lines);
Result<Level> read_midimaze(Lines lines);

[[nodiscard]] bool is_ascii(Lines lines);
Result<Level> read_ascii(Lines lines);

} // namespace mazewars::formats
