// Paints a draw list in software. Each shape visits only the pixels that it can touch, and works
// out coverage only along its edges: what lies between them is blended in runs.
#include "mazewars/ui/draw_list.hpp"
#include "ui/blend.hpp"

#include <climits>
#include <cmath>

namespace mazewars::ui {
namespace {

/// Half the height of capitals, in ems.
constexpr float half_capital = 0.33F;

/// Rounds down. Coordinates that are far off or not numbers become merely large.
int whole(float value) {
    constexpr float far = 1e6;
    const float bounded = value > -far ? std::min(value, far) : -far;
    const int cut = static_cast<int>(bounded);
    return cut - static_cast<int>(static_cast<float>(cut) > bounded);
}

float middle(int pixel) {
    return static_cast<float>(pixel) + 0.5F;
}

float share(float value) {
    return std::clamp(value, 0.F, 1.F);
}

float length(float x, float y) {
    return std::sqrt(x * x + y * y);
}

/// Whole pixels; `right` and `bottom` are just outside.
struct PixelArea {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    [[nodiscard]] int width() const { return right - left; }
    [[nodiscard]] int height() const { return bottom - top; }
    [[nodiscard]] bool empty() const { return width() <= 0 || height() <= 0; }
    [[nodiscard]] PixelArea within(PixelArea other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
    friend bool operator==(PixelArea, PixelArea) = default;
};

/// Coverage gathered for one shape, so that its overlapping parts are blended only once.
class Stencil {
public:
    void start(PixelArea area) {
        area_ = area;
        const auto size = static_cast<std::size_t>(area.width()) * area.height();
        coverage_.resize(std::max(coverage_.size(), size));
        touched_.assign(area.height(), {INT_MAX, INT_MIN});
    }

    /// The coverage from `left` on, of which the caller may change up to `right`.
    std::uint8_t* run(int y, int left, int right) {
        auto& [from, to] = touched_[y - area_.top];
        from = std::min(from, left);
        to = std::max(to, right);
        return &coverage_[(y - area_.top) * area_.width() + left - area_.left];
    }

    /// Leaves the stencil clean.
    void press(Canvas canvas, Colour colour) {
        for (int y = area_.top; y < area_.bottom; ++y) {
            if (const auto [from, to] = touched_[y - area_.top]; from < to) {
                std::uint8_t* coverage = run(y, from, to);
                blend_covered(canvas.row(y) + from, coverage, to - from, colour);
                std::fill_n(coverage, to - from, 0);
            }
        }
    }

private:
    PixelArea area_;
    std::vector<std::uint8_t> coverage_;
    std::vector<std::pair<int, int>> touched_;
};

class Painter {
public:
    Painter(const DrawList& list, Canvas canvas, Stencil& stencil)
        : fonts_(&list.fonts()), scale_(list.scale()), canvas_(canvas), stencil_(&stencil) {}

    void paint(const DrawList::Item& item) {
        clip_ = snapped(item.clip).within({0, 0, canvas_.width, canvas_.height});
        if (!clip_.empty()) {
            std::visit([this](const auto& shape) { this->draw(shape); }, item.shape);
        }
    }

private:
    [[nodiscard]] int pixels(float units) const { return whole(units * scale_ + 0.5F); }

    [[nodiscard]] PixelArea snapped(Rect rect) const {
        PixelArea area{pixels(rect.x), pixels(rect.y), pixels(rect.right()), pixels(rect.bottom())};
        // A hairline keeps one thickness wherever it falls, and never vanishes.
        if (rect.w > 0 && rect.w <= 2) {
            area.right = area.left + std::max(1, pixels(rect.w));
        }
        if (rect.h > 0 && rect.h <= 2) {
            area.bottom = area.top + std::max(1, pixels(rect.h));
        }
        return area;
    }

    [[nodiscard]] PixelArea bounds(const std::vector<Vec>& points, float margin) const {
        PixelArea area{INT_MAX, INT_MAX, 0, 0};
        for (const Vec point : points) {
            area = {std::min(area.left, whole(point.x * scale_ - margin)),
                    std::min(area.top, whole(point.y * scale_ - margin)),
                    std::max(area.right, whole(point.x * scale_ + margin) + 1),
                    std::max(area.bottom, whole(point.y * scale_ + margin) + 1)};
        }
        return area.within(clip_);
    }

