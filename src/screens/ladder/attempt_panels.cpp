#include "screens/ladder/attempt_panels.hpp"

#include "mazewars/ui/widgets.hpp"
#include "screens/ladder/medals.hpp"

namespace mazewars::screens {
namespace {

constexpr float goal_panel_width = 250;
constexpr float goal_row_height = 22;
constexpr ui::Font goal_row_font{ui::Face::Bold, 15};

/// Toward the next medal; or where less is better, what is left of the present one.
float share_of_medal(const ladder::Grading& grading, int figure) {
    const auto held = static_cast<int>(grading.medal_for(figure));
    const auto mark = [&](int rank) {
        return rank >= 1 && rank <= 3 ? grading.mark_for(static_cast<ladder::Medal>(rank))
                                      : std::nullopt;
    };
    const std::optional<int> from = mark(held);
    const int to = mark(held + 1).value_or(grading.lower_is_better() ? 0 : grading.gold);
    if (grading.lower_is_better() && !from) {
        return 0;
    }
    const int span = to - from.value_or(0);
    return span == 0 ? 1 : static_cast<float>(figure - from.value_or(0)) / static_cast<float>(span);
}

} // namespace

float goal_panel_height(const ladder::Attempt& attempt) {
    const ladder::Goal& goal = attempt.challenge().goal;
    const std::size_t rows = 3 + goal.quotas.size() + (goal.win ? 1 : 0) + (goal.lives > 0 ? 1 : 0);
    return attempt.challenge().grading ? static_cast<float>(rows) * goal_row_height + 26 : 0;
}

void draw_goal_panel(ui::DrawList& list, const ladder::Attempt& attempt, const hud::HudFrame& frame,
                     ui::Vec bottom_left) {
    const ladder::Challenge& challenge = attempt.challenge();
    if (!challenge.grading) {
        return;
    }
    const hud::HudPalette& palette = frame.palette;
    const ladder::Grading& grading = *challenge.grading;
    const float height = goal_panel_height(attempt);
    ui::Rect room{bottom_left.x, bottom_left.y - height, goal_panel_width, height};
    hud::draw_plate(list, room, palette);
    room = room.inset(10, 6);
    const auto row = [&](std::string_view label, std::string_view value, Colour colour) {
        ui::Rect line = room.cut_top(goal_row_height);
        line.cut_right(list.text(line, value, {{ui::Face::MonoBold, 16}, colour, ui::Align::Right}),
                       ui::gap);
        list.text(line, label, {goal_row_font, palette.text});
    };
    list.text(room.cut_top(goal_row_height), challenge.name, {goal_row_font, palette.accent});
    if (challenge.goal.win) {
        row("Win the match", "", palette.text);
    }
    for (std::size_t place = 0; const auto& [figure, least] : challenge.goal.quotas) {
        const int count = attempt.counts().at(place++);
        row(figure_label(figure),
            fmt::format("{} / {}", figure_text(figure, count), figure_text(figure, least)),
            count >= least ? palette.good : palette.text);
    }
    if (challenge.goal.lives > 0) {
        row("Lives", std::to_string(attempt.lives_left()),
            attempt.lives_left() <= 1 ? palette.danger : palette.text);
    }
    const ladder::Medal held = grading.medal_for(attempt.figure());
    row(figure_label(grading.figure), figure_text(grading.figure, attempt.figure()), palette.text);
    hud::draw_bar(
        list, room.cut_top(10, 4).inset(0, 2.5F), share_of_medal(grading, attempt.figure()),
        held == ladder::Medal::None ? palette.muted : palette.legible(colour_of(held)), palette);
    draw_marks(list, room, grading, held, palette.text);

    if (frame.interpolated.now < 1s) {
        hud::draw_pill(list, list.window().centre() + ui::Vec{0, 52}, goal_text(challenge),
                       ui::type::heading, palette.warning, palette);
    }
}

bool declare_attempt_menu(ui::Form& form, ui::Rect room, const ladder::Attempt& attempt,
                          Intents& intents) {
    const ladder::Challenge& challenge = attempt.challenge();
    ui::Rect buttons = room.cut_left(250, 24);
    const auto next = [&buttons] { return buttons.cut_top(ui::control_height + 4, ui::gap); };
    const bool resumed = ui::primary_button(form, next(), "Resume");
    if (ui::button(form, next(), "Start again")) {
        intents.emplace_back(PlayChallenge{challenge.key});
    }
    if (ui::button(form, next(), "Settings")) {
        intents.emplace_back(Open{Page::Settings});
    }
    if (ui::button(form, next(), "Leave")) {
        intents.emplace_back(Leave{});
    }
    ui::DrawList& list = form.list();
    list.text(room.cut_top(26), challenge.name, {ui::type::strong, ui::colours::accent});
    list.text(room.cut_bottom(24), goal_text(challenge), {ui::type::small, ui::colours::warning});
    list.paragraph(room, challenge.about, {ui::type::small, ui::colours::text});
    return resumed;
}

} // namespace mazewars::screens
