#include "mazewars/hud/choices.hpp"
#include "mazewars/screens/ladder_screens.hpp"
#include "screens/ladder/medals.hpp"

namespace mazewars::screens {
namespace {

void draw_tiles(ui::DrawList& list, ui::Rect room, const ladder::Progress& progress) {
    const auto total = [&](std::string_view key) { return std::to_string(progress.total(key)); };
    const auto record = [&](std::string_view key) {
        const auto found = progress.highest.find(key);
        return std::to_string(found != progress.highest.end() ? found->second : 0);
    };
    const std::int64_t minutes = progress.total("seconds") / 60;
    const std::array<std::pair<std::string_view, std::string>, 9> tiles{{
        {"Time in the maze", fmt::format("{} h {:02} min", minutes / 60, minutes % 60)},
        {"Matches", total("matches")},
        {"Wins", total("wins")},
        {"Hits", total("hits")},
        {"Times hit", total("times_hit")},
        {"Shots", total("shots")},
        {"Ambushes", total("ambushes")},
        {"Longest streak", record("streak")},
        {"Most hits in a match", record("hits")},
    }};
    for (int place = 0; const auto& [label, value] : tiles) {
        const ui::Rect tile = room.row(place / 3, 3, ui::gap).column(place % 3, 3, ui::gap);
        ++place;
        list.fill(tile, ui::colours::well, ui::corner_radius);
        ui::Rect words = tile.centred(tile.w, 58);
        list.text(words.cut_bottom(20), label,
                  {ui::type::small, ui::colours::muted, ui::Align::Centre});
        list.text(words, value, {{ui::Face::MonoBold, 28}, ui::colours::accent, ui::Align::Centre});
    }
}

void draw_mode_row(ui::DrawList& list, ui::Rect row, ModeId mode,
                   const ladder::Progress& progress) {
    const auto total = [&](std::string_view figure) {
        return progress.total(ladder::key_of(name_of(mode), figure));
    };
    list.text(row.cut_left(150), hud::title_of(mode), {ui::type::strong});
    list.text(row.cut_left(190), fmt::format("Won {} of {}", total("wins"), total("matches")));
    std::string more;
    for (const Column& column : spec_of(mode).columns) {
        if (!column.less) {
            more += fmt::format("{}{} {}", more.empty() ? "" : "  ·  ", figure_label(column.key),
                                total(column.key));
        }
    }
    list.text(row, more, {ui::type::small, ui::colours::muted});
}

} // namespace

void LifetimeScreen::respond(ui::Form& form, Intents& intents) {
    const PageFrame frame = page_frame(form, "Lifetime figures", "Back", 640);
    if (frame.back) {
        intents.emplace_back(Back{});
    }
    form.suggest_focus("Back");
    ui::Rect room = ui::panel(form.list(), frame.body_and_footer());
    const ui::Rect modes = room.cut_bottom(34.F * mode_names.size(), ui::padding).inset(12, 0);
    draw_tiles(form.list(), room, *progress_);
    for (int mode = 0; mode < std::ssize(mode_names); ++mode) {
        draw_mode_row(form.list(), modes.row(mode, mode_names.size()), static_cast<ModeId>(mode),
                      *progress_);
    }
}

} // namespace mazewars::screens