    void run(int y, int left, int right, Colour colour, float coverage) const {
        left = std::max(left, clip_.left);
        right = std::min(right, clip_.right);
        if (left < right) {
            const auto alpha = static_cast<std::uint32_t>(coverage * static_cast<float>(colour.a));
            blend_run(canvas_.row(y) + left, right - left, colour.pixel(), weight_of(alpha));
        }
    }

    /// Shades a rounded box by `coverage(distance outside its edge)`, which must be 0 from `reach`
    /// on, and constant from `depth` inside the edge inward.
    template <typename Coverage>
    void shade_box(PixelArea box, float rounding, int reach, int depth, Colour colour,
                   Coverage coverage) const {
        const int radius = std::min({pixels(rounding), box.width() / 2, box.height() / 2});
        const int rim = std::max(radius, depth);
        const PixelArea area{box.left - reach, box.top - reach, box.right + reach,
                             box.bottom + reach};
        const int side = std::min(rim + reach, area.width() / 2);
        const PixelArea shown = area.within(clip_);
        if (box.empty() || shown.empty()) {
            return;
        }
        const auto round = static_cast<float>(radius);
        // The two sides mirror each other, and stay the same from one straight row to the next.
        std::vector<std::uint8_t> left(side);
        std::vector<std::uint8_t> right(side);
        float between = 0;
        int last_inward = INT_MIN;
        for (int y = shown.top; y < shown.bottom; ++y) {
            const int inward = std::min({y - box.top, box.bottom - 1 - y, rim});
            if (inward != last_inward) {
                last_inward = inward;
                const float dy = round - middle(inward);
                for (int x = 0; x < side; ++x) {
                    const float dx = round - middle(x - reach);
                    const float out = dx > 0 && dy > 0 ? length(dx, dy) : std::max(dx, dy);
                    left[x] = static_cast<std::uint8_t>(255 * coverage(out - round));
                }
                std::reverse_copy(left.begin(), left.end(), right.begin());
                between = coverage(dy - round);
            }
            covered(y, area.left, left.data(), side, colour);
            run(y, area.left + side, area.right - side, colour, between);
            covered(y, area.right - side, right.data(), side, colour);
        }
    }

    void covered(int y, int left, const std::uint8_t* coverage, int count, Colour colour) const {
        const int from = std::max(left, clip_.left);
        const int to = std::min(left + count, clip_.right);
        if (from < to) {
            blend_covered(canvas_.row(y) + from, coverage + (from - left), to - from, colour);
        }
    }

    void draw(const shapes::Box& box) const {
        const int stroke = box.stroke > 0 ? std::max(1, pixels(box.stroke)) : 0;
        shade_box(snapped(box.rect), box.radius, 0, stroke, box.colour, [stroke](float out) {
            const float hole = stroke > 0 ? share(0.5F - out - static_cast<float>(stroke)) : 0;
            return share(0.5F - out) - hole;
        });
    }

    void draw(const shapes::Glow& glow) const {
        const int reach = std::max(1, pixels(glow.reach));
        shade_box(snapped(glow.rect), glow.radius, reach, 0, glow.colour, [reach](float out) {
            const float near = share(1 - out / static_cast<float>(reach));
            return near * near * near * share(out + 0.5F);
        });
    }

    void draw(const shapes::Fade& fade) const {
        const PixelArea area = snapped(fade.rect);
        const PixelArea shown = area.within(clip_);
        if (shown.empty()) {
            return;
        }
        std::vector<Pixel> row(shown.width());
        for (int x = shown.left; x < shown.right; ++x) {
            const float along = middle(x - area.left) / static_cast<float>(area.width());
            row[x - shown.left] = mix(fade.left, fade.right, along).pixel();
        }
        for (int y = shown.top; y < shown.bottom; ++y) {
            blend_pixels(canvas_.row(y) + shown.left, row.data(), shown.width(), 255);
        }
    }

