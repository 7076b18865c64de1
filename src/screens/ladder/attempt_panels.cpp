#include "screens/ladder/attempt_panels.hpp"

#include "mazewars/ui/widgets.hpp"
#include "screens/ladder/medals.hpp"

namespace mazewars::screens {
namespace {

constexpr float goal_panel_width = 250;
constexpr float goal_row_height = 22;
constexpr ui::Font goal_row_font{ui::Face::Bold, 15};
constexpr ui::Font goal_value_font{ui::Face::MonoBold, 16};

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

struct GoalRow {
    std::string label;
    std::string value;
    Colour colour;
};

/// Each part of the goal, and last the figure that the medals go by.
std::vector<GoalRow> goal_rows(const ladder::Attempt& attempt, const hud::HudPalette& palette) {
    const ladder::Goal& goal = attempt.challenge().goal;
    std::vector<GoalRow> rows;
    rows.reserve(goal.quotas.size() + 3);
    if (goal.win) {
        rows.push_back({"Win the match", "", palette.text});
    }
    for (std::size_t place = 0; const auto& [figure, least] : goal.quotas) {
        const int count = attempt.counts().at(place++);
        rows.push_back(
            {figure_label(figure),
             fmt::format("{} / {}", figure_text(figure, count), figure_text(figure, least)),
             count >= least ? palette.good : palette.text});
    }
    if (goal.lives > 0) {
        rows.push_back({"Lives", std::to_string(attempt.lives_left()),
                        attempt.lives_left() <= 1 ? palette.danger : palette.text});
    }
    const std::string& figure = attempt.challenge().grading->figure;
    rows.push_back({figure_label(figure), figure_text(figure, attempt.figure()), palette.text});
    return rows;
}

void draw_goal_row(ui::DrawList& list, ui::Rect line, const GoalRow& row, Colour ink) {
    line.cut_right(list.text(line, row.value, {goal_value_font, row.colour, ui::Align::Right}));
    list.text(line, row.label, {goal_row_font, ink});
}

} // namespace

float goal_panel_height(const ladder::Attempt& attempt) {
    return attempt.challenge().grading
               ? static_cast<float>(goal_rows(attempt, {}).size() + 2) * goal_row_height + 26
               : 0;
}

void draw_goal_panel(ui::DrawList& list, const ladder::Attempt& attempt,
                     const hud::HudPalette& palette, ui::Vec bottom_left) {
    const ladder::Challenge& challenge = attempt.challenge();
    if (!challenge.grading) {
        return;
    }
    const ladder::Grading& grading = *challenge.grading;
    const float height = goal_panel_height(attempt);
    ui::Rect room{bottom_left.x, bottom_left.y - height, goal_panel_width, height};
    hud::draw_plate(list, room, palette);
    room = room.inset(10, 6);
    list.text(room.cut_top(goal_row_height), challenge.name, {goal_row_font, palette.accent});
    for (const GoalRow& row : goal_rows(attempt, palette)) {
        draw_goal_row(list, room.cut_top(goal_row_height), row, palette.text);
    }
    const ladder::Medal held = grading.medal_for(attempt.figure());
    hud::draw_bar(
        list, room.cut_top(10, 4).inset(0, 2.5F), share_of_medal(grading, attempt.figure()),
        held == ladder::Medal::None ? palette.muted : palette.legible(colour_of(held)), palette);
    draw_marks(list, room, grading, held, palette.text);
}

void draw_goal_strip(ui::DrawList& list, const ladder::Attempt& attempt,
                     const hud::HudPalette& palette, ui::Vec top_left) {
    const std::optional<ladder::Grading>& grading = attempt.challenge().grading;
    if (!grading) {
        return;
    }
    constexpr float marks_width = 210;
    constexpr float row_gap = 14;
    const auto width_of = [&list](const GoalRow& row) {
        return list.fonts().width(row.label, goal_row_font) + ui::gap +
               list.fonts().width(row.value, goal_value_font);
    };
    const std::vector<GoalRow> rows = goal_rows(attempt, palette);
    ui::Rect room{top_left.x, top_left.y, marks_width + 20, goal_row_height + 4};
    for (const GoalRow& row : rows) {
        room.w += width_of(row) + row_gap;
    }
    hud::draw_plate(list, room, palette);
    room = room.inset(10, 2);
    for (const GoalRow& row : rows) {
        draw_goal_row(list, room.cut_left(width_of(row), row_gap), row, palette.text);
    }
    draw_marks(list, room, *grading, grading->medal_for(attempt.figure()), palette.text);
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
