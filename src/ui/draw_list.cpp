#include "mazewars/ui/draw_list.hpp"

#include <cmath>

namespace mazewars::ui {
namespace {

/// How far a line's type is made smaller to fit, before the line is cut instead.
constexpr float least_shrunk_size = 13;
constexpr float least_shrunk_share = 0.75F;

constexpr float icon_grid = 24;

/// Takes the numbers off the front of an icon's strokes, up to the next letter.
std::vector<float> take_numbers(std::string_view& strokes) {
    std::vector<float> numbers;
    bool in_number = false;
    float place = 1;
    for (; !strokes.empty() && strokes.front() <= '9'; strokes.remove_prefix(1)) {
        const char mark = strokes.front();
        if (mark != '.' && mark < '0') {
            in_number = false;
            continue;
        }
        if (!in_number) {
            numbers.push_back(0);
            in_number = true;
            place = 1;
        }
        const auto digit = static_cast<float>(mark - '0');
        if (mark == '.') {
            place = 0.1F;
        } else if (place == 1) {
            numbers.back() = numbers.back() * 10 + digit;
        } else {
            numbers.back() += digit * place;
            place /= 10;
        }
    }
    return numbers;
}

float anchor_share(Align align) {
    return static_cast<float>(align) / 2;
}

} // namespace

void DrawList::start(Vec size, float scale) {
    scale_ = scale;
    clips_.assign(1, {0, 0, size.x, size.y});
    items_.clear();
}

void DrawList::add(Shape shape) {
    if (!clip().empty()) {
        items_.push_back({std::move(shape), clip()});
    }
}

void DrawList::fill(Rect rect, Colour colour, float radius) {
    add(shapes::Box{rect, radius, 0, colour});
}

void DrawList::outline(Rect rect, Colour colour, float radius, float width) {
    add(shapes::Box{rect, radius, width, colour});
}

void DrawList::glow(Rect rect, Colour colour, float radius, float reach) {
    add(shapes::Glow{rect, radius, reach, colour});
}

void DrawList::fade(Rect rect, Colour left, Colour right) {
    add(shapes::Fade{rect, left, right});
}

void DrawList::disc(Vec centre, float radius, Colour colour) {
    add(shapes::Circle{centre, radius, 0, colour});
}

void DrawList::ring(Vec centre, float radius, Colour colour, float width) {
    add(shapes::Circle{centre, radius, width, colour});
}

void DrawList::arc(Vec centre, float radius, float from, float to, Colour colour, float width) {
    // A chord strays a tenth of a pixel from the circle at this many to the radian.
    const float chords = std::abs(to - from) * std::sqrt(std::abs(radius) * scale_ * 1.25F);
    const int count = std::clamp(static_cast<int>(chords) + 1, 2, 256);
    std::vector<Vec> points;
    for (int i = 0; i <= count; ++i) {
        const float angle = std::lerp(from, to, static_cast<float>(i) / static_cast<float>(count));
        points.push_back(centre + Vec{std::cos(angle), std::sin(angle)} * radius);
    }
    polyline(std::move(points), colour, width);
}

void DrawList::line(Vec from, Vec to, Colour colour, float width) {
    polyline({from, to}, colour, width);
}

void DrawList::polyline(std::vector<Vec> points, Colour colour, float width) {
    add(shapes::Stroke{std::move(points), width, colour});
}

void DrawList::polygon(std::vector<Vec> points, Colour colour) {
    add(shapes::Polygon{std::move(points), colour});
}

void DrawList::icon(Rect rect, Icon icon, Colour colour) {
    const Rect square = rect.fitted(1, 1);
    const float unit = square.w / icon_grid;
    const float width = std::clamp(1.8F * unit, 1.2F, 3.F);
    std::string_view strokes = icon.strokes;
    while (!strokes.empty()) {
        const char verb = strokes.front();
        strokes.remove_prefix(1);
        const std::vector<float> numbers = take_numbers(strokes);
        std::vector<Vec> points;
        for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
            points.push_back(square.corner() + Vec{numbers[i], numbers[i + 1]} * unit);
        }
        if (points.empty()) {
            continue;
        }
        if (verb != 'M') {
            add(shapes::Circle{points[0], numbers.back() * unit, verb == 'O' ? width : 0, colour});
        } else if (strokes.starts_with('F')) {
            polygon(std::move(points), colour);
        } else {
            if (strokes.starts_with('Z')) {
                points.push_back(points.front());
            }
            polyline(std::move(points), colour, width);
        }
    }
}

float DrawList::text(Rect rect, std::string_view text, const TextStyle& style) {
    const Vec anchor{rect.x + rect.w * anchor_share(style.align), rect.centre().y};
    const std::string cut = elided(*fonts_, text, style.font, rect.w);
    if (cut != text) {
        const float least = std::max(least_shrunk_size, style.font.size * least_shrunk_share);
        for (TextStyle smaller = style; --smaller.font.size >= least;) {
            if (fonts_->width(text, smaller.font) <= rect.w) {
                return text_at(anchor, text, smaller);
            }
        }
    }
    return text_at(anchor, cut, style);
}

float DrawList::text_at(Vec anchor, std::string_view text, const TextStyle& style) {
    if (text.empty()) {
        return 0;
    }
    const float width = fonts_->width(text, style.font);
    const Vec start{anchor.x - width * anchor_share(style.align), anchor.y};
    if (style.shadow) {
        const float offset = std::max(1.F, std::round(style.font.size * scale_ / 18)) / scale_;
        add(shapes::Text{start + Vec{offset, offset}, std::string(text), style.font,
                         colours::night.with_alpha(style.colour.a), true});
    }
    add(shapes::Text{start, std::string(text), style.font, style.colour});
    return width;
}

float DrawList::paragraph(Rect rect, std::string_view text, const TextStyle& style) {
    const float pitch = style.font.line_height();
    float height = 0;
    for (const std::string_view line : wrapped(*fonts_, text, style.font, rect.w)) {
        text_at({rect.x + rect.w * anchor_share(style.align), rect.y + height + pitch / 2}, line,
                style);
        height += pitch;
    }
    return height;
}

void DrawList::image(Rect rect, std::shared_ptr<const Image> image, std::uint8_t opacity) {
    if (image && !image->pixels.empty()) {
        add(shapes::Picture{rect, std::move(image), opacity});
    }
}

void DrawList::pixels(Rect rect, std::function<void(Canvas)> paint) {
    add(shapes::Pixels{rect, std::move(paint)});
}

void DrawList::push_clip(Rect rect) {
    clips_.push_back(overlap(clip(), rect));
}

void DrawList::pop_clip() {
    if (clips_.size() > 1) {
        clips_.pop_back();
    }
}

void DrawList::append(const DrawList& other) {
    for (const Item& item : other.items_) {
        items_.push_back({item.shape, overlap(item.clip, clip())});
    }
}

} // namespace mazewars::ui
