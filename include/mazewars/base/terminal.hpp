#pragma once

#include <cstdio>
#include <string_view>
#include <system_error>

namespace mazewars {

/// Writes UTF-8 to `stdout` or `stderr` at once, and says why if it could not. It avoids stdio,
/// whose lock on the stream a program must take to exit.
[[nodiscard]] std::error_code try_write_to_terminal(std::FILE* stream, std::string_view text);

/// The same, for text whose loss there is nobody to tell of.
void write_to_terminal(std::FILE* stream, std::string_view text);

} // namespace mazewars
