#pragma once

#include "mazewars/maze/maze.hpp"
#include "mazewars/render/theme.hpp"
#include "mazewars/ui/draw_list.hpp"

#include <glm/vec2.hpp>

#include <memory>
#include <optional>
#include <tuple>

namespace mazewars::hud {

/// Where a maze lies in the window.
struct Projection {
    ui::Rect rect;
    /// The side of one cell, in units.
    float cell = 1;

    [[nodiscard]] ui::Vec operator()(glm::vec2 point) const {
        return {rect.x + point.x * cell, rect.y + point.y * cell};
    }
};

/// The largest that a maze can be in the middle of `room`, on whole pixels. Cells of two pixels or
/// more are all the same whole number of them, so that walls keep one thickness.
[[nodiscard]] Projection fit_maze(const Maze& maze, ui::Rect room, float scale);

/// A rectangle of a chart's pixels.
struct Crop {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    friend bool operator==(Crop, Crop) = default;
};

/// One maze from above. Only what the list's clip leaves in view is painted.
class Chart {
public:
    /// `maze` must last until the list is painted. `fog` has a pixel for each cell, which is laid
    /// over it.
    void draw(ui::DrawList& list, const Projection& where, const Maze& maze, render::Theme theme,
              std::shared_ptr<const Image> fog = {}) const;

private:
    /// Kept of a chart whose cells are too small to outline, which is slower to paint.
    mutable std::shared_ptr<const Image> image_;
    /// The theme, the whole chart's width and height, and the part that `image_` holds.
    mutable std::tuple<render::Theme, int, int, Crop> painted_;
};

/// A maze at any size, with its walls outlined where there are pixels enough.
[[nodiscard]] Image chart_image(const Maze& maze, render::Theme theme, int width, int height,
                                std::optional<Crop> part = std::nullopt);

} // namespace mazewars::hud
