// Highway includes this file once more for each instruction set, and with it the headers in
// kernels/, whose unusual include guards let them be read once for each.
#include "render/kernels.hpp"

#include "render/masonry.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#ifndef HWY_DISABLED_TARGETS
// Every target is off but those that simd_lanes.hpp is written for, so that a newer Highway cannot
// bring in one that lacks an instruction (SSE2) or whose vectors cannot be members (SVE, RVV).
#ifdef __aarch64__
#define MAZEWARS_TARGETS (HWY_NEON | HWY_BASELINE_NEON)
#elif defined(__wasm__)
#define MAZEWARS_TARGETS HWY_WASM
#else
#define MAZEWARS_TARGETS (HWY_SSE4 | HWY_AVX2 | HWY_AVX3)
#endif
#define HWY_DISABLED_TARGETS (~(MAZEWARS_TARGETS | HWY_EMU128 | HWY_SCALAR))
#endif
#ifdef __aarch64__
// Every ARM64 has NEON. Highway 1.0 would use it only beside AES, which a Raspberry Pi 4 lacks;
// this stops it from compiling for AES, and `supported_kernels` does not ask it.
#define TOOLCHAIN_MISS_SYS_AUXV_H
#endif
// The plain loops are wanted even where every processor has something better.
#define HWY_COMPILE_ALL_ATTAINABLE
#ifdef MAZEWARS_SANITIZED
// With a check at every step, forcing each loop into one function takes many minutes to compile.
#include <hwy/base.h>
#undef HWY_INLINE
#define HWY_INLINE inline
#undef HWY_FLATTEN
#define HWY_FLATTEN
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/kernels.cpp"
#include <hwy/foreach_target.h>
// These must follow foreach_target.h.
#include "render/kernels/alto_theme.hpp"
#include "render/kernels/decals.hpp"
#include "render/kernels/facets.hpp"
#include "render/kernels/glows.hpp"
#include "render/kernels/solids.hpp"
#include "render/kernels/stone_theme.hpp"
#include "render/kernels/stretch.hpp"
#include "render/kernels/vector_theme.hpp"

HWY_BEFORE_NAMESPACE();
namespace mazewars::render::HWY_NAMESPACE {

void draw_maze(const FrameSetup& frame) {
    switch (frame.theme) {
    case Theme::Vector: paint_tiles(frame, VectorTheme(frame)); break;
    case Theme::Alto: paint_tiles(frame, AltoTheme(frame)); break;
    case Theme::Stone: paint_tiles(frame, StoneTheme(frame)); break;
    }
}

void draw_sprite(const FrameSetup& frame, const Sprite& sprite) {
    if (const auto* streak = std::get_if<Streak>(&sprite.figure)) {
        overlay(frame, sprite, StreakShader(*streak));
    } else if (const auto* shadow = std::get_if<Shadow>(&sprite.figure)) {
        overlay(frame, sprite, ShadowShader(*shadow, frame.lens));
    } else if (const auto* decal = std::get_if<Decal>(&sprite.figure)) {
        overlay(frame, sprite, DecalShader(*decal, frame.lens));
    } else if (const auto* facet = std::get_if<Facet>(&sprite.figure)) {
        overlay(frame, sprite, FacetShader(*facet));
    } else {
        draw_solid(frame, sprite, std::get<Solid>(sprite.figure));
    }
}

Kernels these_kernels() {
    return {lanes == 1 ? "plain" : hwy::TargetName(HWY_TARGET), draw_maze, draw_sprite, stretch};
}

} // namespace mazewars::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazewars::render {

std::vector<Kernels> supported_kernels() {
    using Getter = Kernels (*)();
    const Getter plain = HWY_CHOOSE_FALLBACK(these_kernels);
    std::vector<Kernels> supported{plain()};
#if HWY_ARCH_ARM_A64 || HWY_ARCH_WASM
    supported.push_back(HWY_STATIC_DISPATCH(these_kernels)());
#else
    // A getter is null if its target was not compiled.
    const std::array<std::pair<std::int64_t, Getter>, 3> targets{{
        {HWY_SSE4, HWY_CHOOSE_SSE4(these_kernels)},
        {HWY_AVX2, HWY_CHOOSE_AVX2(these_kernels)},
        {HWY_AVX3, HWY_CHOOSE_AVX3(these_kernels)},
    }};
    const std::int64_t available = hwy::SupportedTargets();
    for (const auto& [target, getter] : targets) {
        if (getter != nullptr && (available & target) != 0) {
            supported.push_back(getter());
        }
    }
#endif
    return supported;
}

} // namespace mazewars::render
#endif