    void draw(const shapes::Circle& circle) const {
        const Vec centre = circle.centre * scale_;
        const float half_stroke = circle.stroke * scale_ / 2;
        const float outer = circle.radius * scale_ + half_stroke;
        const float inner = circle.stroke > 0 ? outer - 2 * half_stroke : -1;
        const float plain = std::max(0.F, (circle.stroke > 0 ? inner : outer) - 0.5F);
        const PixelArea shown = bounds({circle.centre}, outer + 0.5F);
        for (int y = shown.top; y < shown.bottom; ++y) {
            const float dy = middle(y) - centre.y;
            const auto half_chord = [dy](float r) {
                return std::sqrt(std::max(0.F, r * r - dy * dy));
            };
            const auto edge = [&](int from, int to) {
                for (int x = std::max(from, shown.left); x < std::min(to, shown.right); ++x) {
                    const float out = length(middle(x) - centre.x, dy);
                    run(y, x, x + 1, circle.colour,
                        share(outer + 0.5F - out) - share(inner + 0.5F - out));
                }
            };
            const int from = whole(centre.x - half_chord(plain)) + 1;
            const int to = std::max(from, whole(centre.x + half_chord(plain)));
            edge(whole(centre.x - half_chord(outer + 0.5F)), from);
            run(y, from, to, circle.colour, circle.stroke > 0 ? 0 : 1);
            edge(to, whole(centre.x + half_chord(outer + 0.5F)) + 1);
        }
    }

    void trace(Vec from, Vec to, float reach, PixelArea area) const {
        const Vec along = to - from;
        const float inverse = 1 / std::max(1e-6F, along.x * along.x + along.y * along.y);
        const int top = std::max(area.top, whole(std::min(from.y, to.y) - reach));
        const int bottom = std::min(area.bottom, whole(std::max(from.y, to.y) + reach) + 1);
        const bool level = std::abs(along.y) < 1e-3F;
        for (int y = top; y < bottom; ++y) {
            // Only the part of the segment that is within reach of this row matters to it.
            const float dy = middle(y) - from.y;
            const float a = along.x * (level ? 0 : share((dy - reach) / along.y));
            const float b = along.x * (level ? 1 : share((dy + reach) / along.y));
            const int left = std::max(area.left, whole(from.x + std::min(a, b) - reach));
            const int right = std::min(area.right, whole(from.x + std::max(a, b) + reach) + 1);
            std::uint8_t* coverage = left < right ? stencil_->run(y, left, right) : nullptr;
            for (int x = left; x < right; ++x, ++coverage) {
                const float dx = middle(x) - from.x;
                const float t = share((dx * along.x + dy * along.y) * inverse);
                const float inside = share(reach - length(dx - along.x * t, dy - along.y * t));
                *coverage = std::max(*coverage, static_cast<std::uint8_t>(255 * inside));
            }
        }
    }

    void draw(const shapes::Stroke& stroke) const {
        const float reach = stroke.width * scale_ / 2 + 0.5F;
        const PixelArea area = bounds(stroke.points, reach);
        if (area.empty()) {
            return;
        }
        stencil_->start(area);
        for (std::size_t i = 1; i < stroke.points.size(); ++i) {
            trace(stroke.points[i - 1] * scale_, stroke.points[i] * scale_, reach, area);
        }
        stencil_->press(canvas_, stroke.colour);
    }

    /// Coverage is exact across a row, and sampled on five lines down it.
    void draw(const shapes::Polygon& polygon) const {
        constexpr int samples = 5;
        constexpr float full = 255.F / samples;
        const PixelArea area = bounds(polygon.points, 0);
        if (area.empty()) {
            return;
        }
        stencil_->start(area);
        std::vector<float> crossings;
        for (int line = area.top * samples; line < area.bottom * samples; ++line) {
            const float y = middle(line) / samples / scale_;
            crossings.clear();
            Vec from = polygon.points.back();
            for (const Vec to : polygon.points) {
                const float x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
                if ((from.y <= y) != (to.y <= y) && std::isfinite(x)) {
                    crossings.push_back(std::clamp(x * scale_, static_cast<float>(area.left),
                                                   static_cast<float>(area.right)));
                }
                from = to;
            }
            std::sort(crossings.begin(), crossings.end());
            for (std::size_t i = 1; i < crossings.size(); i += 2) {
                const int left = whole(crossings[i - 1]);
                const int right = std::min(area.right, whole(crossings[i]) + 1);
                std::uint8_t* coverage =
                    left < right ? stencil_->run(line / samples, left, right) : nullptr;
                for (int x = left; x < right; ++x, ++coverage) {
                    const float inside = std::min(crossings[i], static_cast<float>(x + 1)) -
                                         std::max(crossings[i - 1], static_cast<float>(x));
                    *coverage += static_cast<std::uint8_t>(full * inside);
                }
            }
        }
        stencil_->press(canvas_, polygon.colour);
    }

