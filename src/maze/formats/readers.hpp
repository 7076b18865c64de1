// One pair of functions for each text format, each in a file of its own and listed in
// formats.cpp. `is_*` looks only for the format's mark, so that a broken file is still claimed by
// the reader that can say what is wrong with it. `lines` is never empty.
#pragma once

#include "maze/formats/lines.hpp"
#include "mazewars/maze/formats.hpp"

namespace mazewars::formats {

[[nodiscard]] bool is_native(Lines lines);
Result<Level> read_native(Lines lines);
/// Empty if there is none, or the format is another.
[[nodiscard]] std::string name_in_header(Lines lines);

[[nodiscard]] bool is_movingai(Lines lines);
Result<Level> read_movingai(Lines lines);

/// netmaze took MIDI Maze's format, and adds only `*` as another wall.
[[nodiscard]] bool is_netmaze(Lines lines);
[[nodiscard]] bool is_midimaze(Lines lines);
Result<Level> read_midimaze(Lines lines);

[[nodiscard]] bool is_json(Lines lines);
Result<LevelFile> read_json(Lines lines, const Corrections& corrections);

[[nodiscard]] bool is_xml(Lines lines);
Result<LevelFile> read_xml(Lines lines, const Corrections& corrections);

/// For whatever no other reader claims.
Result<LevelFile> read_drawing(Lines lines, const Corrections& corrections);

} // namespace mazewars::formats
