#pragma once

#include "mazewars/hud/map_view.hpp"
#include "mazewars/ui/form.hpp"

namespace mazewars::hud {

/// Zooms and pans the view from above, alike for one who watches and one who commands.
class CameraControls {
public:
    struct Gesture {
        /// Whether the pointer is over the maze, and whether it is dragging it.
        bool pointing = false;
        bool dragging = false;
        /// Which way keys, a stick or the window's edge move the camera: up to 1 along each axis.
        ui::Vec push;
    };

    /// At each update. It also takes the wheel.
    void steer(ui::Form& form, MapView& view, const Gesture& gesture);

    /// In the bottom right corner of the view. It also takes +, - and the gamepad's triggers.
    /// `fit_key` is named as the key that shows the whole maze.
    static void declare_zoom_buttons(ui::Form& form, MapView& view, std::string_view fit_key);

private:
    /// As of the last update.
    Instant updated_;
    ui::Vec pointer_;
    bool dragging_ = false;
};

} // namespace mazewars::hud
