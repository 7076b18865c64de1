#include "screens/match/match_menu.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/choices.hpp"
#include "mazewars/render/theme.hpp"
#include "mazewars/screens/field_error.hpp"
#include "screens/ladder/attempt_panels.hpp"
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

/// Whether the server will keep a player who goes to watch out of the rest of the match.
bool watching_is_final(const protocol::Room& room) {
    const auto people = std::ranges::count_if(room.members, [](const protocol::Member& member) {
        return !member.bot && !member.spectator;
    });
    return spec_of(room.match_rules.mode).stand_ins ||
           (!room.settings.allow_spectators && people > 1);
}

} // namespace

void MatchMenu::open() {
    open_ = true;
    just_opened_ = true;
    question_ = Question::None;
    before_switch_.reset();
    refusal_.clear();
}

void MatchMenu::hear(std::span<const protocol::RoomEvent> events, const protocol::Member& me) {
    if (!before_switch_) {
        return;
    }
    if (me.team != before_switch_->team || me.spectator != before_switch_->spectator) {
        before_switch_.reset();
        close();
        return;
    }
    for (const protocol::RoomEvent& event : events) {
        if (const auto* line = std::get_if<protocol::ChatLine>(&event);
            line != nullptr && line->name.empty()) {
            refusal_ = refusal_.empty() ? line->text : refusal_;
        }
    }
}

void MatchMenu::respond(ui::Form& form, const protocol::Member& me, bool paused, Intents& intents) {
    const bool opening = std::exchange(just_opened_, false);
    const ui::Vec size{760, attempt_ != nullptr ? 264.F : 456.F};
    ui::dialog(form, paused ? "Paused" : "The match goes on", size, [&](ui::Rect room) {
        if (opening) {
            form.focus("Resume");
        }
        if (attempt_ == nullptr) {
            declare_choices(form, room.cut_left(370, 24), me, intents);
            const bool company =
                std::ranges::count(room_->members, false, &protocol::Member::bot) > 1;
            if (me.admin || (me.host && company)) {
                declare_admin_row(form, room.cut_bottom(ui::control_height + 4, ui::gap),
                                  paused && company, intents);
            }
            members_.show(form, room, me);
        } else if (declare_attempt_menu(form, room, *attempt_, intents)) {
            close();
        }
        if (!opening && form.in_front() &&
            (form.back() ||
             settings_->controls.bindings.pressed(profile::Action::Menu, form.input()))) {
            close();
        }
    });
    members_.show_dialog(form, me, intents);
    bans_.update(form, intents);
    if ((question_ == Question::Watch && ask_to_watch(form, me, intents)) ||
        (question_ == Question::EndMatch && ask_to_end_match(form, intents)) ||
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
        !me.spectator && !spec_of(room_->match_rules.mode).deals_roles &&
        hud::choice_among(form, next(), "Role", role, roles,
                          {.tooltip = "A new role begins when you are next hit."})) {
        intents.emplace_back(protocol::Request{protocol::ChooseRole{role}});
    }
    if (me.team != Team::None) {
        declare_teams(form, next(), me, intents);
    }
    if (Theme theme = settings_->video.theme;
        hud::choice_among(form, next(), "Theme", theme, render::themes)) {
        intents.emplace_back(StoreSettings{theme});
    }
    const ui::Rect pair = next();
    declare_watching(form, pair.column(0, 2, ui::gap), me, intents);
    if (ui::button(form, pair.column(1, 2, ui::gap), "Settings")) {
        intents.emplace_back(Open{Page::Settings});
    }
    const ui::Rect last = room.cut_bottom(ui::control_height + 4, ui::gap);
    if (me.in_charge() && ui::button(form, last.column(0, 2, ui::gap), "End match")) {
        question_ = Question::EndMatch;
    }
    if (ui::button(form, me.in_charge() ? last.column(1, 2, ui::gap) : last, "Leave")) {
        question_ = Question::Leave;
    }
    FieldError{.message = refusal_}.draw(form.list(), room);
}

void MatchMenu::declare_admin_row(ui::Form& form, ui::Rect rect, bool paused, Intents& intents) {
    const auto command = [&](const char* line) {
        intents.emplace_back(protocol::Request{protocol::Say{line}});
    };
    if (ui::button(form, rect.column(0, 3, ui::gap), paused ? "Go on" : "Pause",
                   {.tooltip = "For everyone."})) {
        command(paused ? "/resume" : "/pause");
    }
    if (ui::button(form, rect.column(1, 3, ui::gap), "Shuffle",
                   {.enabled = room_->match_rules.team_count() > 0,
                    .tooltip = "Deals the teams afresh."})) {
        command("/shuffle");
    }
    if (ui::button(form, rect.column(2, 3, ui::gap), "Bans")) {
        bans_.open();
    }
}

void MatchMenu::declare_teams(ui::Form& form, ui::Rect rect, const protocol::Member& me,
                              Intents& intents) {
    const int teams = room_->match_rules.team_count();
    // Four names need the whole row.
    const ui::Rect buttons = teams > 2 ? rect : ui::captioned(form.list(), rect, "Team");
    for (int place = 0; place < teams; ++place) {
        const auto team = static_cast<Team>(place + 1);
        const ui::Rect button = buttons.column(place, teams, 4);
        if (ui::button(form, button, name_of(team),
                       {.selected = me.team == team,
                        .tooltip = me.team == team ? "Your team." : "Join this team now."}) &&
            me.team != team) {
            ask_to_switch(protocol::ChooseTeam{team}, me, intents);
        }
        form.list().fill(button.inset(5, 2).cut_bottom(2), hud::member_colour(Hue{}, team));
    }
}

void MatchMenu::declare_watching(ui::Form& form, ui::Rect rect, const protocol::Member& me,
                                 Intents& intents) {
    const bool allowed = me.in_charge() || me.spectator || room_->settings.allow_spectators;
    if (!ui::button(form, rect, me.spectator ? "Play" : "Spectate",
                    {.enabled = allowed,
                     .tooltip = allowed ? "" : "This server does not allow spectators."})) {
        return;
    }
    if (!me.spectator && watching_is_final(*room_)) {
        question_ = Question::Watch;
    } else {
        ask_to_switch(protocol::SetSpectating{!me.spectator}, me, intents);
    }
}

bool MatchMenu::ask_to_watch(ui::Form& form, const protocol::Member& me, Intents& intents) {
    const std::optional<int> answer = ui::ask(
        form, "Watch the rest of the match?",
        fmt::format("{}You will see everything, so you cannot play again until the next match.",
                    spec_of(room_->match_rules.mode).stand_ins ? "A bot takes your place. " : ""),
        {"Watch", "Cancel"});
    if (answer == 0) {
        ask_to_switch(protocol::SetSpectating{true}, me, intents);
    }
    return answer.has_value();
}

void MatchMenu::ask_to_switch(protocol::Request request, const protocol::Member& me,
                              Intents& intents) {
    intents.emplace_back(std::move(request));
    before_switch_ = me;
    refusal_.clear();
}

} // namespace mazewars::screens
