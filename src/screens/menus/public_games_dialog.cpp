#include "mazewars/screens/public_games_dialog.hpp"

#include "mazewars/ui/widgets.hpp"
#include "screens/menus/game_options.hpp"
#include "screens/menus/server_rows.hpp"
#include "screens/menus/spinner.hpp"

namespace mazewars::screens {

void PublicGamesDialog::open(ui::Form& form, Intents& intents) {
    open_ = true;
    error_ = {};
    service_.set(settings_->directory.empty() ? settings_->rendezvous : settings_->directory);
    if (!service_.text().empty()) {
        fetch(form, intents);
    }
}

void PublicGamesDialog::fetch(ui::Form& form, Intents& intents) {
    const Result<net::HostPort> service = online::parse_rendezvous_address(service_.text());
    if (!service) {
        error_.report(form, "Rendezvous service", service.error());
        return;
    }
    profile::InternetFields stored = *settings_;
    stored.directory = to_string(*service);
    intents.emplace_back(StoreSettings{stored});
    intents.emplace_back(FetchPublicGames{*service});
}

std::optional<online::Invite> PublicGamesDialog::update(ui::Form& form, Intents& intents) {
    if (!open_) {
        return std::nullopt;
    }
    std::optional<online::Invite> picked;
    ui::dialog(form, "Public games", {780, 540}, [&](ui::Rect room) {
        ui::Rect row = room.cut_top(ui::control_height, 12);
        form.list().text(row.cut_left(200), "Rendezvous service");
        const ui::Rect show = row.cut_right(150, ui::gap);
        form.suggest_focus("Rendezvous service");
        const ui::FieldEvents events =
            error_.text_field(form, row, "Rendezvous service", service_,
                              {.placeholder = "Name or IP", .captioned = false});
        if (ui::primary_button(form, show, "Show games") || events.submitted) {
            fetch(form, intents);
        }
        ui::Rect foot = room.cut_bottom(44, ui::gap);
        picked = show_games(form, room);
        const ui::Rect close = foot.cut_right(120, ui::padding).cut_bottom(ui::control_height);
        error_.draw(form.list(), foot);
        if (ui::button(form, close, "Close") || form.back() || picked) {
            open_ = false;
        }
    });
    return picked;
}

std::optional<online::Invite> PublicGamesDialog::show_games(ui::Form& form, ui::Rect room) const {
    const auto& answer = games_->answer;
    if (games_->fetching) {
        draw_spinner(form, room.centre());
        return std::nullopt;
    }
    if (!answer || !*answer || (*answer)->empty()) {
        explain_empty_list(form.list(), room,
                           !answer    ? "A club or a community may run a service that lists its "
                                        "games.\nMaze Wars has none of its own."
                           : !*answer ? as_sentence(answer->error().message)
                                      : "No game is listed there just now.");
        return std::nullopt;
    }
    const std::vector<client::PublicGame>& games = **answer;
    std::optional<online::Invite> picked;
    ui::scroll_list(form, room, "Listed", static_cast<int>(games.size()), server_row_height,
                    [&](int i, ui::Rect row) {
                        const auto& [invite, summary, compatible] = games[i];
                        if (server_row(form, row, "Public",
                                       {.key = std::to_string(i),
                                        .title = summary.name,
                                        .detail = summary.map,
                                        .game = &summary,
                                        .compatible = compatible})) {
                            picked = invite;
                        }
                    });
    return picked;
}

} // namespace mazewars::screens
