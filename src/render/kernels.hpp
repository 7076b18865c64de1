// The pixel loops, compiled once for each instruction set and chosen at run time.
#pragma once

#include "render/frame_setup.hpp"
#include "render/sprites.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace mazewars::render {

/// Stretching may read this many pixels past the end of its source's rows.
inline constexpr int stretch_overrun = 17;

/// Working memory for stretching, in words for each column of the target.
inline constexpr int stretch_words_per_column = 5;

struct Kernels {
    std::string_view instruction_set;
    /// Walls, floor and ceiling: writes the pixels and depths of `frame.painted`, but for an odd
    /// last row.
    void (*draw_maze)(const FrameSetup& frame) = nullptr;
    void (*draw_sprite)(const FrameSetup& frame, const Sprite& sprite) = nullptr;
    /// Bilinear, to a target that is no smaller either way.
    void (*stretch)(Canvas source, Canvas target, std::span<std::uint32_t> scratch) = nullptr;
};

/// Those that this processor can run, from the slowest to the fastest. The first is "plain", which
/// is ordinary C++ on one pixel at a time.
[[nodiscard]] std::vector<Kernels> supported_kernels();

} // namespace mazewars::render
