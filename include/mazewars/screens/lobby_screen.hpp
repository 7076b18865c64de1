#pragma once

#include "mazewars/client/last_match.hpp"
#include "mazewars/hud/chat_box.hpp"
#include "mazewars/screens/badge_picker.hpp"
#include "mazewars/screens/ban_list.hpp"
#include "mazewars/screens/confirmation.hpp"
#include "mazewars/screens/invite_dialog.hpp"
#include "mazewars/screens/level_picker.hpp"
#include "mazewars/screens/member_list.hpp"
#include "mazewars/screens/next_game_cards.hpp"
#include "mazewars/screens/screen.hpp"

namespace mazewars::screens {

/// What a lobby needs to know besides the room.
struct LobbyContext {
    PlayerId me{};
    /// At which others can reach the server, the likeliest first.
    std::vector<std::string> addresses;
    /// Empty unless the server is the player's own, and other computers can join it.
    std::function<bool()> admits_browsers;
    Ignores ignores = [](const std::string&) { return false; };
    ListLevels list_levels;
    /// Of the server's key, for a host to read out to a guest who is told that it has changed.
    std::string fingerprint;
    ListBans list_bans = [] { return std::vector<protocol::BanEntry>{}; };
    /// If given, the last match can be watched and saved.
    const client::LastMatch* last_match = nullptr;
    /// In which the player's avatar is shown to them.
    render::Theme theme = render::Theme::Vector;
    /// With `admits_browsers`, for Invite friends.
    OnlineStatus online_status;
    const profile::InternetFields* internet = nullptr;
};

/// It changes nothing itself: it asks the server, and shows the room as that then is.
class LobbyScreen : public Screen {
public:
    /// `room` and `chat` outlive it.
    LobbyScreen(const ui::Fonts& fonts, const protocol::Room& room, hud::ChatBox& chat,
                LobbyContext context);

    [[nodiscard]] std::string_view name() const override { return "lobby"; }

private:
    enum class Dialog : std::uint8_t { None, Password, Addresses, Badge };

    void respond(ui::Form& form, Intents& intents) override;
    void header(ui::Form& form, ui::Rect rect, Intents& intents);
    void footer(ui::Form& form, ui::Rect rect, Intents& intents);
    void sharing_controls(ui::Form& form, ui::Rect rect, Intents& intents);
    /// Takes its room off the top of `body`.
    void browser_banner(ui::Form& form, ui::Rect& body, Intents& intents) const;
    void players_panel(ui::Form& form, ui::Rect rect);
    void match_panel(ui::Form& form, ui::Rect rect, Intents& intents);
    void evening_page(ui::Form& form, ui::Rect room, Intents& intents);
    void options_page(ui::Form& form, ui::Rect room, Intents& intents);
    void level_preview(ui::Form& form, ui::Rect rect, Intents& intents);
    void role_panel(ui::Form& form, ui::Rect rect, Intents& intents);
    void chat_panel(ui::Form& form, ui::Rect rect, Intents& intents);

    void dialogs(ui::Form& form, Intents& intents);
    void badge_dialog(ui::Form& form, Intents& intents);
    void password_dialog(ui::Form& form, Intents& intents);
    void addresses_dialog(ui::Form& form, Intents& intents);

    const protocol::Room* room_;
    LobbyContext context_;
    protocol::Member me_;

    /// The host's changes show at once, and give way to the server's word a moment later.
    MatchSettings draft_;
    Instant draft_until_;

    Maze previewed_;
    Thumbnail preview_;
    std::string facts_;
    /// After a match the middle panel has two tabs: the next game, and then the options.
    int page_ = 0;
    NextGameCards next_games_;
    BadgePicker badges_;
    MemberList members_;
    LevelPicker picker_;
    BanList bans_;
    InviteDialog invite_;
    Confirmation confirmation_;
    hud::ChatBox* chat_;

    Dialog dialog_ = Dialog::None;
    ui::TextField password_{{}, protocol::max_password_bytes};
};

} // namespace mazewars::screens
