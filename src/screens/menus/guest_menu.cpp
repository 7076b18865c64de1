#include "mazewars/screens/guest_menu.hpp"

#include "mazewars/protocol/words.hpp"
#include "mazewars/screens/logo.hpp"
#include "mazewars/ui/widgets.hpp"

#include <algorithm>

namespace mazewars::screens {
namespace {

constexpr std::string_view guest_name_label = "Your name";

} // namespace

void GuestMenu::respond(ui::Form& form, Intents& intents) {
    if (std::exchange(known_name_, settings_->player.name) != settings_->player.name) {
        // Typing replaces it.
        player_name_.set(known_name_);
        player_name_.select_all();
    }
    ui::Rect column = form.window().centred(440, 510);
    draw_logo(form, column.cut_top(230, ui::gap));
    ui::Rect room = ui::panel(form.list(), column.cut_top(204, ui::gap), guest_name_label);

    form.suggest_focus(guest_name_label);
    const ui::FieldEvents events =
        ui::text_field(form, room.cut_top(44, ui::gap), guest_name_label, player_name_,
                       {.wrong = !error_.message.empty(), .captioned = false});
    error_ = events.changed ? FieldError{} : error_;
    if (ui::primary_button(form, room.cut_top(48, ui::gap), "Join") || events.submitted) {
        join(form, false, intents);
    }
    const ui::Rect others = room.cut_top(ui::control_height);
    if (ui::button(form, others.column(0, 3, ui::gap), "Spectate",
                   {.tooltip = "Watch without playing, if the host allows it."})) {
        join(form, true, intents);
    }
    if (ui::button(form, others.column(1, 3, ui::gap), "Replays")) {
        intents.emplace_back(Open{Page::Replays});
    }
    if (ui::button(form, others.column(2, 3, ui::gap), "Settings")) {
        intents.emplace_back(Open{Page::Settings});
    }
    error_.draw(form.list(), column);
}

void GuestMenu::draw_logo(ui::Form& form, ui::Rect rect) {
    const float scale = form.list().scale();
    const int width = std::max(2, static_cast<int>(logo_size.x * rect.h / logo_size.y * scale));
    if (!logo_ || logo_->width != width) {
        logo_ = std::make_shared<const Image>(paint_logo(form.fonts(), width));
    }
    form.list().image(rect.centred(static_cast<float>(logo_->width) / scale,
                                   static_cast<float>(logo_->height) / scale),
                      logo_);
}

void GuestMenu::join(ui::Form& form, bool spectate, Intents& intents) {
    const Result<std::string> player = protocol::clean_name(player_name_.text());
    if (!player) {
        error_.report(form, guest_name_label, player.error());
        return;
    }
    intents.emplace_back(StoreSettings{StoreSettings::PlayerName{*player}});
    intents.emplace_back(Join{.server = server_, .spectate = spectate});
}

} // namespace mazewars::screens
