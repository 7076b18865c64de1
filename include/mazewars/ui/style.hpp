// The one visual language: light drawn on a dark screen, as on a vector display.
#pragma once

#include "mazewars/base/image.hpp"
#include "mazewars/ui/fonts.hpp"

namespace mazewars::ui {

namespace colours {
inline constexpr Colour night = Colour::rgb(0x04070d);
inline constexpr Colour panel = Colour::rgb(0x08101b).with_alpha(232);
/// The face of a control, and the same under the pointer or chosen.
inline constexpr Colour well = Colour::rgb(0x0d1928);
inline constexpr Colour lit = Colour::rgb(0x123040);
inline constexpr Colour line = Colour::rgb(0x234357);
inline constexpr Colour text = Colour::rgb(0xe2f1f8);
inline constexpr Colour muted = Colour::rgb(0x8aa6b8);
inline constexpr Colour disabled = Colour::rgb(0x4a6172);
inline constexpr Colour accent = Colour::rgb(0x3de8e0);
inline constexpr Colour good = Colour::rgb(0x6ef2a0);
inline constexpr Colour warning = Colour::rgb(0xffc457);
inline constexpr Colour danger = Colour::rgb(0xff6b7a);
} // namespace colours

namespace type {
inline constexpr Font title{Face::Bold, 34};
inline constexpr Font heading{Face::Bold, 22};
inline constexpr Font body{Face::Text, 18};
inline constexpr Font strong{Face::Bold, 18};
inline constexpr Font small{Face::Bold, 15};
inline constexpr Font figures{Face::Mono, 15};
} // namespace type

inline constexpr float control_height = 36;
inline constexpr float gap = 8;
inline constexpr float padding = 16;
inline constexpr float corner_radius = 4;

} // namespace mazewars::ui
