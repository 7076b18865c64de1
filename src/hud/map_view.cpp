#include "mazewars/hud/map_view.hpp"

#include <cmath>

namespace mazewars::hud {
namespace {

constexpr float largest_cell = 96;
constexpr float largest_fitted_cell = 44;
constexpr float workable_cell = 16;
constexpr float fitted_margin = 14;

ui::Vec as_vec(Cell cell) {
    return {static_cast<float>(cell.x), static_cast<float>(cell.y)};
}

} // namespace

float MapView::fitting_zoom() const {
    const ui::Rect room = rect_.inset(fitted_margin);
    return std::min({room.w / maze_size_.x, room.h / maze_size_.y, largest_fitted_cell});
}

void MapView::place(ui::Rect rect, float scale, const Maze& maze) {
    const ui::Vec size = as_vec({maze.width(), maze.height()});
    fitted_ = fitted_ || size != maze_size_;
    rect_ = rect;
    scale_ = scale;
    maze_size_ = size;
    if (fitted_) {
        zoom_ = fitting_zoom();
        centre_ = size * 0.5F;
    }
}

float MapView::cell_size() const {
    const float pixels = zoom_ * scale_;
    return (pixels >= 4 ? std::floor(pixels) : pixels) / scale_;
}

ui::Vec MapView::origin() const {
    const ui::Vec exact = rect_.centre() - centre_ * cell_size();
    return {std::round(exact.x * scale_) / scale_, std::round(exact.y * scale_) / scale_};
}

void MapView::zoom(float factor, ui::Vec fixed) {
    const float before = cell_size();
    zoom_ = std::clamp(zoom_ * factor, fitting_zoom() / 2, largest_cell);
    pan((fixed - rect_.centre()) * (1 - cell_size() / before));
}

void MapView::pan(ui::Vec by) {
    fitted_ = false;
    const ui::Vec moved = centre_ - by * (1 / cell_size());
    centre_ = {std::clamp(moved.x, 0.F, maze_size_.x), std::clamp(moved.y, 0.F, maze_size_.y)};
}

void MapView::reveal(Cell cell) {
    const ui::Rect place = rect_of(cell);
    const ui::Vec by{
        std::max(0.F, rect_.x - place.x) - std::max(0.F, place.right() - rect_.right()),
        std::max(0.F, rect_.y - place.y) - std::max(0.F, place.bottom() - rect_.bottom())};
    if (by != ui::Vec{}) {
        pan(by);
    }
}

void MapView::close_in_on(Cell cell) {
    if (zoom_ < workable_cell || !rect_.contains(rect_of(cell).centre())) {
        fitted_ = false;
        zoom_ = std::max(zoom_, workable_cell);
        centre_ = as_vec(cell) + ui::Vec{0.5F, 0.5F};
    }
}

void MapView::look_at(ui::Vec point) {
    const auto along = [this](float wanted, float cells, float room) {
        const float half = (room / 2 - fitted_margin) / cell_size();
        return cells <= 2 * half ? cells / 2 : std::clamp(wanted, half, cells - half);
    };
    centre_ = {along(point.x, maze_size_.x, rect_.w), along(point.y, maze_size_.y, rect_.h)};
}

Cell MapView::cell_under(ui::Vec point) const {
    const ui::Vec cells = (point - origin()) * (1 / cell_size());
    // A pointer that has left the window is reported as very far away.
    const auto whole = [](float along) {
        return static_cast<int>(
            std::floor(std::clamp<float>(along, -max_maze_side, 2 * max_maze_side)));
    };
    return {whole(cells.x), whole(cells.y)};
}

ui::Rect MapView::rect_of(Cell corner, int width, int height) const {
    const ui::Vec place = origin() + as_vec(corner) * cell_size();
    const ui::Vec size = as_vec({width, height}) * cell_size();
    return {place.x, place.y, size.x, size.y};
}

ui::Rect MapView::whole_maze() const {
    return rect_of({}, static_cast<int>(maze_size_.x), static_cast<int>(maze_size_.y));
}

} // namespace mazewars::hud
