#pragma once

#include "mazewars/maze/maze.hpp"
#include "mazewars/ui/geometry.hpp"

namespace mazewars::hud {

/// Which part of a maze, seen from above, is on the screen, and how large. It shows the whole maze,
/// whatever the window and the maze become, until it is zoomed or panned.
class MapView {
public:
    static constexpr float zoom_per_notch = 1.25F;

    /// At each update, before anything else. `scale` is the pixels in a unit.
    void place(ui::Rect rect, float scale, const Maze& maze);

    void fit() { fitted_ = true; }
    /// What is at `fixed` stays there.
    void zoom(float factor, ui::Vec fixed);
    void pan(ui::Vec by);
    /// Pans no more than it takes to show the cell.
    void reveal(Cell cell);
    /// Centres on the cell, near enough to work on it.
    void close_in_on(Cell cell);
    /// Centres on `point`, in cells, as nearly as it can without leaving a side of `rect` empty.
    void look_at(ui::Vec point);

    [[nodiscard]] ui::Rect rect() const { return rect_; }
    /// In units. From a few pixels up it is a whole number of them, so that the grid is even.
    [[nodiscard]] float cell_size() const;
    /// Of the maze's top left corner; always on a pixel.
    [[nodiscard]] ui::Vec origin() const;
    [[nodiscard]] Cell cell_under(ui::Vec point) const;
    /// Of a block of cells, from its top left one.
    [[nodiscard]] ui::Rect rect_of(Cell corner, int width = 1, int height = 1) const;
    /// It may reach outside `rect`.
    [[nodiscard]] ui::Rect whole_maze() const;

private:
    [[nodiscard]] float fitting_zoom() const;

    ui::Rect rect_;
    float scale_ = 1;
    ui::Vec maze_size_;
    bool fitted_ = true;
    /// `cell_size` before rounding, so that small steps of a touchpad add up.
    float zoom_ = 1;
    /// In cells: the point of the maze that is in the middle of `rect_`.
    ui::Vec centre_;
};

} // namespace mazewars::hud
