#include "hud_cursor.hpp"

#include <cmath>
#include <utility>

namespace mazewars::modes::siege {
namespace {

/// In units. A hurried click moves the mouse a little.
constexpr float drag_begins_at = 8;
constexpr float edge_pans_within = 10;
/// In units a second.
constexpr float stick_cursor_speed = 700;

/// Toward each side of `inside` that `place` has passed, if more of the maze lies that way.
ui::Vec edge_push(ui::Vec place, ui::Rect inside, const hud::MapView& camera) {
    const ui::Rect maze = camera.whole_maze().inset(-edge_pans_within);
    const ui::Rect shown = camera.rect();
    const auto way = [](bool less, bool more) { return less ? -1.F : more ? 1.F : 0.F; };
    return {way(place.x <= inside.x && maze.x < shown.x,
                place.x >= inside.right() && maze.right() > shown.right()),
            way(place.y <= inside.y && maze.y < shown.y,
                place.y >= inside.bottom() && maze.bottom() > shown.bottom())};
}

ui::Vec key_push(const profile::Bindings& bindings, const ui::Input& input) {
    using enum profile::Action;
    const auto on = [&](profile::Action action) {
        return bindings.held(action, input) ? 1.F : 0.F;
    };
    return {on(PanRight) - on(PanLeft), on(PanDown) - on(PanUp)};
}

} // namespace

CommandCursor::Event CommandCursor::follow(const hud::ControlInput& control) {
    const ui::Input& input = control.form.input();
    const ui::Touch touch = control.form.touch(control.camera.rect(), "Maze", {.focusable = false});
    const ui::Vec push =
        move(control) + key_push(control.frame.bindings(), input) + input.right_stick;
    over_maze_ = by_stick_ || touch.hovered;
    for (std::optional<ButtonPress>* press : {&press_, &other_press_}) {
        if (const ui::Vec moved = *press ? place_ - (*press)->place : ui::Vec{};
            std::hypot(moved.x, moved.y) > drag_begins_at) {
            (*press)->dragged = true;
        }
    }
    const bool dragging =
        !by_stick_ && control.form.window().contains(place_) &&
        (input.held(ui::Key::MouseMiddle) || (other_press_ && other_press_->dragged));
    camera_.steer(control.form, control.camera, {touch.hovered, dragging, push});
    if (input.focus_lost) {
        let_go();
    }
    return take_buttons(control);
}

ui::Vec CommandCursor::move(const hud::ControlInput& control) {
    const ui::Input& input = control.form.input();
    const ui::Rect window = control.form.window();
    const ui::Rect maze = control.camera.rect();
    const Instant now = control.form.now();
    const float seconds =
        hud::seconds_of(std::min<Duration>(now - std::exchange(updated_, now), 50ms));
    if (!input.trail.empty() || input.pressed(ui::Key::MouseLeft)) {
        by_stick_ = false;
    } else if (!by_stick_ && (input.left_stick != ui::Vec{} || (input.press && input.on_gamepad))) {
        by_stick_ = true;
        place_ = maze.contains(place_) ? place_ : maze.centre();
    }
    if (!by_stick_) {
        place_ = input.pointer;
        return control.frame.settings->controls.edge_pan && window.contains(place_)
                   ? edge_push(place_, window.inset(edge_pans_within), control.camera)
                   : ui::Vec{};
    }
    // Squared, so that the first half of the stick's travel is for pointing.
    const ui::Vec stick = input.left_stick * std::hypot(input.left_stick.x, input.left_stick.y);
    const ui::Vec moved = place_ + stick * (stick_cursor_speed * seconds);
    place_ = {std::clamp(moved.x, maze.x, maze.right()),
              std::clamp(moved.y, maze.y, maze.bottom())};
    const ui::Vec edge = edge_push(place_, maze, control.camera);
    return {edge.x * std::abs(stick.x), edge.y * std::abs(stick.y)};
}

CommandCursor::Event CommandCursor::take_buttons(const hud::ControlInput& control) {
    using enum profile::Action;
    const ui::Input& input = control.form.input();
    const profile::Bindings& bindings = control.frame.bindings();
    const glm::vec2 point = point_under(projection_of(control.camera), place_);
    if (over_maze_ && bindings.pressed(Select, input)) {
        press_ = {place_, point, input.press->clicks > 1};
        return {Event::Kind::Press, point, point};
    }
    if (over_maze_ && bindings.pressed(Deselect, input)) {
        press_.reset();
        // An order cannot wait to see whether the button will drag.
        if (by_stick_ || control.frame.settings->controls.right_click_orders) {
            return {Event::Kind::OtherClick, point, point};
        }
        other_press_ = {place_, point};
    } else if (press_ && !bindings.held(Select, input)) {
        const ButtonPress press = *std::exchange(press_, std::nullopt);
        return {press.dragged ? Event::Kind::Box : Event::Kind::Click, press.point, point,
                press.twice};
    } else if (other_press_ && !bindings.held(Deselect, input) &&
               !std::exchange(other_press_, std::nullopt)->dragged) {
        return {Event::Kind::OtherClick, point, point};
    }
    return {};
}

void CommandCursor::let_go() {
    press_.reset();
    other_press_.reset();
    over_maze_ = false;
}

void CommandCursor::draw(ui::DrawList& list, const hud::Projection& where,
                         const hud::HudPalette& palette) const {
    if (press_ && press_->dragged) {
        const ui::Vec from = where(press_->point);
        const ui::Rect box{std::min(from.x, place_.x), std::min(from.y, place_.y),
                           std::abs(from.x - place_.x), std::abs(from.y - place_.y)};
        list.fill(box, hud::faded(palette.good, 0.1F));
        list.outline(box, palette.good);
    }
    if (by_stick_) {
        list.ring(place_, 9, palette.plate, 5);
        list.ring(place_, 9, palette.text, 2);
        list.disc(place_, 2, palette.text);
    }
}

} // namespace mazewars::modes::siege
