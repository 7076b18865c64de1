#pragma once

#include "mazewars/hud/chat_feed.hpp"
#include "mazewars/hud/spectating.hpp"
#include "mazewars/screens/replay_display.hpp"
#include "mazewars/screens/screen.hpp"

namespace mazewars::screens {

/// A replay in the spectator's views, with pause, speeds and a seek bar. Yields `Back` and sounds.
class PlaybackScreen : public Screen {
public:
    /// `settings` outlives the screen.
    PlaybackScreen(const ui::Fonts& fonts, replay::Playback playback,
                   const profile::Settings& settings);

    [[nodiscard]] std::string_view name() const override { return "playback"; }
    [[nodiscard]] Needs needs() const override;

private:
    void respond(ui::Form& form, Intents& intents) override;
    void draw_scene(ui::DrawList& list) const override;

    [[nodiscard]] client::MatchTime start() const { return replay_.summary().start; }
    [[nodiscard]] client::MatchTime end() const { return replay_.summary().end; }

    void seek(client::MatchTime to);
    void toggle_pause();
    void change_speed(int steps);
    void take_keys(const ui::Input& input);
    void declare_transport(ui::Form& form, Intents& intents);
    void declare_seek_bar(ui::Form& form, ui::Rect rect);
    void show(Intents& intents);
    void draw_ending(ui::DrawList& list, Duration age) const;

    ReplayDisplay replay_;
    hud::Spectating spectating_;
    hud::ChatFeed chat_feed_;
    hud::Overlays overlays_;

    client::MatchTime position_;
    int speed_;
    bool paused_ = false;
    bool scrubbing_ = false;
    bool jumped_ = true;
    Instant now_;
    /// When the end was reached, for as long as it stays there.
    std::optional<Instant> ended_;
};

} // namespace mazewars::screens
