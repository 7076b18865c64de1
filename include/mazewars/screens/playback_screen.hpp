#pragma once

#include "mazewars/profile/settings.hpp"
#include "mazewars/replay/playback.hpp"
#include "mazewars/screens/screen.hpp"

#include <memory>

namespace mazewars::screens {

/// A replay in the spectator's views, with pause, speeds and a seek bar. Yields `Back` and sounds.
class PlaybackScreen : public Screen {
public:
    /// `settings` outlives the screen.
    PlaybackScreen(const ui::Fonts& fonts, replay::Playback playback,
                   const profile::Settings& settings);
    ~PlaybackScreen() override;

    [[nodiscard]] std::string_view name() const override { return "playback"; }
    [[nodiscard]] Needs needs() const override;

private:
    void respond(ui::Form& form, Intents& intents) override;
    void draw_scene(ui::DrawList& list) const override;

    class State;
    std::unique_ptr<State> state_;
};

} // namespace mazewars::screens
