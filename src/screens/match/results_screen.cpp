#include "mazewars/screens/results_screen.hpp"

#include "mazewars/hud/finale.hpp"
#include "mazewars/hud/podium.hpp"
#include "mazewars/hud/standings_table.hpp"
#include "mazewars/ui/widgets.hpp"
#include "screens/leaving.hpp"

#include <fmt/format.h>

#include <tuple>

namespace mazewars::screens {
namespace {

void declare_final_table(ui::Form& form, ui::Rect room, const protocol::Outcome& outcome,
                         PlayerId me) {
    ui::DrawList& list = form.list();
    const hud::HudPalette palette;
    if (!outcome.teams.empty()) {
        hud::draw_team_totals(list, room.cut_top(34, ui::gap), outcome, palette);
    }
    ui::Rect heading = room.cut_top(24, 2);
    const auto count = static_cast<int>(outcome.players.size());
    // Thirty fit without scrolling in a window of ordinary height.
    const float row_height =
        std::clamp(room.h / static_cast<float>(std::max(1, count)), 19.F, 34.F);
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

ResultsScreen::ResultsScreen(const ui::Fonts& fonts, const protocol::Room& room, PlayerId me,
                             render::Theme theme)
    : Screen(fonts), room_(&room), outcome_(*room.outcome), me_(me),
      podium_(std::make_unique<hud::Podium>(outcome_, theme)) {}

ResultsScreen::~ResultsScreen() = default;

void ResultsScreen::respond(ui::Form& form, Intents& intents) {
    ui::DrawList& list = form.list();
    opened_ = opened_.value_or(form.now());
    const Duration age = form.now() - *opened_;
    const hud::Verdict verdict = hud::verdict_of(outcome_, me_);
    const auto rows = static_cast<float>(outcome_.players.size());
    ui::Rect page = form.window().inset(24, 18).centred(1240, std::max(600.F, 110 + rows * 26));

    ui::Rect side = ui::panel(list, page.cut_left(page.w * 0.42F, 12));
    const ui::Rect headline = side.cut_top(58);
    const bool long_headline = form.fonts().width(verdict.headline, {ui::Face::Bold, 44}) > side.w;
    list.text(headline, verdict.headline,
              {{ui::Face::Bold, long_headline ? 26.F : 44.F},
               hud::HudPalette{}.legible(verdict.colour),
               ui::Align::Centre});
    list.text(side.cut_top(26, 12), verdict.detail,
              {ui::type::strong, ui::colours::text, ui::Align::Centre});
    const ui::Rect buttons = side.cut_bottom(44, 12);
    const auto length = std::chrono::floor<std::chrono::seconds>(outcome_.length);
    list.text(side.cut_bottom(22, 10),
              fmt::format("{}  ·  {}", outcome_.map, hud::clock_text(length)),
              {ui::type::small, ui::colours::muted, ui::Align::Centre});
    podium_->draw(list, side, age);
    if (verdict.kind == hud::Verdict::Kind::Won) {
        hud::draw_confetti(list, side, age);
    }
    declare_final_table(form, ui::panel(list, page, "Final leaderboard"), outcome_, me_);

    form.suggest_focus("Back to lobby");
    if (ui::button(form, buttons.column(0, 2, ui::gap), "Main menu")) {
        leaving_ = true;
    }
    if (ui::primary_button(form, buttons.column(1, 2, ui::gap), "Back to lobby") || form.back()) {
        intents.emplace_back(Back{});
    }
    form.requests().animating = form.requests().animating || age < 2 * hud::finale_lasts;
    leaving_ = leaving_ && !ask_to_leave(form, *room_, me_, intents);
}

} // namespace mazewars::screens
