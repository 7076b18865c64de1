#include "screens/match/match_menu.hpp"

#include "mazewars/hud/choices.hpp"
#include "mazewars/render/theme.hpp"
#include "screens/leaving.hpp"

#include <utility>

namespace mazewars::screens {
namespace {

/// True once the question is settled.
bool ask_to_end_match(ui::Form& form, Intents& intents) {
    const std::optional<int> answer =
        ui::ask(form, "End the match?", "Whoever leads now wins.", {"End it", "Cancel"});
    if (answer == 0) {
        intents.emplace_back(protocol::AdminCommand{protocol::EndMatch{}});
    }
    return answer.has_value();
}

} // namespace

void MatchMenu::open() {
    open_ = true;
    just_opened_ = true;
    question_ = Question::None;
}

void MatchMenu::respond(ui::Form& form, const protocol::Member& me, Intents& intents) {
    const bool opening = std::exchange(just_opened_, false);
    ui::dialog(form, "The match goes on", {740, 410}, [&](ui::Rect room) {
        if (opening) {
            form.focus("Resume");
        }
        declare_choices(form, room.cut_left(350, 24), me, intents);
        members_.show(form, room, me);
        if (!opening && form.in_front() &&
            (form.back() ||
             settings_->controls.bindings.pressed(profile::Action::Menu, form.input()))) {
            close();
        }
    });
    members_.show_dialog(form, me, intents);
    if ((question_ == Question::EndMatch && ask_to_end_match(form, intents)) ||
        (question_ == Question::Leave && ask_to_leave(form, *room_, me.id, intents))) {
        question_ = Question::None;
    }
}

void MatchMenu::declare_choices(ui::Form& form, ui::Rect room, const protocol::Member& me,
                                Intents& intents) {
    const auto next = [&room] { return room.cut_top(ui::control_height + 4, ui::gap); };
    if (ui::primary_button(form, next(), "Resume")) {
        close();
    }
    if (Role role = me.role;
        !me.spectator &&
        hud::choice_among(form, next(), "Role", role, roles,
                          {.tooltip = "A new role begins when you are next hit."})) {
        intents.emplace_back(protocol::Request{protocol::ChooseRole{role}});
    }
    if (Theme theme = settings_->video.theme;
        hud::choice_among(form, next(), "Theme", theme, render::themes)) {
        intents.emplace_back(StoreSettings{theme});
    }
    if (ui::button(form, next(), "Settings")) {
        intents.emplace_back(Open{Page::Settings});
    }
    const ui::Rect last = room.cut_bottom(ui::control_height + 4, ui::gap);
    if (me.host && ui::button(form, room.cut_bottom(last.h), "End match")) {
        question_ = Question::EndMatch;
    }
    if (ui::button(form, last, "Leave")) {
        question_ = Question::Leave;
    }
}

} // namespace mazewars::screens
