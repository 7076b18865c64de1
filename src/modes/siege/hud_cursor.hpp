#pragma once

#include "mazewars/hud/camera_controls.hpp"
#include "mazewars/hud/chart.hpp"
#include "mazewars/hud/mode_controls.hpp"

namespace mazewars::modes::siege {

[[nodiscard]] inline hud::Projection projection_of(const hud::MapView& camera) {
    return {camera.whole_maze(), camera.cell_size()};
}

/// In cells.
[[nodiscard]] inline glm::vec2 point_under(const hud::Projection& where, ui::Vec place) {
    return {(place.x - where.rect.x) / where.cell, (place.y - where.rect.y) / where.cell};
}

/// The mouse's pointer in the command view, or one that a gamepad's left stick moves. It tells
/// clicks from drags, and moves the camera.
class CommandCursor {
public:
    struct Event {
        enum class Kind : std::uint8_t {
            None,
            /// Of Select: it went down; and it came up, with the cursor still or after a drag.
            Press,
            Click,
            Box,
            /// Of Deselect, unless it dragged the maze.
            OtherClick,
        };

        Kind kind = Kind::None;
        /// In cells: where the button went down, and where the cursor is.
        glm::vec2 from{};
        glm::vec2 to{};
        bool twice = false;
    };

    /// At each update in which the player is in control. It declares the maze as a control.
    [[nodiscard]] Event follow(const hud::ControlInput& control);
    /// Forgets the buttons that are down, so that nothing comes of their release.
    void let_go();

    [[nodiscard]] ui::Vec place() const { return place_; }
    /// Whether it is over the maze, and not yet dragging a box.
    [[nodiscard]] bool hovering() const { return over_maze_ && !(press_ && press_->dragged); }

    /// The box, and the gamepad's cursor.
    void draw(ui::DrawList& list, const hud::Projection& where,
              const hud::HudPalette& palette) const;

private:
    struct ButtonPress {
        ui::Vec place;
        glm::vec2 point{};
        bool twice = false;
        bool dragged = false;
    };

    /// Gives the push on the camera.
    ui::Vec move(const hud::ControlInput& control);
    [[nodiscard]] Event take_buttons(const hud::ControlInput& control);

    hud::CameraControls camera_;
    ui::Vec place_;
    bool by_stick_ = false;
    bool over_maze_ = false;
    Instant updated_;
    std::optional<ButtonPress> press_;
    std::optional<ButtonPress> other_press_;
};

} // namespace mazewars::modes::siege
