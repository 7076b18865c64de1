#include "mazewars/screens/invite_prompt.hpp"

#include "mazewars/ui/widgets.hpp"
#include "screens/menus/game_options.hpp"

namespace mazewars::screens {

void InvitePrompt::respond(ui::Form& form, Intents& intents) {
    std::vector<std::pair<std::string_view, std::string>> facts;
    facts.reserve(invite_.addresses.size() + 2);
    for (const net::Address& address : invite_.addresses) {
        facts.emplace_back(facts.empty() ? "At" : "", to_string(address));
    }
    if (invite_.rendezvous) {
        facts.emplace_back("By way of", to_string(*invite_.rendezvous));
    }
    facts.emplace_back("Key", fingerprint(invite_.game));

    constexpr float pitch = 24;
    constexpr float caption_width = 110;
    ui::Answer answer = ui::Answer::NotYet;
    const float height = 236 + pitch * static_cast<float>(facts.size());
    ui::dialog(form, "Join this game?", {600, height}, [&](ui::Rect room) {
        ui::DrawList& list = form.list();
        list.paragraph(room.cut_top(54),
                       "You have opened an invite. If you join, its host will see "
                       "your name and your IP address.");
        for (const auto& [caption, value] : facts) {
            ui::Rect row = room.cut_top(pitch);
            list.text(row.cut_left(caption_width), caption, {ui::type::small, ui::colours::muted});
            list.text(row, value, {ui::type::figures, ui::colours::muted});
        }
        room.cut_top(12);
        ui::Rect row = next_option(room);
        list.text(row.cut_left(caption_width), NameField::label);
        const bool submitted = name_.show(form, row, error_, intents, {.captioned = false});
        error_.draw(list, ui::Rect(room).cut_left(room.w - 270));
        answer = ui::yes_or_cancel(form, room, "Join");
        answer = submitted ? ui::Answer::Yes : answer;
    });
    if (answer == ui::Answer::No) {
        intents.emplace_back(Back{});
    } else if (answer == ui::Answer::Yes && name_.check(form, error_)) {
        intents.emplace_back(Back{});
        intents.emplace_back(Join{invite_});
    }
}

} // namespace mazewars::screens
