// The looks that a scene can be drawn in.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mazewars {

enum class Theme : std::uint8_t { Vector, Alto, Stone };

inline constexpr std::array themes{Theme::Vector, Theme::Alto, Theme::Stone};

/// The name on the command line and in settings.
[[nodiscard]] std::string_view name_of(Theme theme);

} // namespace mazewars
