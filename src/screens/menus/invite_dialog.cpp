#include "mazewars/screens/invite_dialog.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/ui/widgets.hpp"
#include "screens/menus/game_options.hpp"
#include "screens/menus/spinner.hpp"

namespace mazewars::screens {
namespace {

constexpr std::string_view service_label = "Rendezvous service";
constexpr std::string_view copy_label = "Copy the link";

/// The link is held back until it has stopped changing.
void link_row(ui::Form& form, ui::Rect row, const online::Reachability& status, Intents& intents) {
    const std::string link = to_string(status.invite());
    if (status.settled()) {
        form.suggest_focus(copy_label);
    }
    if (ui::primary_button(form, row.cut_right(170, ui::gap), copy_label,
                           {.enabled = status.settled()})) {
        form.requests().copy = link;
        intents.emplace_back(Notify{"Copied the link. Paste it into a chat."});
    }
    form.list().fill(row, ui::colours::well, ui::corner_radius);
    form.list().text(row.inset(10, 0), status.settled() ? link : "", {.font = ui::type::figures});
}

void draw_verdict(ui::Form& form, ui::Rect room, const online::Reachability& status) {
    ui::DrawList& list = form.list();
    ui::Rect row = room.cut_top(30, 4);
    const ui::Rect mark = row.cut_left(22, 10);
    if (!status.settled()) {
        draw_spinner(form, mark.centre());
        list.text(row, "Finding a way in for your friends…", {.font = ui::type::strong});
    } else if (status.reachable()) {
        list.icon(mark, ui::icons::check, ui::colours::good);
        list.text(row, "Friends anywhere can join with this link",
                  {ui::type::strong, ui::colours::good});
    } else {
        list.icon(mark, ui::icons::alert, ui::colours::warning);
        list.text(row, "Friends elsewhere cannot join yet",
                  {ui::type::strong, ui::colours::warning});
    }
    room.cut_left(32);
    for (const std::string& sentence : status.explain()) {
        room.cut_top(list.paragraph(room, sentence, {ui::type::small, ui::colours::text}), 4);
    }
}

} // namespace

void InviteDialog::open(ui::Form& form, Intents& intents) {
    open_ = true;
    error_ = {};
    if (const std::optional<online::Reachability> status = status_()) {
        const auto& [service, listed] = status->options;
        service_.set(service ? to_string(*service) : "");
        listed_ = listed;
        return;
    }
    service_.set(settings_->rendezvous);
    listed_ = settings_->listed;
    intents.emplace_back(GoOnline{typed_options(form).value_or(online::OnlineOptions{})});
}

std::optional<online::OnlineOptions> InviteDialog::typed_options(ui::Form& form) {
    if (trimmed(service_.text()).empty()) {
        listed_ = false;
        return online::OnlineOptions{};
    }
    const Result<net::HostPort> service = online::parse_rendezvous_address(service_.text());
    if (!service) {
        error_.report(form, service_label, service.error());
        return std::nullopt;
    }
    return online::OnlineOptions{*service, listed_};
}

void InviteDialog::update(ui::Form& form, Intents& intents) {
    const std::optional<online::Reachability> status = open_ ? status_() : std::nullopt;
    if (!status) {
        return;
    }
    ui::dialog(form, "Invite friends", {780, 476}, [&](ui::Rect room) {
        link_row(form, room.cut_top(40, 12), *status, intents);
        ui::Rect foot = room.cut_bottom(44, 4);
        const ui::Rect rows = room.cut_bottom(height_of_rows(2), 12);
        form.list().fill(room.cut_bottom(1, 4), ui::colours::line);
        draw_verdict(form, room, *status);
        service_rows(form, rows, status->options, intents);

        const ui::Rect close = foot.cut_right(120, ui::gap).cut_bottom(ui::control_height);
        const ui::Rect stop = foot.cut_right(130, ui::padding).cut_bottom(ui::control_height);
        error_.draw(form.list(), foot,
                    "A service gets friends past routers that will not open a port. Your club may "
                    "have one, or run \"mazewars rendezvous\".");
        if (ui::button(form, stop, "Go offline")) {
            intents.emplace_back(GoOffline{});
            intents.emplace_back(Notify{"Your router and the service are no longer used."});
            open_ = false;
        }
        if (ui::button(form, close, "Close") || form.back()) {
            open_ = false;
        }
    });
}

void InviteDialog::service_rows(ui::Form& form, ui::Rect rows, const online::OnlineOptions& in_use,
                                Intents& intents) {
    ui::Rect row = next_option(rows);
    form.list().text(row.cut_left(200), service_label);
    const ui::Rect use = row.cut_right(120, ui::gap);
    const ui::FieldEvents events = error_.text_field(form, row, service_label, service_,
                                                     {.placeholder = "None", .captioned = false});
    bool changed = ui::button(form, use, "Use") || events.submitted;
    changed |= ui::toggle(form, next_option(rows), "List this game there, for anyone to join",
                          listed_, {.enabled = in_use.rendezvous.has_value()});
    if (!changed) {
        return;
    }
    const std::optional<online::OnlineOptions> options = typed_options(form);
    if (!options) {
        listed_ = in_use.listed;
        return;
    }
    profile::InternetFields stored = *settings_;
    stored.rendezvous = options->rendezvous ? to_string(*options->rendezvous) : "";
    stored.listed = options->listed;
    intents.emplace_back(StoreSettings{stored});
    intents.emplace_back(GoOnline{*options});
}

} // namespace mazewars::screens
