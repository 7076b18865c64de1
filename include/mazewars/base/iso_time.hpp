// Moments as files and scripts write them: 2026-03-01T20:00:00Z.
#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace mazewars {

[[nodiscard]] std::chrono::sys_seconds calendar_now();
[[nodiscard]] std::string iso_time(std::chrono::sys_seconds when);
[[nodiscard]] std::optional<std::chrono::sys_seconds> parse_iso_time(const std::string& text);

} // namespace mazewars
