#pragma once

#include <cstdio>
#include <string_view>

namespace mazewars {

/// Writes UTF-8 to `stdout` or `stderr` at once, and drops it if nobody reads there any more. It
/// avoids stdio, whose lock on the stream a program must take to exit.
void write_to_terminal(std::FILE* stream, std::string_view text);

} // namespace mazewars
