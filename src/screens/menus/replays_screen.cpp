#include "mazewars/screens/replays_screen.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/hud/choices.hpp"
#include "mazewars/hud/phrases.hpp"
#include "mazewars/hud/standings_table.hpp"
#include "mazewars/ui/widgets.hpp"

#include <algorithm>
#include <array>
#include <ctime>

namespace mazewars::screens {
namespace {

constexpr float replay_row_height = 54;
constexpr float replay_standing_height = 25;

std::string shown_file_name(const Path& file) {
    return printable(to_utf8(file.filename()));
}

std::string local_date_text(std::chrono::sys_seconds when) {
    const auto time = static_cast<std::time_t>(when.time_since_epoch().count());
    std::array<char, 64> text{};
    if (const std::tm* local = std::localtime(&time)) {
        std::strftime(text.data(), text.size(), "%d %b %Y, %H:%M", local);
    }
    return text.data();
}

void draw_replay_row(ui::DrawList& list, ui::Rect room, const replay::ReplayInfo& summary) {
    const protocol::Outcome& outcome = summary.outcome;
    ui::Rect top = room.row(0, 2);
    ui::Rect bottom = room.row(1, 2);
    list.text(top.cut_right(76),
              hud::clock_text(std::chrono::floor<std::chrono::seconds>(outcome.length)),
              {ui::type::figures, ui::colours::text, ui::Align::Right});
    top.cut_left(list.text(top, outcome.map, {.font = ui::type::strong}), ui::gap);
    list.text(top, hud::title_of(outcome.mode), {ui::type::small, ui::colours::muted});

    const std::size_t players = outcome.players.size();
    bottom.cut_left(list.text(bottom,
                              fmt::format("{} · {} {}", local_date_text(summary.recorded_at),
                                          players, players == 1 ? "player" : "players"),
                              {ui::type::small, ui::colours::muted}),
                    ui::gap);
    if (!summary.complete) {
        list.text(bottom, "Cut short", {ui::type::small, ui::colours::warning, ui::Align::Right});
    } else if (players > 0) {
        list.text(bottom, outcome.winners.empty() ? "A draw" : winner_of(outcome) + " won",
                  {ui::type::small, ui::colours::muted, ui::Align::Right});
    }
}

/// The teams, and then as many of the players as fit.
void draw_replay_standings(ui::DrawList& list, ui::Rect room, const protocol::Outcome& outcome) {
    if (!outcome.teams.empty()) {
        hud::draw_team_totals(list, room.cut_top(34, ui::gap), outcome, {});
    }
    for (int place = 0; place < std::ssize(outcome.players) && room.h >= replay_standing_height;
         ++place) {
        hud::draw_table_row(list, room.cut_top(replay_standing_height), outcome.players[place],
                            place, false, {}, {});
    }
}

void ask_to_read(const ReplayList::Entry& entry, Intents& intents) {
    if (!entry.recording) {
        intents.emplace_back(ReadReplay{entry.file});
    }
}

} // namespace

void ReplaysScreen::respond(ui::Form& form, Intents& intents) {
    const PageFrame frame = page_frame(form, "Replays");
    if (frame.back) {
        intents.emplace_back(Back{});
    }
    if (const std::optional<std::string>& dropped = form.input().dropped_file) {
        intents.emplace_back(WatchReplay{path_from(*dropped)});
    }
    if (!replays_->listed) {
        return;
    }
    const Status& listed = *replays_->listed;
    const std::vector<ReplayList::Entry>& entries = replays_->entries;
    ui::DrawList& list = form.list();
    const auto name_folder = [&](ui::Rect& room, ui::Align align) {
        list.text(room.cut_bottom(20, ui::gap),
                  printable(fmt::format("Kept in {}", to_utf8(replays_->folder))),
                  {ui::type::small, ui::colours::muted, align});
    };
    if (entries.empty()) {
        ui::Rect room = ui::panel(list, frame.body.centred(620, 210)).inset(12);
        name_folder(room, ui::Align::Centre);
        list.text(room.cut_top(40, 10), listed ? "No replays yet" : "The replays cannot be listed",
                  {ui::type::heading, ui::colours::text, ui::Align::Centre});
        list.paragraph(
            room,
            !listed ? printable(listed.error().message)
                    : "Click Save replay after a match, and it is kept here. To watch someone "
                      "else's, drop its file on this window.",
            {ui::type::body, ui::colours::muted, ui::Align::Centre});
        return;
    }

    chosen_ = std::min(chosen_, entries.size() - 1);
    // Before the rows ask, so that it is read first.
    ask_to_read(entries[chosen_], intents);
    ui::Rect body = frame.body_and_footer();
    const ui::Rect side = body.cut_right(std::max(430.F, body.w * 0.42F), ui::padding);
    ui::Rect room = ui::panel(list, body);
    name_folder(room, ui::Align::Left);
    ui::scroll_list(form, room, "Replays", static_cast<int>(entries.size()), replay_row_height,
                    [&](int place, ui::Rect rect) { show_row(form, rect, place, intents); });
    show_chosen(form, ui::panel(list, side), intents);
    confirmation_.update(form, intents);
}

void ReplaysScreen::show_row(ui::Form& form, ui::Rect rect, std::size_t place, Intents& intents) {
    const ReplayList::Entry& row = replays_->entries[place];
    ask_to_read(row, intents);
    const std::string key = to_utf8(row.file.filename());
    if (place == chosen_) {
        form.suggest_focus("Replay/" + key);
    }
    const ui::Touch touch =
        ui::list_row(form, rect.inset(0, 1), "Replay", {.selected = place == chosen_, .key = key});
    if (touch.grabbed || touch.outlined) {
        chosen_ = place;
    }
    const ui::Input& input = form.input();
    const bool opened = touch.grabbed ? input.press->clicks == 2 : touch.accepted;
    if (opened && row.playable()) {
        intents.emplace_back(WatchReplay{row.file});
    }
    if (touch.focused && input.pressed(ui::Key::Delete)) {
        ask_to_delete(replays_->entries[chosen_].file);
    }

    const ui::Rect room = rect.inset(12, 6);
    if (row.playable()) {
        draw_replay_row(form.list(), room, (*row.recording)->summary);
        return;
    }
    form.list().text(room.row(0, 2), shown_file_name(row.file),
                     {ui::type::strong, ui::colours::muted});
    if (row.recording) {
        form.list().text(room.row(1, 2), "Cannot be played",
                         {ui::type::small, ui::colours::warning});
    }
}

void ReplaysScreen::show_chosen(ui::Form& form, ui::Rect room, Intents& intents) {
    const ReplayList::Entry& row = replays_->entries[chosen_];
    ui::DrawList& list = form.list();
    ui::Rect buttons = room.cut_bottom(44, 12);
    const ui::Rect bin = buttons.cut_right(44, ui::gap);
    if (ui::primary_button(form, buttons, "Watch", {.enabled = row.playable()})) {
        intents.emplace_back(WatchReplay{row.file});
    }
    if (ui::icon_button(form, bin, ui::icons::bin, "Delete")) {
        ask_to_delete(row.file);
    }
    if (row.playable()) {
        const ReplayList::Recording& recording = **row.recording;
        thumbnail_.show(recording.maze);
        thumbnail_.draw(list, room.cut_top(room.h * 0.48F, 12));
        draw_replay_standings(list, room, recording.summary.outcome);
    } else if (row.recording) {
        list.paragraph(room, printable(row.recording->error().message),
                       {ui::type::body, ui::colours::warning});
    }
}

void ReplaysScreen::ask_to_delete(const Path& file) {
    confirmation_.ask({"Delete this replay?",
                       fmt::format("{} will be gone for good.", shown_file_name(file)), "Delete",
                       DeleteReplay{file}});
}

} // namespace mazewars::screens
