#include "mazewars/screens/guest_menu.hpp"

#include "mazewars/ui/widgets.hpp"

namespace mazewars::screens {

void GuestMenu::respond(ui::Form& form, Intents& intents) {
    const auto join = [&](bool spectate) {
        if (name_.check(form, error_)) {
            intents.emplace_back(Join{.server = server_, .spectate = spectate});
        }
    };
    ui::Rect column = form.window().centred(440, 510);
    logo_.draw(form.list(), column.cut_top(230, ui::gap), ui::Align::Centre);
    ui::Rect room = ui::panel(form.list(), column.cut_top(204, ui::gap), NameField::label);

    form.suggest_focus(NameField::label);
    const bool submitted =
        name_.show(form, room.cut_top(44, ui::gap), error_, intents, {.captioned = false});
    if (ui::primary_button(form, room.cut_top(48, ui::gap), "Join") || submitted) {
        join(false);
    }
    const ui::Rect others = room.cut_top(ui::control_height);
    if (ui::button(form, others.column(0, 3, ui::gap), "Spectate",
                   {.tooltip = "Watch without playing, if the host allows it."})) {
        join(true);
    }
    if (ui::button(form, others.column(1, 3, ui::gap), "Replays")) {
        intents.emplace_back(Open{Page::Replays});
    }
    if (ui::button(form, others.column(2, 3, ui::gap), "Settings")) {
        intents.emplace_back(Open{Page::Settings});
    }
    error_.draw(form.list(), column);
}

} // namespace mazewars::screens
