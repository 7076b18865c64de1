#include "mazewars/screens/join_screen.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/net/host_port.hpp"
#include "mazewars/ui/widgets.hpp"
#include "screens/menus/game_options.hpp"
#include "screens/menus/server_rows.hpp"

namespace mazewars::screens {
namespace {

/// Room for an invite with some of a chat around it.
constexpr std::size_t max_address_bytes = 1024;

ServerRow row_of(const client::SavedStatus& known, const std::string& address,
                 const std::string& alias) {
    if (const std::optional<client::LiveServer>& live = known.server) {
        return {.key = address,
                .title = alias.empty() ? live->summary.name : alias,
                .detail = fmt::format("{} · {}", address, live->summary.map),
                .game = &live->summary,
                .ping = live->ping,
                .compatible = live->compatible};
    }
    using State = client::SavedStatus::State;
    return {.key = address,
            .title = alias.empty() ? address : alias,
            .detail = alias.empty() ? "" : address,
            .note = known.state == State::Asking        ? "Asking…"
                    : known.state == State::UnknownHost ? "Unknown host"
                                                        : "No answer"};
}

/// An address, or a few words in place of an invite.
std::string short_form(const std::string& address) {
    const Result<online::Invite> invite = online::parse_invite(address);
    return invite ? fmt::format("The invite of {}", fingerprint(invite->game)) : address;
}

/// Nobody is asked how such a game is doing, since that would take its rendezvous service.
ServerRow row_of_invite(const profile::SavedServer& server) {
    return {.key = server.address,
            .title = server.alias.empty() ? "A game by invite" : server.alias,
            .detail = short_form(server.address)};
}

client::SavedStatus saved_status(const client::Listing& listing, const std::string& address) {
    const Result<net::HostPort> server = net::parse_host_port(address);
    if (!server) {
        return {.state = client::SavedStatus::State::UnknownHost};
    }
    const auto found = listing.saved.find(*server);
    return found == listing.saved.end() ? client::SavedStatus{} : found->second;
}

Result<online::ServerAddress> server_at(std::string_view address, std::uint16_t usual_port) {
    if (online::mentions_invite(address)) {
        return online::parse_server_address(address);
    }
    const Result<net::HostPort> named = net::parse_host_port(address, usual_port);
    return named ? Result<online::ServerAddress>(*named) : named.error();
}

} // namespace

JoinScreen::JoinScreen(const ui::Fonts& fonts, const profile::Settings& settings,
                       const KnownServers& servers)
    : Screen(fonts), servers_(&servers), name_(settings),
      address_(settings.join.address, max_address_bytes),
      port_(std::to_string(settings.join.port), 16),
      public_games_(settings.internet, servers.public_games) {}

void JoinScreen::respond(ui::Form& form, Intents& intents) {
    const PageFrame frame = page_frame(form, "Join Game");
    if (frame.back) {
        intents.emplace_back(Back{});
    }
    ui::Rect body = frame.body_and_footer();
    if (address_panel(form, body.cut_left(std::max(370.F, body.w * 0.36F), column_gap), intents)) {
        join_typed(form, intents);
    }
    nearby_panel(form, body.row(0, 2, column_gap), intents);
    saved_panel(form, body.row(1, 2, column_gap), intents);

    if (const std::optional<online::Invite> picked = public_games_.update(form, intents)) {
        join(form, to_string(*picked), net::default_port, intents);
    } else if (naming_) {
        alias_dialog(form, intents);
    }
    confirmation_.update(form, intents);
}

bool JoinScreen::address_panel(ui::Form& form, ui::Rect rect, Intents& intents) {
    ui::DrawList& list = form.list();
    ui::Rect rows = ui::panel(list, rect.cut_top(142, column_gap), "You");
    // An address needs more of a row than the usual caption leaves.
    const auto row_for = [&](std::string_view label) {
        ui::Rect row = next_option(rows);
        list.text(row.cut_left(104), label);
        return row;
    };
    bool submitted =
        name_.show(form, row_for(NameField::label), error_, intents, {.captioned = false});
    const auto field = [&](std::string_view label, ui::TextField& text, ui::FieldOptions options) {
        options.captioned = false;
        submitted |= error_.text_field(form, row_for(label), label, text, options).submitted;
    };
    ui::toggle(form, next_option(rows), "Join as a spectator", spectate_,
               {.tooltip = "Watch without playing, if the host allows it."});

    rows = ui::panel(list, rect, "By invite or address");
    form.suggest_focus("Address");
    field("Address", address_, {.placeholder = "Invite, name, IP or alias"});
    field("Port", port_, {.enabled = !online::mentions_invite(address_.text())});
    rows.cut_top(option_gap);
    submitted = ui::primary_button(form, rows.cut_top(44, ui::padding), "Join") || submitted;
    const ui::Rect more = rows.cut_bottom(ui::control_height, ui::gap);
    error_.draw(list, rows.cut_top(110),
                "Paste a friend's invite here, or the address that the host's lobby shows.");
    if (ui::button(form, more, "Public games…")) {
        public_games_.open(form, intents);
    }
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
    ui::scroll_list(
        form, room, "Nearby", static_cast<int>(nearby.size()), server_row_height,
        [&](int i, ui::Rect row) {
            const std::string address = net::to_string(nearby[i].address);
            if (server_row(form, row, "Nearby", row_of({.server = nearby[i]}, address, ""))) {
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
            if (server_row(form, row, "Saved",
                           online::mentions_invite(server.address)
                               ? row_of_invite(server)
                               : row_of(saved_status(servers_->listing, server.address),
                                        server.address, server.alias))) {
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
                confirmation_.ask({"Delete this server?",
                                   fmt::format("{} will be forgotten, with its alias and its key.",
                                               short_form(server.address)),
                                   "Delete", ForgetServer{server.address}});
            }
        });
}

void JoinScreen::alias_dialog(ui::Form& form, Intents& intents) {
    ui::dialog(form, "Name this server", {520, 250}, [&](ui::Rect room) {
        form.list().text(room.cut_top(24, ui::gap), short_form(*naming_),
                         {ui::type::figures, ui::colours::muted});
        form.suggest_focus("Alias");
        const ui::FieldEvents events = alias_error_.text_field(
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
    const bool needs_no_port =
        trimmed(port_.text()).empty() || online::mentions_invite(address_.text());
    const Result<std::uint16_t> port = needs_no_port ? net::default_port : parse_port(port_.text());
    if (!port) {
        error_.report(form, "Port", port.error());
        return;
    }
    const std::string typed(trimmed(address_.text()));
    join(form, servers_->history.address_called(typed).value_or(typed), *port, intents);
}

void JoinScreen::join(ui::Form& form, std::string_view address, std::uint16_t port,
                      Intents& intents) {
    if (!name_.check(form, error_)) {
        return;
    }
    const Result<online::ServerAddress> server = server_at(address, port);
    if (!server) {
        error_.report(form, "Address", server.error());
        return;
    }
    error_ = {};
    if (const auto* named = std::get_if<net::HostPort>(&*server)) {
        address_.set(named->host);
        port_.set(std::to_string(named->port));
        intents.emplace_back(StoreSettings{profile::JoinFields{named->host, named->port}});
    } else {
        // Or the next invite would be pasted behind this one.
        address_.set({});
    }
    intents.emplace_back(Join{.server = *server, .spectate = spectate_});
}

} // namespace mazewars::screens
