// One pair of functions for each text format, each in a file of its own and listed in
// formats.cpp. `is_*` looks only for the format's mark, so that a broken file is still claimed by
// the reader that can say what is wrong with it. `lines` is never empty.
#pragma once

#include "maze/formats/lines.hpp"
#include "mazewars/maze/maze.hpp"

namespace mazewars::formats {

[[nodiscard]] bool is_native(Lines lines);
Result<Level> read_native(Lines lines);

} // namespace mazewars::formats
