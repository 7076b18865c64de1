#include "screens/ladder/medals.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/hud/choices.hpp"
#include "mazewars/hud/palette.hpp"

#include <fmt/ranges.h>

namespace mazewars::screens {
namespace {

using ladder::Medal;

void draw_star(ui::DrawList& list, ui::Vec centre, float radius, Colour colour) {
    std::vector<ui::Vec> points(10);
    for (float turn = -0.5F; ui::Vec & point : points) {
        const bool tip = (&point - points.data()) % 2 == 0;
        point = centre + hud::toward(turn * hud::pi) * (tip ? radius : 0.45F * radius);
        turn += 0.2F;
    }
    list.polygon(std::move(points), colour);
}

std::string figure_phrase(std::string_view figure, std::int64_t value) {
    return fmt::format("{}: {}", figure_label(figure), figure_text(figure, value));
}

/// "Reach 3 hits", where the figure's name is a plural that allows it.
std::string quota_text(std::string_view figure, int least) {
    const std::string label = fold_case(figure_label(figure));
    return least > 1 && label.substr(0, label.find(' ')).ends_with('s')
               ? fmt::format("Reach {} {}", least, label)
               : fmt::format("Get your {} to {}", label, figure_text(figure, least));
}

} // namespace

Colour colour_of(Medal medal) {
    constexpr std::array colours{ui::colours::disabled, Colour::rgb(0xd98a4e),
                                 Colour::rgb(0xc9d6e2), Colour::rgb(0xffd24a)};
    return colours.at(static_cast<std::size_t>(medal));
}

void draw_medal(ui::DrawList& list, ui::Vec centre, float radius, Medal medal, float opacity) {
    const Colour colour = hud::faded(colour_of(medal), opacity);
    if (medal == Medal::None) {
        list.ring(centre, radius, colour, std::max(1.2F, radius / 16));
        return;
    }
    const Colour stamp = mix(colour_of(medal), ui::colours::night, 0.72F);
    list.disc(centre, radius, colour);
    if (radius > 20) {
        list.ring(centre, radius * 0.88F, stamp, radius / 30);
    }
    const auto stars = static_cast<int>(medal);
    const float spread = stars == 1 ? 0 : 0.4F * radius;
    for (int star = 0; star < stars; ++star) {
        const float turn =
            stars == 2 ? static_cast<float>(star) : static_cast<float>(star) * 2 / 3 - 0.5F;
        draw_star(list, centre + hud::toward(turn * hud::pi) * spread,
                  radius * (stars == 1 ? 0.58F : 0.37F), stamp);
    }
}

void draw_reward(ui::DrawList& list, ui::Vec centre, float radius,
                 const ladder::Challenge& challenge, Medal medal) {
    if (challenge.grading || medal == Medal::None) {
        draw_medal(list, centre, radius, medal);
        return;
    }
    list.disc(centre, radius, ui::colours::good);
    list.icon(ui::Rect::around(centre, 1.5F * radius, 1.5F * radius), ui::icons::check,
              ui::colours::night);
}

std::string figure_label(std::string_view figure) {
    std::string label = figure == "seconds" ? "Time" : hud::capitalised(figure);
    std::ranges::replace(label, '_', ' ');
    return label;
}

std::string figure_text(std::string_view figure, std::int64_t value) {
    return figure == "seconds" ? hud::clock_text(std::chrono::seconds(value))
                               : std::to_string(value);
}

std::string goal_text(const ladder::Challenge& challenge) {
    const ladder::Goal& goal = challenge.goal;
    std::vector<std::string> parts;
    if (goal.win) {
        parts.emplace_back(challenge.grading ? "Win the match" : "Pass each lesson");
    }
    for (const auto& [figure, least] : goal.quotas) {
        parts.push_back(quota_text(figure, least));
    }
    if (challenge.grading && !goal.can_fail()) {
        const std::string& figure = challenge.grading->figure;
        parts.push_back(figure == "seconds" ? "Last as long as you can"
                                            : figure_label(figure) + ": the more the better");
    }
    if (goal.lives > 0) {
        parts.push_back(goal.lives == 1 ? "One life" : fmt::format("{} lives", goal.lives));
    }
    return fmt::format("{}", fmt::join(parts, "  ·  "));
}

std::string marks_heading(const ladder::Grading& grading) {
    return figure_label(grading.figure) +
           (grading.lower_is_better() ? " for each medal, at most" : " for each medal, at least");
}

void draw_marks(ui::DrawList& list, ui::Rect row, const ladder::Grading& grading, Medal lit,
                Colour ink) {
    const float radius = row.h * 0.4F;
    const ui::Font font{ui::Face::MonoBold, row.h > 26 ? 16.F : 13.F};
    for (int place = 0; const Medal medal : ladder::medals) {
        const std::optional<int> mark = grading.mark_for(medal);
        const std::string text = mark ? figure_text(grading.figure, *mark) : "Any";
        ui::Rect cell = row.column(place++, ladder::medals.size())
                            .centred(2 * radius + 7 + list.fonts().width(text, font), row.h);
        draw_medal(list, cell.cut_left(2 * radius, 6).centre(), radius, medal,
                   medal <= lit ? 1 : 0.35F);
        list.text(cell, text, {font, hud::faded(ink, medal <= lit ? 1 : 0.7F)});
    }
}

hud::Verdict verdict_of(const ladder::Attempt& attempt) {
    using enum hud::Verdict::Kind;
    using Ending = ladder::Attempt::Ending;
    const std::optional<ladder::Grading>& grading = attempt.challenge().grading;
    if (!attempt.passed()) {
        return {Lost, "Not this time",
                attempt.ending() == Ending::OutOfLives  ? "You ran out of lives"
                : attempt.ending() == Ending::FellShort ? "The match ended short of your goal"
                                                        : "You did not win the match",
                ui::colours::text};
    }
    if (!grading) {
        return {Won, "You are ready", "The rest is practice", ui::colours::good};
    }
    const std::string figure = figure_phrase(grading->figure, attempt.figure());
    if (attempt.medal() == Medal::None) {
        return {Lost, "No medal", figure, ui::colours::text};
    }
    return {Won, hud::title_of(attempt.medal()), figure, colour_of(attempt.medal())};
}

} // namespace mazewars::screens
