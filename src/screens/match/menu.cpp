#include "screens/match/menu.hpp"

#include "mazewars/ui/widgets.hpp"
#include "screens/leaving.hpp"
#include "screens/match/ink.hpp"
#include "screens/match/phrases.hpp"

#include <fmt/format.h>

#include <utility>

namespace mazewars::screens::hud {
namespace {

constexpr ui::Icon speech_icon{"M4 5 20 5 20 16 11 16 7 20 7 16 4 16 Z"};
constexpr ui::Icon no_speech_icon{"M4 5 20 5 20 16 11 16 7 20 7 16 4 16 Z M9 8 15 13 M15 8 9 13"};
constexpr ui::Icon door_icon{"M11 4 4 4 4 20 11 20 M10 12 21 12 M17 8 21 12 17 16"};
constexpr ui::Icon ban_icon{"O12 12 8.5 M6 6 18 18"};

ui::Names theme_titles() {
    ui::Names titles;
    for (const render::Theme theme : render::themes) {
        titles.emplace_back(render::name_of(theme)).front() += 'A' - 'a';
    }
    return titles;
}

} // namespace

void Menu::open() {
    open_ = true;
    just_opened_ = true;
    question_.reset();
}

void Menu::respond(ui::Form& form, Intents& intents) {
    const bool opening = std::exchange(just_opened_, false);
    ui::dialog(form, "The match goes on", {820, 410}, [&](ui::Rect room) {
        if (opening) {
            form.focus("Resume");
        }
        declare_choices(form, room.cut_left(350, 24), intents);
        declare_members(form, room);
        if (!opening && form.in_front() &&
            (form.back() ||
             settings_->controls.bindings.pressed(profile::Action::Menu, form.input()))) {
            close();
        }
    });
    if (question_ && ask(form, intents)) {
        question_.reset();
    }
}

void Menu::declare_choices(ui::Form& form, ui::Rect room, Intents& intents) {
    const protocol::Member& me = *client_->me();
    const auto next = [&room] { return room.cut_top(ui::control_height + 4, ui::gap); };
    if (ui::primary_button(form, next(), "Resume")) {
        close();
    }
    if (Role role = me.role;
        !me.spectator &&
        ui::choice(form, next(), "Role", role,
                   {std::string(title_of(Role::Sphere)), std::string(title_of(Role::Cube))},
                   {.tooltip = "A new role begins when you are next hit."})) {
        client_->request(protocol::ChooseRole{role});
        settings_->player.role = role;
        intents.emplace_back(SettingsChanged{});
    }
    if (ui::choice(form, next(), "Theme", settings_->video.theme, theme_titles())) {
        intents.emplace_back(SettingsChanged{});
    }
    if (ui::button(form, next(), "Settings")) {
        intents.emplace_back(Open{Page::Settings});
    }
    const ui::Rect last = room.cut_bottom(ui::control_height + 4, ui::gap);
    if (me.host && ui::button(form, room.cut_bottom(last.h), "End match")) {
        question_ = {Question::Kind::EndMatch};
    }
    if (ui::button(form, last, "Leave")) {
        question_ = {Question::Kind::Leave};
    }
}

void Menu::declare_members(ui::Form& form, ui::Rect room) {
    std::vector<protocol::Member> members = client_->room().members;
    std::ranges::stable_partition(members, [](const protocol::Member& one) { return !one.bot; });
    ui::scroll_list(form, room, "Players", static_cast<int>(members.size()), 36,
                    [&](int index, ui::Rect row) { declare_member(form, row, members.at(index)); });
}

void Menu::declare_member(ui::Form& form, ui::Rect row, const protocol::Member& member) {
    const protocol::Member& me = *client_->me();
    const bool other = member.id != me.id;
    row = row.inset(0, 2);
    form.list().fill(row, ui::colours::well.with_alpha(150), ui::corner_radius);
    const bool guest = other && !member.bot;
    const int count = me.host ? (guest ? 4 : static_cast<int>(other)) : static_cast<int>(guest);
    ui::Rect tools = row.cut_right(static_cast<float>(count) * (row.h + 4) - 4, 6);
    const auto tool = [&](ui::Icon icon, std::string_view label, std::string_view tip, bool on) {
        return ui::icon_button(form, tools.cut_left(row.h, 4), icon, label,
                               {.selected = on, .tooltip = tip, .key = member.name});
    };
    const bool ignored = client_->ignores(member.name);
    if (guest && tool(ignored ? no_speech_icon : speech_icon, "Mute",
                      ignored ? "Show their chat again" : "Hide their chat from you", ignored)) {
        client_->ignore(member.name, !ignored);
    }
    if (guest && me.host &&
        tool(ui::icons::silenced, "Mute for everyone",
             member.muted ? "Let them chat again" : "Mute them for everyone", member.muted)) {
        client_->decree(protocol::Mute{member.id, !member.muted});
    }
    if (other && me.host && tool(door_icon, "Kick", "Kick", false)) {
        question_ = {Question::Kind::Kick, member.id, member.name};
    }
    if (guest && me.host && tool(ban_icon, "Ban", "Ban", false)) {
        question_ = {Question::Kind::Ban, member.id, member.name};
    }

    const ui::Rect mark = row.cut_left(30);
    if (member.spectator) {
        form.list().icon(mark.centred(16, 16), ui::icons::eye, ui::colours::muted);
    } else {
        draw_chip(form.list(), mark.centre(), 6, member, {});
    }
    const std::string note = member.bot ? "bot" : fmt::format("{} ms", member.ping_ms);
    row.cut_right(
        form.list().text(row, note, {{ui::Face::Mono, 13}, ui::colours::muted, ui::Align::Right}),
        6);
    row.cut_left(
        form.list().text(row, member.name,
                         {{ui::Face::Bold, 17}, other ? ui::colours::text : ui::colours::accent}),
        6);
    if (member.host && row.w > 16) {
        form.list().icon(row.cut_left(16), ui::icons::crown, ui::colours::muted);
    }
}

bool Menu::ask(ui::Form& form, Intents& intents) {
    if (question_->kind == Question::Kind::Leave) {
        return ask_to_leave(form, client_->room(), client_->me()->id, intents);
    }
    if (question_->kind != Question::Kind::EndMatch) {
        return ask_about_member(form);
    }
    const std::optional<int> answer =
        ui::ask(form, "End the match?", "Whoever leads now wins.", {"End it", "Cancel"});
    if (answer == 0) {
        client_->decree(protocol::EndMatch{});
    }
    return answer.has_value();
}

bool Menu::ask_about_member(ui::Form& form) {
    using Ban = protocol::Kick::Ban;
    const protocol::Member* member = client_->room().member(question_->id);
    if (member == nullptr || member->name != question_->name) {
        return true;
    }
    if (question_->kind == Question::Kind::Kick) {
        const std::optional<int> answer =
            ui::ask(form, fmt::format("Kick {}?", member->name),
                    member->bot ? "The match goes on with one bot fewer." : "They can join again.",
                    {"Kick", "Cancel"});
        if (answer == 0) {
            client_->decree(protocol::Kick{member->id});
        }
        return answer.has_value();
    }
    const std::optional<int> answer =
        ui::ask(form, fmt::format("Ban {}?", member->name),
                "They cannot join again. Banning the address also keeps out anyone who shares it.",
                {"Ban player", "Ban address too", "Cancel"});
    if (answer && *answer < 2) {
        client_->decree(
            protocol::Kick{member->id, answer == 0 ? Ban::ByKey : Ban::ByKeyAndAddress});
    }
    return answer.has_value();
}

} // namespace mazewars::screens::hud
