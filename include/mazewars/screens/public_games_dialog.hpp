#pragma once

#include "mazewars/client/public_games.hpp"
#include "mazewars/screens/field_error.hpp"
#include "mazewars/screens/intent.hpp"

namespace mazewars::screens {

/// What a rendezvous service lists.
struct PublicGames {
    bool fetching = false;
    /// Nothing until a service has answered, or failed to.
    std::optional<Result<std::vector<client::PublicGame>>> answer;
};

/// Join Game's Public games. No service is called until the player has named one.
class PublicGamesDialog {
public:
    /// Both outlive it, and the caller keeps `games` up to date.
    PublicGamesDialog(const profile::InternetFields& settings, const PublicGames& games)
        : settings_(&settings), games_(&games) {}

    void open(ui::Form& form, Intents& intents);
    /// Call it last, at every update. Gives the game that has just been picked.
    [[nodiscard]] std::optional<online::Invite> update(ui::Form& form, Intents& intents);

private:
    void fetch(ui::Form& form, Intents& intents);
    [[nodiscard]] std::optional<online::Invite> show_games(ui::Form& form, ui::Rect room) const;

    const profile::InternetFields* settings_;
    const PublicGames* games_;
    bool open_ = false;
    ui::TextField service_{{}, 300};
    FieldError error_;
};

} // namespace mazewars::screens
