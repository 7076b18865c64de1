#pragma once

#include "mazewars/screens/replay_display.hpp"
#include "mazewars/screens/screen.hpp"

namespace mazewars::screens {

/// What won a match, once more in slow motion. It yields only sounds.
class SlowReplayScreen : public Screen {
public:
    /// `ending` holds the match's last seconds. `settings` outlives the screen.
    SlowReplayScreen(const ui::Fonts& fonts, replay::Playback ending,
                     const profile::Settings& settings);

    [[nodiscard]] std::string_view name() const override { return "slow replay"; }
    [[nodiscard]] Needs needs() const override { return {.backdrop = false, .full_rate = true}; }

    /// It has been played or skipped. True from the start if no winner's deed ended the match.
    [[nodiscard]] bool over() const;

private:
    void respond(ui::Form& form, Intents& intents) override;
    void draw_scene(ui::DrawList& list) const override;

    void look_down(const ui::Form& form, Point place);
    void draw_bars(ui::Form& form) const;

    ReplayDisplay replay_;
    std::optional<hud::DecidingMoment> moment_;
    /// From the end of the match, so negative until the deciding moment.
    client::MatchTime position_;
    std::optional<Instant> last_update_;
    bool skipped_ = false;
};

} // namespace mazewars::screens
