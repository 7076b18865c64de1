#include "mazewars/screens/lobby_screen.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/choices.hpp"
#include "mazewars/hud/emblems.hpp"
#include "mazewars/ui/widgets.hpp"
#include "screens/menus/game_options.hpp"
#include "screens/room_controls.hpp"

#include <algorithm>

namespace mazewars::screens {
namespace {

using protocol::AdminCommand;
using protocol::Member;
using protocol::Request;

constexpr Duration draft_lasts = 700ms;
constexpr float role_card_height = 64;
constexpr float badge_button_height = 30;
/// Room for the level's name, its facts and the host's two buttons.
constexpr float least_preview_height = 140;

bool role_card(ui::Form& form, ui::Rect rect, Role role, bool chosen) {
    const hud::RoleCard& card = hud::card_of(role);
    const std::string title = hud::title_of(role);
    const ui::Options options{.selected = chosen};
    const ui::Touch touch = form.touch(rect, title, options);
    ui::DrawList& list = form.list();
    ui::control_face(list, rect, touch, options);
    ui::Rect room = rect.inset(10, 3);
    list.icon(room.cut_left(34, 10), card.icon, chosen ? ui::colours::accent : ui::colours::muted);
    list.text(room.cut_top(22), title,
              {ui::type::strong, chosen ? ui::colours::accent : ui::colours::text});
    ui::Font font{ui::Face::Bold, 13.5F};
    if (ui::wrapped(form.fonts(), card.summary, font, room.w).size() > 2) {
        font.size = 12;
    }
    list.paragraph(room, card.summary, {font, ui::colours::muted});
    if (touch.activated) {
        form.cue(ui::UiSound::Accept);
    }
    return touch.activated;
}

} // namespace

LobbyScreen::LobbyScreen(const ui::Fonts& fonts, const protocol::Room& room, hud::ChatBox& chat,
                         LobbyContext context)
    : Screen(fonts), room_(&room), context_(std::move(context)), members_(room, context_.ignores),
      picker_(context_.list_levels), bans_(context_.list_bans),
      invite_(context_.online_status, context_.internet), chat_(&chat) {}

void LobbyScreen::respond(ui::Form& form, Intents& intents) {
    if (const Member* me = room_->member(context_.me)) {
        me_ = *me;
    }
    PageFrame frame = page_frame(form, room_->settings.name, "Leave");
    if (frame.back && me_.host) {
        confirmation_.ask_to_leave(*room_, me_, intents);
    } else if (frame.back) {
        confirmation_.ask({"Leave the game?", "It stays among your saved servers in Join Game.",
                           "Leave the game", Leave{}, "Stay"});
    }
    header(form, frame.header, intents);
    const float width = frame.body.w;
    players_panel(form, frame.body.cut_left(width * 0.275F, column_gap));
    if (context_.admits_browsers && context_.admits_browsers()) {
        browser_banner(form, frame.body, intents);
    }
    match_panel(form, frame.body.cut_left(width * 0.375F, column_gap), intents);
    const float team_row = room_->settings.rules.team_count() > 0 ? option_height + option_gap : 0;
    const float cards = roles.size() * (role_card_height + option_gap) + badge_button_height;
    role_panel(form, frame.body.cut_top(cards + team_row + 20, column_gap), intents);
    if (room_->outcome && context_.last_match != nullptr) {
        replay_buttons(form, frame.body.cut_top(ui::control_height, column_gap),
                       *context_.last_match, intents);
    }
    chat_panel(form, frame.body, intents);
    footer(form, frame.footer, intents);
    dialogs(form, intents);
}

void LobbyScreen::header(ui::Form& form, ui::Rect rect, Intents& intents) {
    if (context_.addresses.empty()) {
        return;
    }
    const std::string& address = context_.addresses.front();
    const bool invite = online::mentions_invite(address);
    const ui::Rect more = me_.in_charge() ? rect.cut_right(36, 6).centred(36, 36) : ui::Rect{};
    if (ui::button(form, rect.cut_right(76, 10).centred(76, 36), "Copy",
                   {.tooltip = "Copy the address, to send to a friend."})) {
        form.requests().copy = address;
        intents.emplace_back(Notify{fmt::format("Copied {}", invite ? "the invite" : address)});
    }
    if (!more.empty() &&
        ui::icon_button(form, more, ui::icons::more, "All addresses, and the key")) {
        dialog_ = Dialog::Addresses;
    }
    form.list().text(rect, invite ? "Invite" : address,
                     {{ui::Face::Mono, 16}, ui::colours::text, ui::Align::Right, true});
}

void LobbyScreen::footer(ui::Form& form, ui::Rect rect, Intents& intents) {
    const bool pad_start = form.in_front() && form.input().pressed(ui::Key::PadStart);
    const ui::Rect main = rect.cut_right(190, ui::gap);
    const bool may_watch = me_.in_charge() || me_.spectator || room_->settings.allow_spectators;
    if (may_watch &&
        ui::button(form, rect.cut_right(116, ui::gap), me_.spectator ? "Play" : "Spectate")) {
        intents.emplace_back(Request{protocol::SetSpectating{!me_.spectator}});
    }
    std::string note;
    if (me_.in_charge()) {
        note = me_.host ? "This game is private. To play with friends, use Host Game."
                        : "You are an admin here. Type /help in the chat.";
        form.suggest_focus("Start match");
        if (ui::primary_button(form, main, "Start match", {.enabled = room_->player_count() > 0}) ||
            pad_start) {
            intents.emplace_back(AdminCommand{protocol::StartMatch{}});
        }
    } else {
        const bool hosted = std::ranges::any_of(room_->members, &Member::host);
        note = hosted ? "The host starts the match."
                      : "The match starts when enough players are ready.";
        const std::string_view label = me_.ready ? "Not ready" : "Ready";
        form.suggest_focus(label);

        if ((me_.ready ? ui::button : ui::primary_button)(form, main, label,
                                                          {.enabled = !me_.spectator}) ||
            pad_start) {
            intents.emplace_back(Request{protocol::SetReady{!me_.ready}});
        }
    }
    ui::DrawList& list = form.list();
    rect.w -= ui::gap;
    rect.w -= list.text(rect, readiness(*room_),
                        {ui::type::strong, ui::colours::text, ui::Align::Right, true}) +
              ui::padding;
    if (context_.admits_browsers) {
        sharing_controls(form, rect, intents);
        return;
    }
    const bool one_line = form.fonts().width(note, ui::type::small) <= rect.w;
    list.paragraph(rect.centred(rect.w, ui::type::small.line_height() * (one_line ? 1.F : 2.F)),
                   note, {.font = ui::type::small, .colour = ui::colours::muted, .shadow = true});
}

void LobbyScreen::players_panel(ui::Form& form, ui::Rect rect) {
    const std::string title =
        fmt::format("Players  {}/{}", room_->player_count(), room_->settings.max_players);
    ui::Rect room = ui::panel(form.list(), rect, title).inset(-6, 0);
    if (me_.in_charge() && !context_.list_bans().empty() &&
        ui::icon_button(form, rect.inset(10).cut_top(30).cut_right(30), ui::icons::barred,
                        "Bans")) {
        bans_.open();
    }
    if (context_.admits_browsers && people_in(*room_) == 1 && room_->members.size() <= 16) {
        form.list().paragraph(
            room.cut_bottom(92).inset(6, 0),
            fmt::format("Friends on this network choose Join Game, and {}. For "
                        "anyone else, click Invite friends.",
                        room_->settings.listed ? "click this game" : "type the address above"),
            {{ui::Face::Bold, 14}, ui::colours::muted});
    }
    members_.show(form, room, me_);
}

void LobbyScreen::match_panel(ui::Form& form, ui::Rect rect, Intents& intents) {
    ui::Rect room = ui::panel(form.list(), rect);
    if (room_->outcome) {
        room = room.inset(0, -6);
        ui::tabs(form, room.cut_top(32, ui::gap), page_, {"Next game", "Options"});
    }
    if (room_->outcome && page_ == 0) {
        evening_page(form, room, intents);
    } else {
        options_page(form, room, intents);
    }
}

void LobbyScreen::options_page(ui::Form& form, ui::Rect room, Intents& intents) {
    if (form.now() >= draft_until_) {
        draft_ = room_->settings;
    }
    const MatchSettings before = draft_;
    const float preview_height =
        std::max(least_preview_height, std::min(room.w * 0.52F, room.h * 0.3F));
    level_preview(form, room.cut_top(preview_height, ui::gap), intents);
    form.list().paragraph(room.cut_top(38, 4), rules_in_brief(draft_.rules.mode),
                          {{ui::Face::Bold, 14}, ui::colours::text});

    const std::size_t count =
        match_row_count(draft_) + options::of_access.size() + options::of_conduct.size() + 3;
    ui::scroll_area(form, room, "Options", height_of_rows(count), [&](ui::Rect rows) {
        match_rows(form, rows, draft_, me_.in_charge());
        option_rows(form, rows, {&options::difficulty, 1}, draft_,
                    me_.in_charge() && room_->generated);
        option_rows(form, rows, {&options::next_game_vote, 1}, draft_, me_.in_charge());
        option_rows(form, rows, options::of_access, draft_, me_.in_charge());
        option_rows(form, rows, options::of_conduct, draft_, me_.in_charge());
        const ui::Rect place =
            ui::captioned(form.list(), next_option(rows), "Password", me_.in_charge());
        if (ui::button(form, place, room_->has_password ? "Set" : "None",
                       {.enabled = me_.in_charge(), .key = "Password"})) {
            password_.set({});
            dialog_ = Dialog::Password;
        }
    });
    if (draft_ != before) {
        draft_until_ = form.now() + draft_lasts;
        intents.emplace_back(AdminCommand{protocol::ChangeSettings{draft_}});
    }
}

void LobbyScreen::level_preview(ui::Form& form, ui::Rect rect, Intents& intents) {
    const Level& level = room_->level;
    if (level.maze != previewed_) {
        previewed_ = level.maze;
        preview_.show(level.maze);
        facts_ = level_facts(level.maze, analyse(level.maze));
    }
    ui::DrawList& list = form.list();
    preview_.draw(list, rect.cut_left(rect.h, 12));
    list.text(rect.cut_top(24, 2), room_->generated ? "Generated maze" : level.name,
              {{ui::Face::Bold, 20}, ui::colours::accent});
    list.paragraph(rect, facts_, {{ui::Face::Bold, 14}, ui::colours::muted});
    if (me_.in_charge()) {
        const ui::Rect buttons = rect.cut_bottom(2 * 32 + option_gap);
        if (ui::button(form, buttons.row(0, 2, option_gap), "Levels…")) {
            picker_.open(room_->generated ? "" : level.name);
        }
        if (reroll_button(form, buttons.row(1, 2, option_gap), room_->generated)) {
            intents.emplace_back(AdminCommand{protocol::RerollMaze{}});
        }
    }
}

void LobbyScreen::role_panel(ui::Form& form, ui::Rect rect, Intents& intents) {
    ui::Rect room = ui::panel(form.list(), rect).inset(-6, -4);
    const ui::Rect cards =
        room.cut_top(roles.size() * (role_card_height + option_gap) - option_gap, option_gap);
    if (spec_of(room_->settings.rules.mode).deals_roles) {
        form.list().text(cards, "The game deals the roles.",
                         {ui::type::strong, ui::colours::muted, ui::Align::Centre});
    } else {
        for (const Role role : roles) {
            if (role_card(form, cards.row(static_cast<int>(role), roles.size(), option_gap), role,
                          me_.role == role)) {
                intents.emplace_back(Request{protocol::ChooseRole{role}});
            }
        }
    }
    ui::Rect badge = room.cut_top(badge_button_height, option_gap);
    if (ui::button(form, badge, "Colour and mark")) {
        dialog_ = Dialog::Badge;
    }
    hud::draw_emblem(form.list(), badge.cut_left(54).centre(), 8, hud::emblem_of(me_.badge.mark),
                     hud::member_colour(me_.badge.colour, Team::None));
    if (const auto team = team_buttons(form, room, room_->settings.rules.team_count(), me_)) {
        intents.emplace_back(Request{protocol::ChooseTeam{*team}});
    }
}

void LobbyScreen::chat_panel(ui::Form& form, ui::Rect rect, Intents& intents) {
    ui::Rect room = ui::panel(form.list(), rect).inset(-6, -4);
    ui::Rect entry = room.cut_bottom(option_height, ui::gap);
    // Enter is the key for chat in a match, so here too it must not start anything.
    if (!form.input().on_gamepad) {
        form.suggest_focus(hud::ChatBox::label);
    }
    chat_->log(form, room.inset(4, 0), room_->chat);
    const bool in_team = me_.team != Team::None;
    const bool switched = in_team && ui::button(form, entry.cut_right(62, 4), "Team",
                                                {.selected = chat_->team_only(),
                                                 .tooltip = "Speak to your team alone."});
    chat_->address(in_team && chat_->team_only() != switched);
    if (const auto say = chat_->field(form, entry); say && !say->text.empty()) {
        intents.emplace_back(Request{*say});
    }
}

} // namespace mazewars::screens
