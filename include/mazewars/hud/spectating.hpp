#pragma once

#include "mazewars/hud/camera_controls.hpp"
#include "mazewars/hud/match_display.hpp"
#include "mazewars/ui/form.hpp"

namespace mazewars::hud {

/// A spectator's choice of view, live or in a replay: from above, or through one player's eyes.
class Spectating {
public:
    static constexpr ui::Vec controls_size{440, 34};
    /// The controls go once nothing has been touched for this long, as suits a projector.
    static constexpr Duration controls_stay = 4s;

    /// Empty for the view from above.
    [[nodiscard]] std::optional<PlayerId> followed() const;

    /// Acts on keys; and in the view from above zooms, pans and picks a player. Call it before
    /// declaring controls that lie over that view.
    void respond(ui::Form& form, MatchDisplay& display, const Overlays& overlays);
    /// Whether the player has touched anything lately.
    [[nodiscard]] bool awake(Instant now) const { return now - touched_ < controls_stay; }

    void declare_controls(ui::Form& form, ui::Rect rect, const HudFrame& frame);
    /// In place of the controls: whose eyes these are.
    static void draw_caption(ui::DrawList& list, ui::Vec centre, const HudFrame& frame);

private:
    void step(int direction, const HudFrame& frame);
    void switch_view(const HudFrame& frame);

    bool above_ = true;
    std::optional<PlayerId> chosen_;
    Instant touched_;
    CameraControls camera_;
};

} // namespace mazewars::hud
