#pragma once

#include "mazewars/ui/form.hpp"
#include "screens/match/display.hpp"

namespace mazewars::screens::hud {

/// A spectator's choice of view, live or in a replay: from above, or through one player's eyes.
class Spectating {
public:
    static constexpr ui::Vec controls_size{440, 34};
    /// The controls go once nothing has been touched for this long, as suits a projector.
    static constexpr Duration controls_stay = 4s;

    /// Empty for the view from above.
    [[nodiscard]] std::optional<PlayerId> followed() const;

    /// Acts on keys, and on a click on a player in the view from above. Call it before declaring
    /// controls that lie over that view.
    void respond(ui::Form& form, const Display& display, const Overlays& overlays);
    /// Whether the player has touched anything lately.
    [[nodiscard]] bool awake(Instant now) const { return now - touched_ < controls_stay; }

    void declare_controls(ui::Form& form, ui::Rect rect, const Frame& frame);
    /// In place of the controls: whose eyes these are.
    static void draw_caption(ui::DrawList& list, ui::Vec centre, const Frame& frame);

private:
    void step(int direction, const Frame& frame);
    void switch_view(const Frame& frame);

    bool above_ = true;
    std::optional<PlayerId> chosen_;
    Instant touched_;
};

} // namespace mazewars::screens::hud
