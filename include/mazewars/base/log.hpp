// Timestamped lines on stderr. Safe from any thread, and safe for text that players wrote.
#pragma once

#include <fmt/format.h>

#include <string_view>
#include <utility>

namespace mazewars::log {

enum class Level { Info, Warning, Off };

/// Lines below `level` are not written.
void set_level(Level level);

void write(Level level, std::string_view line);

template <typename... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::Info, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void warning(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::Warning, fmt::format(format, std::forward<Args>(args)...));
}

} // namespace mazewars::log
