#include "mazewars/screens/join_screen.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/protocol/words.hpp"
#include "mazewars/ui/widgets.hpp"
#include "screens/menus/game_options.hpp"

namespace mazewars::screens {
namespace {

constexpr float server_row_height = 52;

std::string_view phase_in_words(protocol::Phase phase) {
    return phase == protocol::Phase::Playing ? "In a match" : "In the lobby";
}

void draw_server_status(ui::DrawList& list, ui::Rect& top, ui::Rect& bottom,
                        const client::LiveServer& status) {
    const protocol::Summary& game = status.summary;
    const auto ping = std::chrono::round<std::chrono::milliseconds>(status.ping).count();
    const bool full = game.people >= game.max_players;
    list.text(top.cut_right(64, ui::gap), fmt::format("{} ms", ping),
              {ui::type::figures, ping < 100 ? ui::colours::good : ui::colours::warning,
               ui::Align::Right});
    list.text(
        top.cut_right(68), fmt::format("{}/{}", game.people, game.max_players),
        {ui::type::figures, full ? ui::colours::warning : ui::colours::text, ui::Align::Right});
    if (game.has_password) {
        list.icon(top.cut_right(18, 4), ui::icons::lock, ui::colours::warning);
    }
    std::string state(phase_in_words(game.phase));
    if (!status.compatible) {
        state = fmt::format("Other version: {}", game.version);
    } else if (game.bots > 0) {
        state += fmt::format(", {} {}", game.bots, game.bots == 1 ? "bot" : "bots");
    }
    const ui::TextStyle style{ui::type::small,
                              status.compatible ? ui::colours::muted : ui::colours::warning,
                              ui::Align::Right};
    bottom.w -= list.text(ui::Rect(bottom).cut_right(190), state, style) + ui::gap;
}

/// True when it is clicked. `panel` tells apart the rows of a server that is in both lists.
bool server_row(ui::Form& form, ui::Rect rect, std::string_view panel,
                const client::SavedStatus& known, const std::string& address,
                const std::string& alias) {
    const client::LiveServer* status = known.server ? &*known.server : nullptr;
    const ui::Touch touch = ui::list_row(form, rect.inset(0, 1), panel, {.key = address});
    ui::DrawList& list = form.list();
    ui::Rect room = rect.inset(10, 5);
    list.disc(room.cut_left(8, 10).centre(), 4,
              status != nullptr ? ui::colours::good : ui::colours::line);
    ui::Rect top = room.row(0, 2);
    ui::Rect bottom = room.row(1, 2);

    std::string title = alias.empty() ? address : alias;
    std::string detail = alias.empty() ? "" : address;
    if (status != nullptr) {
        draw_server_status(list, top, bottom, *status);
        title = alias.empty() ? status->summary.name : alias;
        detail = fmt::format("{} · {}", address, status->summary.map);
    } else {
        using State = client::SavedStatus::State;
        list.text(top.cut_right(120, ui::gap),
                  known.state == State::Asking        ? "Asking…"
                  : known.state == State::UnknownHost ? "Unknown host"
                                                      : "No answer",
                  {ui::type::small, ui::colours::muted, ui::Align::Right});
    }
    list.text(top, title, {.font = ui::type::strong});
    list.text(bottom, detail, {ui::type::small, ui::colours::muted});
    return touch.activated;
}

client::SavedStatus saved_status(const client::Listing& listing, const std::string& address) {
    const Result<net::HostPort> server = net::parse_host_port(address);
    if (!server) {
        return {.state = client::SavedStatus::State::UnknownHost};
    }
    const auto found = listing.saved.find(*server);
    return found == listing.saved.end() ? client::SavedStatus{} : found->second;
}

void explain_empty_list(ui::DrawList& list, ui::Rect room, std::string_view why) {
    list.paragraph(room.centred(440, 60), why,
                   {ui::type::small, ui::colours::muted, ui::Align::Centre});
}

} // namespace

JoinScreen::JoinScreen(const ui::Fonts& fonts, const profile::Settings& settings,
                       const KnownServers& servers)
    : Screen(fonts), settings_(&settings), servers_(&servers), player_name_(settings.player.name),
      address_(settings.join.address, 300), port_(std::to_string(settings.join.port), 16),
      known_name_(settings.player.name) {}

void JoinScreen::respond(ui::Form& form, Intents& intents) {
    if (known_name_ != settings_->player.name) {
        known_name_ = settings_->player.name;
        player_name_.set(known_name_);
    }
    const PageFrame frame = page_frame(form, "Join Game");
    if (frame.back) {
        intents.emplace_back(Back{});
    }
    ui::Rect body = frame.body;
    body.h = frame.footer.bottom() - body.y;
    if (address_panel(form, body.cut_left(std::max(370.F, body.w * 0.36F), column_gap))) {
        join_typed(form, intents);
    }
    nearby_panel(form, body.row(0, 2, column_gap), intents);
    saved_panel(form, body.row(1, 2, column_gap), intents);

    if (naming_) {
        alias_dialog(form, intents);
    } else if (deleting_) {
        const std::string question =
            fmt::format("{} will be forgotten, with its alias and its key.", *deleting_);
        if (const std::optional<int> answer =
                ui::ask(form, "Delete this server?", question, {"Delete", "Cancel"})) {
            if (answer == 0) {
                intents.emplace_back(ForgetServer{*deleting_});
            }
            deleting_.reset();
        }
    }
}

bool JoinScreen::address_panel(ui::Form& form, ui::Rect rect) {
    ui::DrawList& list = form.list();
    bool submitted = false;
    const auto field = [&](ui::Rect place, std::string_view label, ui::TextField& text,
                           ui::FieldOptions options) {
        list.text(place.cut_left(104), label);
        options.wrong = error_.field == label;
        options.captioned = false;
        const ui::FieldEvents events = ui::text_field(form, place, label, text, options);
        error_ = events.changed ? FieldError{} : error_;
        submitted = submitted || events.submitted;
    };
    ui::Rect rows = ui::panel(list, rect.cut_top(142, column_gap), "You");
    field(next_option(rows), "Your name", player_name_, {});
    ui::toggle(form, next_option(rows), "Join as a spectator", spectate_,
               {.tooltip = "Watch without playing, if the host allows it."});

    rows = ui::panel(list, rect, "By address");
    form.suggest_focus("Address");
    field(next_option(rows), "Address", address_, {.placeholder = "Name, IP or alias"});
    field(next_option(rows), "Port", port_, {});
    rows.cut_top(option_gap);
    submitted = ui::primary_button(form, rows.cut_top(44, ui::padding), "Join") || submitted;
    if (error_.message.empty()) {
        list.paragraph(
            rows, "The host's lobby shows the address. It can be pasted here whole, port and all.",
            {ui::type::small, ui::colours::muted});
    }
    error_.draw(list, rows.cut_top(110));
    return submitted;
}

void JoinScreen::nearby_panel(ui::Form& form, ui::Rect rect, Intents& intents) {
    const ui::Rect room = ui::panel(form.list(), rect, "On this network");
    const std::vector<client::LiveServer>& nearby = servers_->listing.nearby;
    if (nearby.empty()) {
        explain_empty_list(form.list(), room,
                           servers_->searching
                               ? "Looking for games…\nOne appears here as soon as someone hosts it."
                               : "The search of this network is turned off.");
    }
    ui::scroll_list(form, room, "Nearby", static_cast<int>(nearby.size()), server_row_height,
                    [&](int i, ui::Rect row) {
                        const std::string address = net::to_string(nearby[i].address);
                        if (server_row(form, row, "Nearby", {.server = nearby[i]}, address, "")) {
                            join(form, address, net::default_port, intents);
                        }
                    });
}

void JoinScreen::saved_panel(ui::Form& form, ui::Rect rect, Intents& intents) {
    const ui::Rect room = ui::panel(form.list(), rect, "Saved servers");
    const std::vector<profile::SavedServer>& saved = servers_->history.servers();
    if (saved.empty()) {
        explain_empty_list(
            form.list(), room,
            "The servers that you join are kept here,\nto join again with one click.");
    }
    ui::scroll_list(
        form, room, "Saved", static_cast<int>(saved.size()), server_row_height,
        [&](int i, ui::Rect row) {
            const profile::SavedServer& server = saved[i];
            const ui::Rect remove = row.cut_right(32, 4).centred(32, 32);
            const ui::Rect rename = row.cut_right(32, 6).centred(32, 32);
            if (server_row(form, row, "Saved", saved_status(servers_->listing, server.address),
                           server.address, server.alias)) {
                join(form, server.address, net::default_port, intents);
            }
            if (ui::icon_button(form, rename, ui::icons::pencil, "Set alias",
                                {.key = server.address})) {
                naming_ = server.address;
                alias_.set(server.alias);
                alias_.select_all();
                alias_error_ = {};
            }
            if (ui::icon_button(form, remove, ui::icons::bin, "Delete", {.key = server.address})) {
                deleting_ = server.address;
            }
        });
}

void JoinScreen::alias_dialog(ui::Form& form, Intents& intents) {
    ui::dialog(form, "Name this server", {520, 250}, [&](ui::Rect room) {
        form.list().text(room.cut_top(24, ui::gap), *naming_,
                         {ui::type::figures, ui::colours::muted});
        form.suggest_focus("Alias");
        const ui::FieldEvents events = ui::text_field(
            form, next_option(room), "Alias", alias_,
            {.placeholder = "An alias can be typed in place of the address", .captioned = false});
        const ui::Answer answer = ui::yes_or_cancel(form, room, "Save");
        alias_error_.draw(form.list(), room);
        if (answer == ui::Answer::Yes || events.submitted) {
            if (const Status allowed =
                    profile::History(servers_->history).set_alias(*naming_, alias_.text());
                !allowed) {
                alias_error_.report(form, "Alias", allowed.error());
            } else {
                intents.emplace_back(NameServer{*naming_, alias_.text()});
                naming_.reset();
            }
        }
        if (answer == ui::Answer::No) {
            naming_.reset();
        }
    });
}

void JoinScreen::join_typed(ui::Form& form, Intents& intents) {
    const Result<std::uint16_t> port =
        trimmed(port_.text()).empty() ? net::default_port : parse_port(port_.text());
    if (!port) {
        error_.report(form, "Port", port.error());
        return;
    }
    const std::string typed(trimmed(address_.text()));
    join(form, servers_->history.address_called(typed).value_or(typed), *port, intents);
}

void JoinScreen::join(ui::Form& form, std::string_view address, std::uint16_t port,
                      Intents& intents) {
    const Result<std::string> player = protocol::clean_name(player_name_.text());
    if (!player) {
        error_.report(form, "Your name", player.error());
        return;
    }
    const Result<net::HostPort> server = net::parse_host_port(address, port);
    if (!server) {
        error_.report(form, "Address", server.error());
        return;
    }
    error_ = {};
    address_.set(server->host);
    port_.set(std::to_string(server->port));
    intents.emplace_back(StoreSettings{StoreSettings::PlayerName{*player}});
    intents.emplace_back(StoreSettings{profile::JoinFields{server->host, server->port}});
    intents.emplace_back(Join{.server = *server, .spectate = spectate_});
}

} // namespace mazewars::screens
