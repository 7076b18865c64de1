// The ways in which a host brings people into the lobby.
#include "mazewars/screens/lobby_screen.hpp"
#include "mazewars/ui/widgets.hpp"
#include "screens/menus/game_options.hpp"

namespace mazewars::screens {

void LobbyScreen::sharing_controls(ui::Form& form, ui::Rect rect, Intents& intents) {
    if (ui::button(
            form, rect.cut_left(160, ui::padding), "Invite friends",
            {.tooltip =
                 "Makes a link for friends elsewhere. It asks your router to open a port."})) {
        invite_.open(form, intents);
    }
    if (bool on = context_.admits_browsers();
        browsers_toggle(form, rect.cut_left(220).centred(220, option_height), on)) {
        intents.emplace_back(AdmitBrowsers{on});
    }
}

/// Large enough to be read off a projector from the back of a room.
void LobbyScreen::browser_banner(ui::Form& form, ui::Rect& body, Intents& intents) const {
    const std::string url = "http://" + context_.addresses.front();
    const ui::Rect rect = body.cut_top(std::clamp(body.h * 0.15F, 68.F, 96.F), column_gap);
    ui::DrawList& list = form.list();
    ui::panel(list, rect);
    ui::Rect room = rect.inset(ui::padding, 6);
    if (ui::icon_button(form, room.cut_right(36, ui::gap).centred(36, 36), ui::icons::copy,
                        "Copy the address for browsers")) {
        form.requests().copy = url;
        intents.emplace_back(Notify{fmt::format("Copied {}", url)});
    }
    list.text(room.cut_top(20), "To join from a browser, open",
              {ui::type::small, ui::colours::muted, ui::Align::Centre});
    ui::Font font{ui::Face::Mono, room.h * 0.8F};
    font.size *= std::min(1.F, room.w / form.fonts().width(url, font));
    list.text(room, url, {font, ui::colours::accent, ui::Align::Centre});
}

} // namespace mazewars::screens
