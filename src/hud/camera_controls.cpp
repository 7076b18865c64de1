#include "mazewars/hud/camera_controls.hpp"

#include "mazewars/hud/palette.hpp"
#include "mazewars/ui/widgets.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace mazewars::hud {
namespace {

constexpr float zoom_per_press = 1.5F;
/// In units a second, at a full push.
constexpr float pan_speed = 900;

} // namespace

void CameraControls::steer(ui::Form& form, MapView& view, const Gesture& gesture) {
    const ui::Input& input = form.input();
    const Duration elapsed =
        std::min<Duration>(form.now() - std::exchange(updated_, form.now()), 50ms);
    const ui::Vec moved = input.pointer - std::exchange(pointer_, input.pointer);
    if (std::exchange(dragging_, gesture.dragging) && gesture.dragging && moved != ui::Vec{}) {
        view.pan(moved);
    }
    if (gesture.push != ui::Vec{}) {
        view.pan(gesture.push * (-pan_speed * seconds_of(elapsed)));
        form.requests().animating = true;
    }
    if (gesture.pointing && input.wheel.y != 0) {
        view.zoom(std::pow(MapView::zoom_per_notch, input.wheel.y), input.pointer);
    }
}

void CameraControls::declare_zoom_buttons(ui::Form& form, MapView& view, std::string_view fit_key) {
    using enum ui::Key;
    const ui::Input& input = form.input();
    ui::Rect column = view.rect().cut_right(32);
    const auto tool = [&](ui::Icon icon, std::string_view label, std::string_view keys) {
        return ui::icon_button(
            form, column.cut_bottom(32, 4), icon, label,
            {.tooltip = fmt::format("{} ({})", label, keys), .focusable = false});
    };
    const char32_t letter = input.press ? input.press->letter : 0;
    if (tool(ui::icons::minus, "Zoom out", "-, the wheel or LT") || letter == '-' ||
        input.repeated(KeypadMinus) || input.pressed(PadLeftTrigger)) {
        view.zoom(1 / zoom_per_press, view.rect().centre());
    }
    if (tool(ui::icons::frame, "Whole maze", fit_key)) {
        view.fit();
    }
    if (tool(ui::icons::plus, "Zoom in", "+, the wheel or RT") || letter == '+' || letter == '=' ||
        input.repeated(KeypadPlus) || input.pressed(PadRightTrigger)) {
        view.zoom(zoom_per_press, view.rect().centre());
    }
}

} // namespace mazewars::hud
