// A picture as a list of shapes in units, to be painted in order at any scale.
#pragma once

#include "mazewars/base/image.hpp"
#include "mazewars/ui/fonts.hpp"
#include "mazewars/ui/geometry.hpp"
#include "mazewars/ui/icons.hpp"
#include "mazewars/ui/style.hpp"

#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace mazewars::ui {

enum class Align : std::uint8_t { Left, Centre, Right };

struct TextStyle {
    Font font = type::body;
    Colour colour = colours::text;
    Align align = Align::Left;
    /// A dark copy behind, for text that lies straight on the scene.
    bool shadow = false;
};

namespace shapes {
/// Filled if `stroke` is 0; else an outline that lies inside `rect`. Edges snap to pixels.
struct Box {
    Rect rect;
    float radius = 0;
    float stroke = 0;
    Colour colour;
};
/// Light that falls off over `reach` outside the box.
struct Glow {
    Rect rect;
    float radius = 0;
    float reach = 0;
    Colour colour;
};
struct Fade {
    Rect rect;
    Colour left;
    Colour right;
};
/// A filled disc if `stroke` is 0, else a ring. Not snapped, so it moves smoothly.
struct Circle {
    Vec centre;
    float radius = 0;
    float stroke = 0;
    Colour colour;
};
struct Stroke {
    std::vector<Vec> points;
    float width = 1;
    Colour colour;
};
struct Polygon {
    std::vector<Vec> points;
    Colour colour;
};
/// `start` is the left end of the line, half way up its capitals.
struct Text {
    Vec start;
    std::string text;
    Font font;
    Colour colour;
    /// A shadow leaves out the emoji, which have colours of their own.
    bool shadow = false;
};
struct Picture {
    Rect rect;
    std::shared_ptr<const Image> image;
    std::uint8_t opacity = 255;
};
struct Pixels {
    Rect rect;
    std::function<void(Canvas)> paint;
};
} // namespace shapes

using Shape = std::variant<shapes::Box, shapes::Glow, shapes::Fade, shapes::Circle, shapes::Stroke,
                           shapes::Polygon, shapes::Text, shapes::Picture, shapes::Pixels>;

/// Every colour may be translucent. Large translucent areas are what costs time.
class DrawList {
public:
    struct Item {
        Shape shape;
        Rect clip;
    };

    explicit DrawList(const Fonts& fonts) : fonts_(&fonts) {}

    /// Empties the list, for a window of `size` units with `scale` pixels in each.
    void start(Vec size, float scale);

    [[nodiscard]] const Fonts& fonts() const { return *fonts_; }
    [[nodiscard]] Rect window() const { return clips_.front(); }
    [[nodiscard]] float scale() const { return scale_; }
    [[nodiscard]] const std::vector<Item>& items() const { return items_; }

    void fill(Rect rect, Colour colour, float radius = 0);
    void outline(Rect rect, Colour colour, float radius = 0, float width = 1);
    void glow(Rect rect, Colour colour, float radius = 0, float reach = 10);
    void fade(Rect rect, Colour left, Colour right);
    void disc(Vec centre, float radius, Colour colour);
    void ring(Vec centre, float radius, Colour colour, float width = 1);
    /// Clockwise from `from` to `to`, in radians from the right.
    void arc(Vec centre, float radius, float from, float to, Colour colour, float width = 1);
    void line(Vec from, Vec to, Colour colour, float width = 1);
    void polyline(std::vector<Vec> points, Colour colour, float width = 1);
    void polygon(std::vector<Vec> points, Colour colour);
    /// In the largest square that fits `rect`.
    void icon(Rect rect, Icon icon, Colour colour);

    /// One line, centred in the height of `rect`. It is set a little smaller if that makes it fit
    /// the width, and is otherwise elided. Gives the width drawn.
    float text(Rect rect, std::string_view text, const TextStyle& style = {});
    /// One line of any length, with its left end, centre or right end at `anchor`.
    float text_at(Vec anchor, std::string_view text, const TextStyle& style = {});
    /// Wrapped to the width of `rect`, from its top. Gives the height drawn.
    float paragraph(Rect rect, std::string_view text, const TextStyle& style = {});

    /// Stretched to `rect` without smoothing, and blended by its alpha.
    void image(Rect rect, std::shared_ptr<const Image> image, std::uint8_t opacity = 255);
    /// `paint` is handed the window's own pixels under `rect`, such as for a 3D view. It is called
    /// before the next update, so it may refer to the screen that drew it.
    void pixels(Rect rect, std::function<void(Canvas)> paint);

    /// Until the matching pop, nothing is drawn outside `rect`.
    void push_clip(Rect rect);
    void pop_clip();
    [[nodiscard]] Rect clip() const { return clips_.back(); }

    void append(const DrawList& other);

private:
    void add(Shape shape);

    const Fonts* fonts_;
    float scale_ = 1;
    std::vector<Rect> clips_{Rect{0, 0, smallest_window.x, smallest_window.y}};
    std::vector<Item> items_;
};

/// Paints the list over what `canvas` holds, anti-aliased.
void paint(const DrawList& list, Canvas canvas);

} // namespace mazewars::ui
