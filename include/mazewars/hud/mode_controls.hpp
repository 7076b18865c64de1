// For a mode in which a player also commands from above. The view is the spectator's: the mode adds
// a panel to its sidebar, and says what the player's keys and clicks mean in it.
#pragma once

#include "mazewars/audio/cue.hpp"
#include "mazewars/hud/hud_frame.hpp"
#include "mazewars/hud/map_view.hpp"
#include "mazewars/ui/form.hpp"

#include <vector>

namespace mazewars::hud {

/// What a player's input has led to in one update.
struct ControlOutput {
    std::vector<Order> orders;
    std::vector<audio::Cue> cues;
    /// Of a lesson that has just been finished.
    profile::HintFlag learnt = nullptr;
};

/// One update, and the parts of the window that the mode may use in it.
struct ControlInput {
    ui::Form& form;
    /// The last that was shown. It has a `player` and a `self`.
    const HudFrame& frame;
    MapView& camera;
    /// In the sidebar. It is at least `ModeControls::least_panel_height` high.
    ui::Rect panel;
    /// False while chat, a menu or the leaderboard has the keys.
    bool in_control = true;
};

class ModeControls {
public:
    static constexpr float least_panel_height = 420;

    virtual ~ModeControls() = default;

    /// Meanwhile the body stands still, and the mouse is free.
    [[nodiscard]] virtual bool from_above() const = 0;
    /// Whether Escape has something of the mode's to call off, and so is not to open the menu.
    [[nodiscard]] virtual bool takes_escape() const = 0;

    /// At each update, in either view. From above it declares the panel.
    [[nodiscard]] virtual ControlOutput respond(const ControlInput& input) = 0;

    /// Over the first-person view, with its status in the top of `column`. Gives the height of
    /// that.
    virtual float draw_first_person(ui::DrawList& list, const HudFrame& frame,
                                    ui::Rect column) const = 0;
    /// Over the maze, which has `room`.
    virtual void draw_from_above(ui::DrawList& list, const HudFrame& frame,
                                 ui::Rect room) const = 0;
};

} // namespace mazewars::hud
