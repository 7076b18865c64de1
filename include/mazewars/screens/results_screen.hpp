#pragma once

#include "mazewars/client/last_match.hpp"
#include "mazewars/hud/chat_box.hpp"
#include "mazewars/hud/podium.hpp"
#include "mazewars/protocol/room.hpp"
#include "mazewars/screens/confirmation.hpp"
#include "mazewars/screens/next_game_cards.hpp"
#include "mazewars/screens/screen.hpp"

#include <optional>

namespace mazewars::screens {

/// The final leaderboard, the accolades, the vote on the next game and chat. "Back to lobby" and
/// Escape yield `Back`, and "Main menu" yields `Leave`. "Play again" starts a match for a host, and
/// makes a guest ready.
class ResultsScreen : public Screen {
public:
    /// `room` has an outcome. It, `last` and `chat` outlive the screen. `me` is the member whose
    /// window this is.
    ResultsScreen(const ui::Fonts& fonts, const protocol::Room& room, const client::LastMatch& last,
                  hud::ChatBox& chat, PlayerId me, const profile::Settings& settings);

    [[nodiscard]] std::string_view name() const override { return "final leaderboard"; }

private:
    void respond(ui::Form& form, Intents& intents) override;
    void verdict_panel(ui::Form& form, ui::Rect rect, Duration age);
    void chat_panel(ui::Form& form, ui::Rect rect, Intents& intents);
    void footer(ui::Form& form, ui::Rect rect, Intents& intents);
    [[nodiscard]] protocol::Member own_member() const;

    const protocol::Room* room_;
    const client::LastMatch* last_;
    hud::ChatBox* chat_;
    /// A copy, since the next match clears the room's.
    protocol::Outcome outcome_;
    PlayerId me_;
    profile::Bindings bindings_;
    hud::Podium podium_;
    NextGameCards next_games_;
    std::optional<Instant> opened_;
    Confirmation confirmation_;
};

} // namespace mazewars::screens
