#include "screens/editor/preview.hpp"

#include <cmath>

namespace mazewars::screens::editing {
namespace {

constexpr float quarter_turn_radians = std::numbers::pi_v<float> / 2;
/// How much of the way is left after a second of easing is e to the minus this.
constexpr float easing_rate = 14;

int floor_ahead(const Maze& maze, Cell cell, int side) {
    int count = 0;
    for (cell = cell + sides[side]; maze.is_floor(cell); cell = cell + sides[side]) {
        ++count;
    }
    return count;
}

std::optional<Cell> floor_near_middle(const Maze& maze) {
    for (int step = 0; step < maze.area(); ++step) {
        if (const Cell cell = maze.cell((maze.area() / 2 + step) % maze.area());
            maze.is_floor(cell)) {
            return cell;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Viewpoint> viewpoint_on(const Maze& maze, Cell cell, int side) {
    constexpr int enough = 2;
    const bool facing_wall = maze.is_wall(cell);
    const auto room = [&](int way) {
        return floor_ahead(maze, cell, facing_wall ? (way + 2) % 4 : way);
    };
    if (room(side) < enough) {
        for (int way = 0; way < 4; ++way) {
            side = room(way) > room(side) ? way : side;
        }
    }
    if (facing_wall && room(side) == 0) {
        return std::nullopt;
    }
    if (facing_wall && room(side) < enough) {
        // From so near, the wall would fill the view. The corridor beside it says more.
        return viewpoint_on(maze, cell - sides[side], side);
    }
    const int back = facing_wall ? std::min(room(side), 3) : 0;
    return Viewpoint{cell - Cell{sides[side].x * back, sides[side].y * back}, side};
}

void Preview::choose_viewpoint(const Maze& maze, std::optional<Cell> cursor) {
    const int side = viewpoint_ ? viewpoint_->side : 3;
    if (const auto wanted = cursor ? viewpoint_on(maze, *cursor, side) : std::nullopt) {
        viewpoint_ = wanted;
        return;
    }
    const bool can_stay = viewpoint_ && maze.is_floor(viewpoint_->cell);
    const auto cell = can_stay ? viewpoint_->cell : floor_near_middle(maze);
    viewpoint_ = cell ? viewpoint_on(maze, *cell, side) : std::nullopt;
}

void Preview::follow(ui::Form& form, const editor::Document& document, std::optional<Cell> cursor) {
    const Maze& maze = document.maze();
    if ((cursor && cursor != subject_) || revision_ != document.revision()) {
        choose_viewpoint(maze, cursor);
    }
    subject_ = cursor;
    revision_ = document.revision();
    const auto elapsed = static_cast<float>(std::min(0.05, in_seconds(form.now() - updated_)));
    updated_ = form.now();
    if (!viewpoint_) {
        return;
    }
    const glm::vec2 goal = glm::vec2(viewpoint_->cell.x, viewpoint_->cell.y) + 0.5F;
    const glm::vec2 way = goal - camera_.position;
    const float heading = static_cast<float>(viewpoint_->side) * quarter_turn_radians;
    const float angle = std::remainder(heading - camera_.heading, 4 * quarter_turn_radians);
    const float distance = std::abs(way.x) + std::abs(way.y);
    const bool arrived = distance < 0.005F && std::abs(angle) < 0.005F;
    const float left = arrived ? 0 : std::exp(-easing_rate * elapsed);
    const glm::vec2 eased = goal - way * left;
    // It glides to a cell nearby, but never through a wall.
    const bool glides =
        distance < 2.5F && maze.is_floor({static_cast<int>(eased.x), static_cast<int>(eased.y)});
    camera_.position = glides ? eased : goal;
    camera_.heading = heading - (glides ? angle * left : 0);
    form.requests().animating = form.requests().animating || !arrived;
}

void Preview::turn() {
    if (viewpoint_) {
        viewpoint_->side = (viewpoint_->side + 1) % 4;
    }
}

void Preview::draw(ui::DrawList& list, ui::Rect rect, const Maze& maze) const {
    if (viewpoint_) {
        list.pixels(rect, [this, &maze](Canvas canvas) {
            renderer_.draw({.maze = &maze, .camera = camera_}, theme_, canvas);
        });
    } else {
        list.fill(rect, ui::colours::night);
        list.text(rect, "Solid wall", {ui::type::body, ui::colours::muted, ui::Align::Centre});
    }
    list.outline(rect, ui::colours::line);
}

void Preview::draw_eye(ui::DrawList& list, const hud::MapView& view) const {
    if (!viewpoint_) {
        return;
    }
    const ui::Vec centre =
        view.origin() + ui::Vec{camera_.position.x, camera_.position.y} * view.cell_size();
    const float size = std::max(5.F, view.cell_size() * 0.3F);
    const auto towards = [&](float angle, float length) {
        return centre +
               ui::Vec{std::cos(camera_.heading + angle), std::sin(camera_.heading + angle)} *
                   length;
    };
    list.push_clip(view.rect());
    list.polygon(
        {towards(0, size), towards(2.4F, size), towards(0, -size * 0.3F), towards(-2.4F, size)},
        ui::colours::text.with_alpha(200));
    list.pop_clip();
}

} // namespace mazewars::screens::editing