    void draw(const shapes::Text& text) const {
        const int baseline = pixels(text.start.y + text.font.size * half_capital);
        const int em = pixels(text.font.size);
        if (baseline + em < clip_.top || baseline - 2 * em > clip_.bottom) {
            return;
        }
        const Lettering& lettering = fonts_->lettering(text.text, text.font);
        const int top = baseline - lettering.baseline;
        const int left = pixels(text.start.x);
        for (int y = std::max(top, clip_.top); y < std::min(top + lettering.height, clip_.bottom);
             ++y) {
            covered(y, left, lettering.coverage.data() + (y - top) * lettering.width,
                    lettering.width, text.colour);
            const int from = std::max(left, clip_.left);
            const int to = std::min(left + lettering.width, clip_.right);
            if (!lettering.colours.empty() && !text.shadow && from < to) {
                blend_pixels(canvas_.row(y) + from,
                             &lettering.colours[(y - top) * lettering.width + from - left],
                             to - from, text.colour.a);
            }
        }
    }

    void draw(const shapes::Picture& picture) const {
        const PixelArea area = snapped(picture.rect);
        const PixelArea shown = area.within(clip_);
        if (shown.empty()) {
            return;
        }
        const Image& image = *picture.image;
        const auto nearest = [](int place, int drawn, int stored) {
            return static_cast<int>((2 * std::int64_t{place} + 1) * stored / (2 * drawn));
        };
        std::vector<int> columns(shown.width());
        for (int x = shown.left; x < shown.right; ++x) {
            columns[x - shown.left] = nearest(x - area.left, area.width(), image.width);
        }
        std::vector<Pixel> stretched(columns.size());
        int stretched_row = -1;
        for (int y = shown.top; y < shown.bottom; ++y) {
            if (const int row = nearest(y - area.top, area.height(), image.height);
                row != stretched_row) {
                stretched_row = row;
                std::transform(columns.begin(), columns.end(), stretched.begin(),
                               [&](int column) { return image.at(column, row); });
            }
            blend_pixels(canvas_.row(y) + shown.left, stretched.data(), shown.width(),
                         picture.opacity);
        }
    }

    void draw(const shapes::Pixels& own) const {
        const PixelArea area = snapped(own.rect);
        const PixelArea shown = area.within(clip_);
        if (shown.empty()) {
            return;
        }
        if (shown == area) {
            own.paint(
                {canvas_.row(area.top) + area.left, area.width(), area.height(), canvas_.stride});
            return;
        }
        Image uncut = Image::filled(area.width(), area.height());
        const auto copy_of = [&](int y) { return &uncut.at(shown.left - area.left, y - area.top); };
        for (int y = shown.top; y < shown.bottom; ++y) {
            std::copy_n(canvas_.row(y) + shown.left, shown.width(), copy_of(y));
        }
        own.paint(uncut.canvas());
        for (int y = shown.top; y < shown.bottom; ++y) {
            std::copy_n(copy_of(y), shown.width(), canvas_.row(y) + shown.left);
        }
    }

    const Fonts* fonts_;
    float scale_;
    Canvas canvas_;
    Stencil* stencil_;
    PixelArea clip_;
};

} // namespace

void paint(const DrawList& list, Canvas canvas) {
    // Kept between frames only to spare allocating and clearing it.
    thread_local Stencil stencil;
    Painter painter(list, canvas, stencil);
    for (const DrawList::Item& item : list.items()) {
        painter.paint(item);
    }
}

} // namespace mazewars::ui
