#pragma once

#include <string_view>

namespace mazewars::ui {

/// Strokes on a grid of 24 by 24. `M x y x y ...` draws a line through its points, `Z` closes that
/// line, `F` fills it instead; `O x y r` is a ring and `D x y r` a dot.
struct Icon {
    std::string_view strokes;
};

namespace icons {
inline constexpr Icon left{"M15 6 9 12 15 18"};
inline constexpr Icon right{"M9 6 15 12 9 18"};
inline constexpr Icon plus{"M12 6 12 18 M6 12 18 12"};
inline constexpr Icon minus{"M6 12 18 12"};
inline constexpr Icon frame{"M4 9 4 4 9 4 M15 4 20 4 20 9 M20 15 20 20 15 20 M9 20 4 20 4 15"};
inline constexpr Icon cross{"M6 6 18 18 M18 6 6 18"};
inline constexpr Icon check{"M5 13 10 18 19 7"};
inline constexpr Icon play{"M8 5 19 12 8 19 F"};
inline constexpr Icon pause{"M7 5 10 5 10 19 7 19 F M14 5 17 5 17 19 14 19 F"};
inline constexpr Icon more{"D5 12 1.8 D12 12 1.8 D19 12 1.8"};
inline constexpr Icon pencil{"M4 20 5 15 16 4 20 8 9 19 Z M14 6 18 10"};
inline constexpr Icon barred{"O12 12 9 M5.7 5.7 18.3 18.3"};
inline constexpr Icon bin{"M4 7 20 7 M9 7 9 4 15 4 15 7 M6 7 7 20 17 20 18 7"};
inline constexpr Icon copy{"M9 9 20 9 20 20 9 20 Z M5 15 4 15 4 4 15 4 15 5"};
inline constexpr Icon folder{"M3 6 9 6 11 9 21 9 21 19 3 19 Z"};
inline constexpr Icon lock{"M6 11 18 11 18 20 6 20 Z M8 11 8 7 9.2 4.8 12 3.7 14.8 4.8 16 7 16 11"};
inline constexpr Icon dice{"M4 4 20 4 20 20 4 20 Z D8.5 8.5 1.4 D12 12 1.4 D15.5 15.5 1.4"};
inline constexpr Icon eye{"M2 12 6 7.5 12 5.5 18 7.5 22 12 18 16.5 12 18.5 6 16.5 Z D12 12 3"};
inline constexpr Icon house{"M2 12 12 3 22 12 M5 10 5 21 19 21 19 10 M10 21 10 15 14 15 14 21"};
inline constexpr Icon save{"M12 4 12 15 M7 10 12 15 17 10 M4 16 4 20 20 20 20 16"};
inline constexpr Icon silenced{"M3 9 7 9 12 5 12 19 7 15 3 15 Z M16 9 22 15 M22 9 16 15"};
inline constexpr Icon alert{"M12 3 22 20 2 20 Z M12 10 12 14 D12 17 1.1"};
inline constexpr Icon bot{"M5 9 19 9 19 19 5 19 Z M12 9 12 5 D12 4 1.5 D9 14 1.4 D15 14 1.4"};
inline constexpr Icon sphere{"O12 12 9 O14 11 4 D14.6 10.8 1.6"};
inline constexpr Icon cube{
    "M3 8 16 8 16 21 3 21 Z M3 8 8 3 21 3 21 16 16 21 M16 8 21 3 D9.5 14.5 2.4"};
} // namespace icons

} // namespace mazewars::ui
