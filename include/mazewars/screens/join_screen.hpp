#pragma once

#include "mazewars/client/server_list.hpp"
#include "mazewars/profile/history.hpp"
#include "mazewars/profile/settings.hpp"
#include "mazewars/screens/confirmation.hpp"
#include "mazewars/screens/name_field.hpp"
#include "mazewars/screens/public_games_dialog.hpp"
#include "mazewars/screens/screen.hpp"

namespace mazewars::screens {

/// What is known just now of the servers that a player might join.
struct KnownServers {
    profile::History history;
    client::Listing listing;
    /// False if the local network is not being searched.
    bool searching = false;
    PublicGames public_games;
};

/// Join Game. It starts from what `settings` remembers, and has its fields stored when it joins.
class JoinScreen : public Screen {
public:
    /// Both references outlive it, and the caller keeps `servers` up to date.
    JoinScreen(const ui::Fonts& fonts, const profile::Settings& settings,
               const KnownServers& servers);

    [[nodiscard]] std::string_view name() const override { return "join game"; }
    [[nodiscard]] Needs needs() const override { return {.server_list = true}; }

private:
    void respond(ui::Form& form, Intents& intents) override;
    bool address_panel(ui::Form& form, ui::Rect rect, Intents& intents);
    void nearby_panel(ui::Form& form, ui::Rect rect, Intents& intents);
    void saved_panel(ui::Form& form, ui::Rect rect, Intents& intents);
    void alias_dialog(ui::Form& form, Intents& intents);
    void join_typed(ui::Form& form, Intents& intents);
    void join(ui::Form& form, std::string_view address, std::uint16_t port, Intents& intents);

    const KnownServers* servers_;
    NameField name_;
    ui::TextField address_;
    ui::TextField port_;
    bool spectate_ = false;
    FieldError error_;
    PublicGamesDialog public_games_;

    Confirmation confirmation_;

    /// The address of the server that is being given an alias.
    std::optional<std::string> naming_;
    ui::TextField alias_{{}, profile::History::max_alias_bytes};
    FieldError alias_error_;
};

} // namespace mazewars::screens
