#pragma once

#include "mazewars/client/client.hpp"
#include "mazewars/hud/chat_feed.hpp"
#include "mazewars/hud/hints.hpp"
#include "mazewars/hud/link_monitor.hpp"
#include "mazewars/hud/phrases.hpp"
#include "mazewars/hud/spectating.hpp"
#include "mazewars/hud/steering.hpp"
#include "mazewars/screens/match_menu.hpp"
#include "mazewars/screens/screen.hpp"

#include <vector>

namespace mazewars::screens {

/// A running match, played or watched. It only reads the client, and yields `Steer` at each update.
class MatchScreen : public Screen {
public:
    /// `client` has joined. All three references outlive the screen, as does any `attempt` that
    /// the match is.
    MatchScreen(const ui::Fonts& fonts, const client::Client& client,
                const profile::Settings& settings, hud::ChatBox& chat,
                const ladder::Attempt* attempt = nullptr);

    [[nodiscard]] std::string_view name() const override { return "match"; }
    [[nodiscard]] Needs needs() const override;

    /// Events from `Client::take_events`, for the next update to show. At most
    /// `Client::max_waiting_events` wait; the oldest are dropped.
    void hand_events(std::vector<protocol::RoomEvent> events);

    /// The match has ended, its last frame has had a moment to show who won, and the player is not
    /// in the middle of a line of chat.
    [[nodiscard]] bool over() const;

    /// The maze alone, dimmed, as the backdrop of a screen that lies over this one. It stays live
    /// for as long as `update` is still called, with an Input in which nothing happens.
    void draw_behind(ui::DrawList& list) const;

private:
    struct Finale {
        hud::Verdict verdict;
        Instant began;
    };

    void respond(ui::Form& form, Intents& intents) override;
    void draw_scene(ui::DrawList& list) const override;

    [[nodiscard]] bool in_control() const { return !menu_.is_open() && !prompt_.is_open(); }
    [[nodiscard]] bool has_the_mouse() const {
        return in_control() && !watching() && !commanding();
    }
    [[nodiscard]] bool alone() const;
    [[nodiscard]] bool watching() const;
    [[nodiscard]] const hud::ModeControls* mode_controls() const {
        return display_ ? display_->controls() : nullptr;
    }
    [[nodiscard]] bool commanding() const {
        return mode_controls() != nullptr && mode_controls()->from_above();
    }
    [[nodiscard]] bool in_kill_cam() const { return display_ && display_->kill_cam().showing(); }
    [[nodiscard]] ui::Vec chat_corner(ui::Rect window) const;

    void take_shortcuts(const ui::Input& input, Intents& intents);
    void ask_for_pause(Intents& intents);
    [[nodiscard]] Command steer(const ui::Input& input, Duration elapsed);
    void command(ui::Form& form, Intents& intents);
    void follow_match(Angle heading, Intents& intents);
    void follow_ending(Intents& intents);
    void watch(ui::Form& form);
    void chat(ui::Form& form, Intents& intents);

    const client::Client* client_;
    const profile::Settings* settings_;
    const ladder::Attempt* attempt_;
    Instant now_;
    /// What the HUD's animations have stood still for.
    Duration time_paused_{};
    /// The last request to pause or resume, and when it was made.
    bool pause_asked_ = false;
    Instant pause_asked_at_;
    std::vector<protocol::RoomEvent> events_;
    /// Empty until the first snapshot of the match that `match_number_` names.
    std::optional<hud::MatchDisplay> display_;
    std::uint8_t match_number_ = 0;
    std::optional<Finale> finale_;
    hud::Overlays overlays_;
    bool graph_shown_ = false;

    hud::Steering steering_;
    hud::Spectating spectating_;
    hud::ChatFeed chat_feed_;
    hud::ChatPrompt prompt_;
    MatchMenu menu_;
    hud::Hints hints_;
    hud::LinkMonitor link_;
};

} // namespace mazewars::screens
