#pragma once

#include "mazewars/maze/maze.hpp"
#include "mazewars/render/theme.hpp"
#include "mazewars/ui/draw_list.hpp"

#include <memory>

namespace mazewars::screens {

/// A maze from above: dim walls with bright edges, over a clear floor. It is painted for the exact
/// pixels that it covers, and again only when they or the maze change.
class Thumbnail {
public:
    /// Cheap when nothing has changed.
    void show(const Maze& maze, render::Theme theme = render::Theme::Vector);

    /// As large as fits `room`. Gives the rectangle that the maze covers.
    ui::Rect draw(ui::DrawList& list, ui::Rect room, std::uint8_t opacity = 255) const;

private:
    Maze maze_;
    render::Theme theme_ = render::Theme::Vector;
    mutable std::shared_ptr<const Image> image_;
};

} // namespace mazewars::screens
