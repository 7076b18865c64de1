#include "mazewars/screens/match_menu.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/choices.hpp"
#include "mazewars/render/theme.hpp"
#include "mazewars/screens/field_error.hpp"
#include "screens/ladder/attempt_panels.hpp"
#include "screens/room_controls.hpp"

#include <utility>

namespace mazewars::screens {
namespace {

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
    confirmation_ = to_watch_ = {};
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
            const bool company = people_in(*room_) > 1;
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
    confirmation_.update(form, intents);
    if (to_watch_.update(form, intents)) {
        await_switch(me);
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
        const int teams = room_->match_rules.team_count();
        // Four names need the whole row.
        const ui::Rect row = teams > 2 ? next() : ui::captioned(form.list(), next(), "Team");
        if (const std::optional<Team> team = team_buttons(form, row, teams, me)) {
            intents.emplace_back(protocol::Request{protocol::ChooseTeam{*team}});
            await_switch(me);
        }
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
        confirmation_.ask({"End the match?", "Whoever leads now wins.", "End it",
                           protocol::AdminCommand{protocol::EndMatch{}}});
    }
    if (ui::button(form, me.in_charge() ? last.column(1, 2, ui::gap) : last, "Leave")) {
        confirmation_.ask_to_leave(*room_, me, intents);
    }
    FieldError{.message = refusal_}.draw(form.list(), room.inset(0, 4),
                                         rules_in_brief(room_->match_rules.mode));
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

void MatchMenu::declare_watching(ui::Form& form, ui::Rect rect, const protocol::Member& me,
                                 Intents& intents) {
    const bool allowed = me.in_charge() || me.spectator || room_->settings.allow_spectators;
    if (!ui::button(form, rect, me.spectator ? "Play" : "Spectate",
                    {.enabled = allowed,
                     .tooltip = allowed ? "" : "This server does not allow spectators."})) {
        return;
    }
    const protocol::Request request = protocol::SetSpectating{!me.spectator};
    if (!me.spectator && watching_is_final(*room_)) {
        const bool stand_in = spec_of(room_->match_rules.mode).stand_ins;
        to_watch_.ask(
            {"Watch the rest of the match?",
             fmt::format(
                 "{}You will see everything, so you cannot play again until the next match.",
                 stand_in ? "A bot takes your place. " : ""),
             "Watch", request});
    } else {
        intents.emplace_back(request);
        await_switch(me);
    }
}

void MatchMenu::await_switch(const protocol::Member& me) {
    before_switch_ = me;
    refusal_.clear();
}

} // namespace mazewars::screens
