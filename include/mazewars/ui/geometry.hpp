// Positions in units, which grow and shrink with the window, and ways to divide them up.
#pragma once

#include <algorithm>

namespace mazewars::ui {

struct Vec {
    float x = 0;
    float y = 0;

    friend constexpr bool operator==(Vec, Vec) = default;
    friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec operator*(Vec a, float factor) { return {a.x * factor, a.y * factor}; }
};

struct Rect {
    float x = 0;
    float y = 0;
    float w = 0;
    float h = 0;

    [[nodiscard]] static constexpr Rect around(Vec centre, float width, float height) {
        return {centre.x - width / 2, centre.y - height / 2, width, height};
    }

    [[nodiscard]] constexpr float right() const { return x + w; }
    [[nodiscard]] constexpr float bottom() const { return y + h; }
    [[nodiscard]] constexpr Vec corner() const { return {x, y}; }
    [[nodiscard]] constexpr Vec centre() const { return {x + w / 2, y + h / 2}; }
    [[nodiscard]] constexpr bool empty() const { return w <= 0 || h <= 0; }
    [[nodiscard]] constexpr bool contains(Vec point) const {
        return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
    }

    [[nodiscard]] constexpr Rect moved(Vec by) const { return {x + by.x, y + by.y, w, h}; }
    [[nodiscard]] constexpr Rect inset(float across, float down) const {
        return {x + across, y + down, std::max(0.F, w - 2 * across), std::max(0.F, h - 2 * down)};
    }
    [[nodiscard]] constexpr Rect inset(float all) const { return inset(all, all); }
    /// At most this large, about the same centre.
    [[nodiscard]] constexpr Rect centred(float width, float height) const {
        return around(centre(), std::min(w, width), std::min(h, height));
    }
    /// The largest rectangle of these proportions about the same centre.
    [[nodiscard]] constexpr Rect fitted(float width, float height) const {
        const float factor = std::min(w / width, h / height);
        return around(centre(), width * factor, height * factor);
    }

    /// Each takes a strip off one side and returns it. A further `gap` is thrown away.
    constexpr Rect cut_top(float height, float gap = 0) {
        const Rect strip{x, y, w, std::min(h, height)};
        const float taken = std::min(h, height + gap);
        *this = {x, y + taken, w, h - taken};
        return strip;
    }
    constexpr Rect cut_left(float width, float gap = 0) {
        const Rect strip{x, y, std::min(w, width), h};
        const float taken = std::min(w, width + gap);
        *this = {x + taken, y, w - taken, h};
        return strip;
    }
    constexpr Rect cut_bottom(float height, float gap = 0) {
        const Rect strip{x, bottom() - std::min(h, height), w, std::min(h, height)};
        h -= std::min(h, height + gap);
        return strip;
    }
    constexpr Rect cut_right(float width, float gap = 0) {
        const Rect strip{right() - std::min(w, width), y, std::min(w, width), h};
        w -= std::min(w, width + gap);
        return strip;
    }

    /// One of `count` equal parts.
    [[nodiscard]] constexpr Rect column(int index, int count, float gap = 0) const {
        const float pitch = (w + gap) / static_cast<float>(count);
        return {x + pitch * static_cast<float>(index), y, pitch - gap, h};
    }
    [[nodiscard]] constexpr Rect row(int index, int count, float gap = 0) const {
        const float pitch = (h + gap) / static_cast<float>(count);
        return {x, y + pitch * static_cast<float>(index), w, pitch - gap};
    }

    friend constexpr bool operator==(Rect, Rect) = default;
};

[[nodiscard]] constexpr Rect overlap(Rect a, Rect b) {
    const float x = std::max(a.x, b.x);
    const float y = std::max(a.y, b.y);
    return {x, y, std::max(0.F, std::min(a.right(), b.right()) - x),
            std::max(0.F, std::min(a.bottom(), b.bottom()) - y)};
}

/// No window has fewer units than this, whatever its pixels and the player's UI scale.
inline constexpr Vec smallest_window{960, 600};

/// Pixels per unit. At a `preference` of 1, 800×600 has 960×720 units; 1080p and 4K have 1422×800.
[[nodiscard]] constexpr float pixels_per_unit(int width, int height, float preference = 1) {
    const auto w = static_cast<float>(std::max(width, 1));
    const auto h = static_cast<float>(std::max(height, 1));
    const float most = std::min(w / smallest_window.x, h / smallest_window.y);
    return std::min(most, std::min(most, std::max(1.F, h / 800)) * preference);
}

/// The preference past which a window of this many pixels has no room to grow: from 1 to 4/3.
[[nodiscard]] constexpr float largest_preference(int width, int height) {
    return pixels_per_unit(width, height, 2) / pixels_per_unit(width, height);
}

} // namespace mazewars::ui
