#include "screens/editor/report.hpp"

#include "mazewars/hud/choices.hpp"
#include "mazewars/rules/tuning.hpp"
#include "screens/editor/grid_paint.hpp"

namespace mazewars::screens::editing {
namespace {

using ui::Rect;

/// A gauge of dead ends in a hundred floor cells, divided into the three bands.
void difficulty_gauge(ui::DrawList& list, Rect rect, const Analysis& analysis) {
    constexpr std::array<float, 4> bounds{0, 3.5F, 9.5F, 15};

    const auto band = static_cast<int>(analysis.difficulty);
    const Rect track = rect.cut_top(14).centred(rect.w, 4);
    for (int place = 0; place < 3; ++place) {
        const bool reached = place == band;
        list.fill(track.column(place, 3, 3), reached ? ui::colours::accent : ui::colours::line, 2);
        list.text(rect.column(place, 3, 3), hud::title_of(difficulties.at(place)),
                  {ui::type::small, reached ? ui::colours::accent : ui::colours::disabled,
                   ui::Align::Centre});
    }
    const float rate = 100 * static_cast<float>(analysis.dead_ends) /
                       static_cast<float>(std::max(1, analysis.floor_cells));
    const float along = std::min(1.F, (rate - bounds[band]) / (bounds[band + 1] - bounds[band]));
    const Rect part = track.column(band, 3, 3).inset(5, 0);
    list.disc({part.x + part.w * along, part.centre().y}, 5.5F, ui::colours::text);
}

std::string problem_in_brief(const Problem& problem) {
    const std::size_t count = problem.cells.size();
    switch (problem.kind) {
    case Problem::Kind::OpenBorder:
        return fmt::format("Border open at {} {}", count, count == 1 ? "cell" : "cells");
    case Problem::Kind::Unreachable:
        return fmt::format("{} {} out of reach", count, count == 1 ? "cell" : "cells");
    case Problem::Kind::TooLittleFloor: break;
    }
    return "Erase some floor to play on";
}

void verdict_row(ui::DrawList& list, Rect row, ui::Icon icon, Colour colour,
                 std::string_view words) {
    list.icon(row.cut_left(18, 8), icon, colour);
    list.text(row, words, {ui::type::small, colour});
}

} // namespace

void report_panel(CommandButtons& buttons, Rect rect, const Maze& maze,
                  const AnalysisCache& cache) {
    const Analysis& analysis = cache.analysis();
    ui::DrawList& list = buttons.form().list();
    const auto figure = [&](std::string_view label, const std::string& value,
                            const std::string& doubt = "") {
        const Rect row = rect.cut_top(25);
        list.text(row, label, {{ui::Face::Text, 17}, ui::colours::muted});
        list.text(row, value,
                  {{ui::Face::Bold, 17},
                   doubt.empty() ? ui::colours::text : ui::colours::warning,
                   ui::Align::Right});
        if (!doubt.empty()) {
            buttons.form().touch(row, label, {.tooltip = doubt, .focusable = false});
        }
    };
    figure("Size", fmt::format("{}×{}", maze.width(), maze.height()));
    figure("Suits", describe(analysis.players));
    if (const std::size_t unsafe = cache.unsafe_spawns().size(); unsafe > 0) {
        figure("Spawns", fmt::format("{} of {} unsafe", unsafe, analysis.spawns),
               fmt::format("A crossed spawn is in sight of another, or under {} steps from it. The "
                           "game skips it while an opponent is there.",
                           tuning::safe_distance));
    } else {
        figure("Spawns", analysis.spawns > 0 ? std::to_string(analysis.spawns) : "anywhere");
    }
    if (const std::optional<editor::BaseBalance>& bases = cache.bases()) {
        figure("Bases", fmt::format("{}, {}", analysis.bases, bases->fair() ? "fair" : "unfair"),
               bases->fair() ? ""
                             : fmt::format("The worst-off base has {}% of the floor that the "
                                           "best-off has, and {}% of its distance from a rival.",
                                           bases->territory, bases->distance));
    } else {
        figure("Bases", analysis.bases > 0 ? std::to_string(analysis.bases) : "automatic");
    }
    figure("Floor cells", std::to_string(analysis.floor_cells));
    figure("Loops", std::to_string(analysis.loops));
    figure("Dead ends", std::to_string(analysis.dead_ends));
    rect.cut_top(6);
    const Rect gauge = rect.cut_top(36, 10);
    buttons.form().touch(gauge, "Difficulty",
                         {.tooltip = "Dead ends, shown as dots, make a maze harder. For every 100 "
                                     "floor cells, easy has up to 3 and hard has 10 or more.",
                          .focusable = false});
    difficulty_gauge(list, gauge, analysis);
    list.fill(rect.cut_top(1, 8), ui::colours::line);

    if (analysis.playable()) {
        verdict_row(list, rect.cut_top(26), ui::icons::check, ui::colours::good, "Ready to play");
    }
    for (const Problem& problem : analysis.problems) {
        verdict_row(list, rect.cut_top(26), ui::icons::alert, mark_colour(mark_of(problem.kind)),
                    problem_in_brief(problem));
    }
    if (can_be_repaired(analysis)) {
        rect.cut_top(6);
        const Rect row = rect.cut_top(32);
        buttons.button(row.column(0, 2, ui::gap), EditorCommand::ShowProblem);
        buttons.button(row.column(1, 2, ui::gap), EditorCommand::Repair);
    }
}

bool can_be_repaired(const Analysis& analysis) {
    return !analysis.playable() && analysis.floor_cells >= min_floor_cells;
}

} // namespace mazewars::screens::editing
