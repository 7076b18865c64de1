// What the lobby shows once a match has been played: its result, the vote and the table of wins.
#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/choices.hpp"
#include "mazewars/hud/emblems.hpp"
#include "mazewars/screens/lobby_screen.hpp"
#include "screens/menus/game_options.hpp"

namespace mazewars::screens {
namespace {

void draw_last_result(ui::DrawList& list, ui::Rect rect, const protocol::Outcome& outcome) {
    const std::string winner = protocol::winner_of(outcome);
    const std::string result =
        fmt::format("{} {}", winner.empty() ? "A draw in" : winner + " won", name_of(outcome.mode));
    const std::string in_full = result + " on " + outcome.map;
    list.text(rect.cut_top(20),
              list.fonts().width(in_full, ui::type::small) <= rect.w ? in_full : result,
              {ui::type::small, ui::colours::warning});
    constexpr ui::Font font{ui::Face::Bold, 14};
    std::string scores;
    const std::vector<Contender> sides = protocol::contenders_in(outcome);
    for (std::size_t place = 0; place < std::min<std::size_t>(sides.size(), max_teams); ++place) {
        const std::string more = fmt::format("{}{} {}", place == 0 ? "" : "  ·  ",
                                             protocol::name_of_side(outcome, sides[place].side),
                                             sides[place].tally.score);
        if (list.fonts().width(scores + more, font) > rect.w) {
            break;
        }
        scores += more;
    }
    list.text(rect, scores, {font, ui::colours::muted});
}

void draw_wins_row(ui::DrawList& list, ui::Rect row, const protocol::WinTable& table, int place,
                   PlayerId me) {
    const protocol::WinTable::Row& entry = table.rows.at(place);
    if (entry.id == me) {
        list.fill(row, hud::faded(ui::colours::accent, 0.2F), 3);
    }
    row = row.inset(4, 0);
    // Those with as many wins share a place.
    const auto ahead = std::ranges::count_if(
        table.rows, [&](const protocol::WinTable::Row& other) { return other.wins > entry.wins; });
    const ui::TextStyle minor{{ui::Face::Mono, 13}, ui::colours::muted, ui::Align::Right};
    list.text(row.cut_left(20, 8), entry.wins > 0 ? std::to_string(ahead + 1) : "", minor);
    hud::draw_emblem(list, row.cut_left(14, 8).centre(), 6, hud::emblem_of(entry.badge.mark),
                     hud::member_colour(entry.badge.colour, Team::None));
    list.text(row.cut_right(52), fmt::format("of {}", entry.played), minor);
    const bool leads = entry.wins > 0 && ahead == 0;
    list.text(row.cut_right(44), std::to_string(entry.wins),
              {{ui::Face::MonoBold, 16},
               leads ? ui::colours::warning : ui::colours::text,
               ui::Align::Right});
    list.text(row, entry.id ? entry.name : entry.name + " (left)",
              {{ui::Face::Bold, 16}, entry.id ? ui::colours::text : ui::colours::muted});
}

} // namespace

void LobbyScreen::evening_page(ui::Form& form, ui::Rect room, Intents& intents) {
    draw_last_result(form.list(), room.cut_top(38, ui::gap), *room_->outcome);
    if (room_->ballot.open()) {
        const float height = std::min(room.w / 3 + 74, room.h * 0.52F);
        next_games_.show(form, room.cut_top(height, ui::gap), *room_, me_.id, intents);
    } else {
        form.list().text(room.cut_top(20, 4),
                         fmt::format("Next: {}", hud::title_of(room_->settings.rules.mode)),
                         {ui::type::small, ui::colours::accent});
        level_preview(form, room.cut_top(std::min(room.w * 0.45F, 150.F), ui::gap), intents);
    }

    const protocol::WinTable& table = room_->wins;
    ui::Rect heading = room.cut_top(28, 2);
    if (me_.in_charge() &&
        ui::button(form, heading.cut_right(76), "Reset",
                   {.enabled = table.matches > 0, .tooltip = "Empty the table of wins."})) {
        confirmation_.ask({"Reset the wins?", "Everyone starts again from none.", "Reset the wins",
                           protocol::AdminCommand{protocol::ResetWins{}}});
    }
    form.list().text(heading,
                     table.matches == 0 ? "No wins yet"
                                        : fmt::format("Wins after {} match{}", table.matches,
                                                      table.matches == 1 ? "" : "es"),
                     {ui::type::small, ui::colours::accent});
    ui::scroll_list(
        form, room, "Wins", static_cast<int>(table.rows.size()), 22,
        [&](int place, ui::Rect row) { draw_wins_row(form.list(), row, table, place, me_.id); });
}

} // namespace mazewars::screens
