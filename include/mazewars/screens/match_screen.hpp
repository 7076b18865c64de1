#pragma once

#include "mazewars/client/client.hpp"
#include "mazewars/hud/chat_box.hpp"
#include "mazewars/ladder/attempt.hpp"
#include "mazewars/profile/settings.hpp"
#include "mazewars/screens/screen.hpp"

#include <memory>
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
    ~MatchScreen() override;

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
    void respond(ui::Form& form, Intents& intents) override;
    void draw_scene(ui::DrawList& list) const override;

    class State;
    std::unique_ptr<State> state_;
};

} // namespace mazewars::screens
