// What the lobby opens over itself.
#include "mazewars/screens/lobby_screen.hpp"
#include "mazewars/ui/widgets.hpp"
#include "screens/menus/game_options.hpp"

namespace mazewars::screens {

void LobbyScreen::dialogs(ui::Form& form, Intents& intents) {
    if (std::optional<LevelPicker::Pick> pick = picker_.update(form)) {
        protocol::ChooseLevel choice;
        if (pick->entry) {
            choice.level = std::move(pick->entry->level);
        }
        intents.emplace_back(protocol::AdminCommand{std::move(choice)});
    }
    members_.show_dialog(form, me_, intents);
    bans_.update(form, intents);
    invite_.update(form, intents);
    confirmation_.update(form, intents);
    switch (dialog_) {
    case Dialog::None: break;
    case Dialog::Password: password_dialog(form, intents); break;
    case Dialog::Addresses: addresses_dialog(form, intents); break;
    case Dialog::Badge: badge_dialog(form, intents); break;
    }
}

void LobbyScreen::badge_dialog(ui::Form& form, Intents& intents) {
    BadgePicker::Wearer wearer{me_.role, context_.theme};
    for (const protocol::Member& member : room_->members) {
        if (!member.bot && member.id != me_.id) {
            wearer.taken.push_back(member.badge);
        }
    }
    ui::dialog(form, "Colour and mark", {600, BadgePicker::height + 120}, [&](ui::Rect room) {
        ui::Rect foot = room.cut_bottom(ui::control_height, 12);
        if (BadgeWish wish{me_.badge.colour, me_.badge.mark};
            badges_.show(form, room, wish, wearer)) {
            intents.emplace_back(StoreSettings{wish});
        }
        form.suggest_focus(fmt::format("Colour/{}", name_of(me_.badge.colour)));
        if (ui::primary_button(form, foot.cut_right(120, ui::gap), "Done") || form.back()) {
            dialog_ = Dialog::None;
        }
        form.list().text(foot, "In a team you wear its colour, and your own mark.",
                         {ui::type::small, ui::colours::muted});
    });
}

void LobbyScreen::password_dialog(ui::Form& form, Intents& intents) {
    ui::dialog(form, "Password", {500, 200}, [&](ui::Rect room) {
        form.list().text(room.cut_top(24, ui::gap),
                         "Newcomers must give it. Leave it empty for none.");
        form.suggest_focus("Password");
        const ui::FieldEvents events = ui::text_field(
            form, next_option(room), "Password", password_, {.password = true, .captioned = false});
        const ui::Answer answer = ui::yes_or_cancel(form, room, "Save");
        if (answer == ui::Answer::Yes || events.submitted) {
            intents.emplace_back(protocol::AdminCommand{protocol::SetPassword{password_.text()}});
            dialog_ = Dialog::None;
        }
        if (answer == ui::Answer::No) {
            dialog_ = Dialog::None;
        }
    });
}

void LobbyScreen::addresses_dialog(ui::Form& form, Intents& intents) {
    const auto count = static_cast<int>(context_.addresses.size());
    constexpr float pitch = option_height + option_gap;
    ui::dialog(form, "This computer's addresses",
               {640, static_cast<float>(std::min(count, 8)) * pitch + 116}, [&](ui::Rect room) {
                   ui::Rect foot = room.cut_bottom(ui::control_height, 12);
                   const ui::Rect close = foot.cut_right(120);
                   form.list().text(foot, fmt::format("Key: {}", context_.fingerprint),
                                    {ui::type::figures, ui::colours::muted});
                   ui::scroll_list(form, room, "Addresses", count, pitch, [&](int i, ui::Rect row) {
                       const std::string& address = context_.addresses[i];
                       row.h = option_height;
                       if (ui::button(form, row.cut_right(76, ui::gap), "Copy", {.key = address})) {
                           form.requests().copy = address;
                           intents.emplace_back(Notify{fmt::format("Copied {}", address)});
                       }
                       form.list().text(row, address, {.font = ui::type::figures});
                   });
                   form.suggest_focus("Close");
                   if (ui::button(form, close, "Close") || form.back()) {
                       dialog_ = Dialog::None;
                   }
               });
}

} // namespace mazewars::screens
