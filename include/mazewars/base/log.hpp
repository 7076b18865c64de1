// Timestamped lines on stderr. Safe from any thread, and safe for text that players wrote. A thread
// of its own does the writing, so a terminal or a pipe that stops reading holds up nobody.
#pragma once

#include <fmt/format.h>

#include <string_view>
#include <utility>

namespace mazewars::log {

enum class Severity { Info, Warning, Off };

/// Lines below `level` are not written.
void set_level(Severity level);

/// With so much waiting to be written, further lines are counted and dropped.
inline constexpr std::size_t max_waiting_bytes = std::size_t{256} * 1024;

void write(Severity level, std::string_view line);

/// Waits until all is written, or for a second at most. The end of the program does so too.
void flush();

template <typename... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
    write(Severity::Info, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void warning(fmt::format_string<Args...> format, Args&&... args) {
    write(Severity::Warning, fmt::format(format, std::forward<Args>(args)...));
}

} // namespace mazewars::log
