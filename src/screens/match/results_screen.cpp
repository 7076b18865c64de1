#include "mazewars/screens/results_screen.hpp"

#include "mazewars/hud/finale.hpp"
#include "mazewars/hud/standings_table.hpp"
#include "mazewars/ui/widgets.hpp"
#include "screens/room_controls.hpp"

#include <fmt/format.h>

#include <tuple>

namespace mazewars::screens {
namespace {

constexpr float accolade_height = 25;
constexpr float least_chat_height = 124;
constexpr float least_chat_height_in_vote = 96;

struct AccoladeWords {
    std::string_view title;
    std::string detail;
};

AccoladeWords words_for(const protocol::Accolade& accolade) {
    using enum protocol::Accolade::Kind;
    switch (accolade.kind) {
    case BestAmbush: return {"Best ambush", "on " + accolade.other};
    case LongestStreak: return {"Longest streak", fmt::format("{} in a row", accolade.figure)};
    case BestAim: return {"Best aim", fmt::format("{}% on target", accolade.figure)};
    case Nemesis: return {"Your nemesis", fmt::format("hit you {} times", accolade.figure)};
    case FavouriteTarget: break;
    }
    return {"Your top target", fmt::format("you hit {} times", accolade.figure)};
}

void draw_accolade(ui::DrawList& list, ui::Rect row, const protocol::Accolade& accolade,
                   const protocol::Outcome& outcome) {
    const auto [title, detail] = words_for(accolade);
    const auto holder =
        std::ranges::find(outcome.players, accolade.name,
                          [](const protocol::Standing& one) { return one.member.name; });
    list.fill(row, ui::colours::well, ui::corner_radius);
    row = row.inset(8, 0);
    list.text(row.cut_left(128, 4), title, {ui::type::small, ui::colours::warning});
    row.cut_left(list.text(row, accolade.name,
                           {{ui::Face::Bold, 16},
                            holder != outcome.players.end()
                                ? hud::HudPalette{}.legible(hud::colour_of(holder->member))
                                : ui::colours::text}),
                 ui::gap);
    list.text(row, detail, {{ui::Face::Bold, 14}, ui::colours::muted, ui::Align::Right});
}

/// By its letter, or by its place on a keyboard that has no Latin ones.
bool presses_r(const ui::Input& input) {
    return input.press && !input.press->repeat &&
           (input.shortcut('r') || (input.press->letter > U'z' && input.pressed(ui::Key::R)));
}

/// Who is waiting for whom.
std::string rematch_note(const protocol::Room& room, const protocol::Member& me) {
    if (me.ready && !me.host) {
        return std::ranges::any_of(room.members, &protocol::Member::host)
                   ? "You are ready. The host starts the match."
                   : "You are ready. " + readiness(room) + ".";
    }
    const std::string ready = readiness(room);
    return ready.empty() ? "" : ready + " for another";
}

/// Who leads the evening, once there is more to it than this match.
std::string wins_note(const protocol::WinTable& table) {
    std::string note;
    for (std::size_t place = 0; place < std::min<std::size_t>(table.rows.size(), 3); ++place) {
        if (const auto& row = table.rows[place]; table.matches > 1 && row.wins > 0) {
            note += fmt::format("{}{} {}", note.empty() ? "Wins:  " : "  ·  ", row.name, row.wins);
        }
    }
    return note;
}

void declare_final_table(ui::Form& form, ui::Rect room, const protocol::Outcome& outcome,
                         PlayerId me) {
    ui::DrawList& list = form.list();
    const hud::HudPalette palette;
    if (!outcome.teams.empty()) {
        hud::draw_team_totals(list, room.cut_top(34, ui::gap), outcome, palette);
    }
    ui::Rect heading = room.cut_top(24, 2);
    const auto count = static_cast<int>(outcome.players.size());
    // A whole number of rows fits, so that none is sliced.
    const int shown = std::max(1, std::min(count, static_cast<int>(room.h / 19)));
    const float row_height = std::min(room.h / static_cast<float>(shown), 34.F);
    const std::optional<int> own = hud::place_of(outcome, me);
    // Whoever is far down the list finds it already scrolled to them.
    const float own_bottom = static_cast<float>(own.value_or(0) + 2) * row_height;
    std::ignore = form.remembered("Standings offset", std::max(0.F, own_bottom - room.h));

    ui::scroll_list(
        form, room, "Standings", count, row_height - 0.01F, [&](int place, ui::Rect row) {
            heading.w = row.w;
            hud::draw_table_row(list, row, outcome.players.at(place), place, place == own,
                                {hud::Figures::Kind::Final, outcome.mode}, palette);
        });
    hud::draw_table_heading(list, heading, {hud::Figures::Kind::Final, outcome.mode}, palette);
}

} // namespace

ResultsScreen::ResultsScreen(const ui::Fonts& fonts, const protocol::Room& room,
                             const client::LastMatch& last, hud::ChatBox& chat, PlayerId me,
                             const profile::Settings& settings)
    : Screen(fonts), room_(&room), last_(&last), chat_(&chat), outcome_(*room.outcome), me_(me),
      bindings_(settings.controls.bindings), podium_(outcome_, settings.video.theme) {}

protocol::Member ResultsScreen::own_member() const {
    const protocol::Member* member = room_->member(me_);
    return member != nullptr ? *member : protocol::Member{};
}

void ResultsScreen::respond(ui::Form& form, Intents& intents) {
    opened_ = opened_.value_or(form.now());
    const Duration age = form.now() - *opened_;
    const auto rows = static_cast<float>(outcome_.players.size());
    ui::Rect page = form.window().inset(24, 18).centred(1240, std::max(684.F, 300 + rows * 26));
    const ui::Rect foot = page.cut_bottom(44, 12);

    verdict_panel(form, page.cut_left(page.w * 0.42F, 12), age);
    const bool voting = room_->ballot.open();
    if (voting) {
        const ui::Rect panel = page.cut_bottom(page.h < 560 ? 112 : 132, 12);
        next_games_.show(form, ui::panel(form.list(), panel).inset(-6, -6), *room_, me_, intents);
    }
    const bool company = people_in(*room_) > 1;
    ui::Rect table = page;
    if (company) {
        // Chat has whatever room the table does not need.
        const float least_chat = voting ? least_chat_height_in_vote : least_chat_height;
        const float table_height = 100 + (outcome_.teams.empty() ? 0.F : 42.F) + rows * 30;
        table = page.cut_top(std::min(table_height, page.h - least_chat - 12), 12);
    }
    declare_final_table(form, ui::panel(form.list(), table, "Final leaderboard"), outcome_, me_);
    if (company) {
        chat_panel(form, page, intents);
    }
    footer(form, foot, intents);

    form.requests().animating = form.requests().animating || age < 2 * hud::finale_lasts;
    confirmation_.update(form, intents);
}

void ResultsScreen::verdict_panel(ui::Form& form, ui::Rect rect, Duration age) {
    ui::DrawList& list = form.list();
    const hud::Verdict verdict = hud::verdict_of(outcome_, me_);
    ui::Rect side = ui::panel(list, rect);
    const bool long_headline = form.fonts().width(verdict.headline, {ui::Face::Bold, 44}) > side.w;
    list.text(side.cut_top(52), verdict.headline,
              {{ui::Face::Bold, long_headline ? 26.F : 44.F},
               hud::HudPalette{}.legible(verdict.colour),
               ui::Align::Centre});
    list.text(side.cut_top(26), verdict.detail,
              {ui::type::strong, ui::colours::text, ui::Align::Centre});
    const auto length = std::chrono::floor<std::chrono::seconds>(outcome_.length);
    list.text(side.cut_top(22, 6), fmt::format("{}  ·  {}", outcome_.map, hud::clock_text(length)),
              {ui::type::small, ui::colours::muted, ui::Align::Centre});

    if (const std::string note = rematch_note(*room_, own_member()); !note.empty()) {
        list.text(side.cut_bottom(20, 4), note,
                  {ui::type::small, ui::colours::good, ui::Align::Centre});
    }
    if (const std::string note = wins_note(room_->wins); !note.empty()) {
        list.text(side.cut_bottom(20, 2), note,
                  {ui::type::small, ui::colours::warning, ui::Align::Centre});
    }
    ui::Rect awards =
        side.cut_bottom(static_cast<float>(last_->accolades.size()) * (accolade_height + 2));
    for (const protocol::Accolade& accolade : last_->accolades) {
        draw_accolade(list, awards.cut_top(accolade_height, 2), accolade, outcome_);
    }
    podium_.draw(list, side, age);
    if (verdict.kind == hud::Verdict::Kind::Won) {
        hud::draw_confetti(list, side, age);
    }
}

void ResultsScreen::chat_panel(ui::Form& form, ui::Rect rect, Intents& intents) {
    ui::Rect room = ui::panel(form.list(), rect).inset(-6, -6);
    const ui::Rect entry = room.cut_bottom(32, 6);
    chat_->log(form, room.inset(4, 0), room_->chat);
    chat_->address(false);
    // As in a match: the key for chat opens the line, and Enter or Escape closes it.
    const bool was_typing = form.typing();
    const std::optional<protocol::Say> say = chat_->field(form, entry);
    if (say && !say->text.empty()) {
        intents.emplace_back(protocol::Request{*say});
    }
    const bool opens = form.input().pressed(ui::Key::Enter)
                           ? form.focused().empty()
                           : bindings_.pressed(profile::Action::Chat, form.input());
    if (say || (was_typing && !form.input().on_gamepad && form.back())) {
        form.clear_focus();
    } else if (form.in_front() && opens) {
        form.focus(hud::ChatBox::label);
    }
}

void ResultsScreen::footer(ui::Form& form, ui::Rect rect, Intents& intents) {
    const ui::Input& input = form.input();
    if (ui::button(form, rect.cut_left(130, ui::gap), "Main menu")) {
        confirmation_.ask_to_leave(*room_, own_member(), intents);
    }
    if (ui::button(form, rect.cut_left(156, ui::gap), "Back to lobby") || form.back()) {
        intents.emplace_back(Back{});
    }
    ui::Rect again = rect.cut_right(210, ui::gap);
    replay_buttons(form, rect.cut_right(308), *last_, intents);

    const protocol::Member me = own_member();
    const bool waiting = me.ready && !me.host;
    const bool enabled = me.host || !me.spectator;
    const std::string_view label = waiting                              ? "Not ready"
                                   : room_->ballot.leaders().back() > 0 ? "Play next"
                                                                        : "Play again";
    if (input.on_gamepad) {
        form.suggest_focus(label);
    }
    const bool by_key = enabled && form.in_front() &&
                        (input.pressed(ui::Key::PadStart) || (!form.typing() && presses_r(input)));
    if ((waiting ? ui::button : ui::primary_button)(form, again, label, {.enabled = enabled}) ||
        by_key) {
        if (me.host) {
            intents.emplace_back(protocol::AdminCommand{protocol::StartMatch{}});
        } else {
            intents.emplace_back(protocol::Request{protocol::SetReady{!waiting}});
        }
    }
    if (enabled && !input.on_gamepad && !form.typing()) {
        const ui::Rect cap = again.cut_right(42).centred(24, 24);
        form.list().fill(cap, ui::colours::night, ui::corner_radius);
        form.list().text(cap, "R",
                         {{ui::Face::MonoBold, 15}, ui::colours::text, ui::Align::Centre});
    }
}

} // namespace mazewars::screens
