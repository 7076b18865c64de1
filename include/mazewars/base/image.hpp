#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

namespace mazewars {

/// 0xAARRGGBB, not premultiplied.
using Pixel = std::uint32_t;

struct Colour {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;

    /// An opaque colour from 0xRRGGBB.
    [[nodiscard]] static constexpr Colour rgb(std::uint32_t hex) {
        return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
                static_cast<std::uint8_t>(hex)};
    }
    [[nodiscard]] static constexpr Colour of(Pixel pixel) {
        return rgb(pixel).with_alpha(static_cast<std::uint8_t>(pixel >> 24));
    }

    [[nodiscard]] constexpr Colour with_alpha(std::uint8_t alpha) const { return {r, g, b, alpha}; }
    [[nodiscard]] constexpr Pixel pixel() const {
        return Pixel{a} << 24 | Pixel{r} << 16 | Pixel{g} << 8 | Pixel{b};
    }

    friend constexpr bool operator==(Colour, Colour) = default;
};

/// `from` at 0 and `to` at 1.
[[nodiscard]] constexpr Colour mix(Colour from, Colour to, float share) {
    const auto channel = [share](float a, float b) {
        return static_cast<std::uint8_t>(a + (b - a) * share);
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b),
            channel(from.a, to.a)};
}

/// Pixels that someone else owns, such as a window's. Rows are `stride` pixels apart.
struct Canvas {
    Pixel* pixels = nullptr;
    int width = 0;
    int height = 0;
    int stride = 0;

    [[nodiscard]] Pixel* row(int y) const { return pixels + std::ptrdiff_t{y} * stride; }
};

/// Memory that begins on a cache line, so that no wide store of pixels straddles two.
template <typename T>
struct LineAligned {
    using value_type = T;
    static constexpr std::align_val_t alignment{64};

    LineAligned() = default;
    template <typename Other>
    constexpr LineAligned(LineAligned<Other> /*other*/) {}

    [[nodiscard]] static T* allocate(std::size_t count) {
        return static_cast<T*>(::operator new(count * sizeof(T), alignment));
    }
    static void deallocate(T* memory, std::size_t /*count*/) {
        ::operator delete(memory, alignment);
    }

    friend constexpr bool operator==(LineAligned, LineAligned) = default;
};

struct Image {
    using Pixels = std::vector<Pixel, LineAligned<Pixel>>;

    int width = 0;
    int height = 0;
    Pixels pixels;

    [[nodiscard]] static Image filled(int width, int height, Colour colour = {}) {
        return {width, height, Pixels(static_cast<std::size_t>(width) * height, colour.pixel())};
    }

    [[nodiscard]] Pixel& at(int x, int y) { return pixels[y * width + x]; }
    [[nodiscard]] Pixel at(int x, int y) const { return pixels[y * width + x]; }
    [[nodiscard]] Canvas canvas() { return {pixels.data(), width, height, width}; }

    friend bool operator==(const Image&, const Image&) = default;
};

} // namespace mazewars
