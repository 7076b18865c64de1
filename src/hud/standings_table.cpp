#include "mazewars/hud/standings_table.hpp"

#include "mazewars/hud/mode_hud.hpp"
#include "mazewars/hud/phrases.hpp"
#include "mazewars/render/palette.hpp"

#include <fmt/format.h>

#include <cmath>

namespace mazewars::hud {
namespace {

constexpr float figure_width = 54;
constexpr float table_heading_height = 24;

struct Figure {
    std::string_view title;
    std::string value;
};

/// Otherwise hits over shots says nothing of a player's aim.
bool only_players_are_hit(const ModeSpec& mode) {
    return std::ranges::all_of(mode.entity_kinds,
                               [](const EntityKind& kind) { return kind.radius == Fixed{}; });
}

std::vector<Figure> figures_of(const protocol::Standing& standing, Figures figures) {
    if (figures.kind == Figures::Kind::None) {
        return {};
    }
    const auto& [member, tally] = standing;
    std::vector<Figure> row;
    for (const Column& column : spec_of(figures.mode).columns) {
        row.push_back({column.title, std::to_string(column.count_in(tally))});
    }
    row.push_back({"Hits", std::to_string(tally.hits)});
    row.push_back({"Taken", std::to_string(tally.times_hit)});
    if (figures.kind == Figures::Kind::Live) {
        row.push_back({"Ping", member.bot ? "bot" : std::to_string(member.ping_ms)});
    } else if (only_players_are_hit(spec_of(figures.mode))) {
        row.push_back({"Shots", std::to_string(tally.shots)});
        row.push_back({"Aim", tally.shots > 0
                                  ? fmt::format("{}%", std::int64_t{100} * tally.hits / tally.shots)
                                  : "–"});
    }
    return row;
}

/// As many as leave room for a name in a row that is `width` wide, dropping the last first.
std::vector<Figure> figures_fitting(const protocol::Standing& standing, Figures figures,
                                    float width) {
    constexpr float all_else = 238;
    std::vector<Figure> row = figures_of(standing, figures);
    row.resize(std::min(row.size(),
                        static_cast<std::size_t>(std::max(0.F, width - all_else) / figure_width)));
    return row;
}

std::string spectators_of(const protocol::Room& room) {
    std::string names;
    for (const protocol::Member& member : room.members) {
        if (member.spectator) {
            names.append(names.empty() ? "Watching: " : ", ").append(member.name);
        }
    }
    return names;
}

} // namespace

void draw_table_heading(ui::DrawList& list, ui::Rect rect, Figures figures,
                        const HudPalette& palette) {
    const ui::TextStyle style{{ui::Face::Bold, 13}, palette.muted, ui::Align::Right};
    const std::vector<Figure> titles = figures_fitting({}, figures, rect.w);
    list.fill(rect.cut_bottom(1), faded(palette.muted, 0.4F));
    rect = rect.inset(8, 0);
    list.text(rect.cut_right(figure_width + 8), "Score", style);
    ui::Rect block = rect.cut_right(figure_width * static_cast<float>(titles.size()));
    for (const Figure& figure : titles) {
        list.text(block.cut_left(figure_width), figure.title, style);
    }
    list.text(rect, "Player", {style.font, palette.muted});
}

void draw_table_row(ui::DrawList& list, ui::Rect rect, const protocol::Standing& standing,
                    int place, bool own, Figures figures, const HudPalette& palette) {
    const protocol::Member& member = standing.member;
    const std::vector<Figure> cells = figures_fitting(standing, figures, rect.w);
    if (own) {
        list.fill(rect, faded(palette.accent, 0.2F), 3);
    } else if (place % 2 == 1 && figures.kind != Figures::Kind::None) {
        list.fill(rect, faded(palette.muted, 0.07F));
    }
    const float size = std::clamp(std::floor(rect.h * 0.75F), 11.F, 17.F);
    const Colour colour = own ? palette.accent : palette.text;
    const ui::TextStyle minor{
        {ui::Face::Mono, std::max(11.F, size - 3)}, palette.muted, ui::Align::Right};

    rect = rect.inset(8, 0);
    list.text_at({rect.cut_left(size * 1.5F, 7).right(), rect.centre().y},
                 std::to_string(place + 1), minor);
    draw_chip(list, rect.cut_left(size * 0.7F, 7).centre(), size * 0.34F, member, palette);
    const float score_width = list.text(rect, std::to_string(standing.tally.score),
                                        {{ui::Face::MonoBold, size}, colour, ui::Align::Right});
    rect.cut_right(figures.kind == Figures::Kind::None ? score_width + 6 : figure_width + 8);
    ui::Rect block = rect.cut_right(figure_width * static_cast<float>(cells.size()));
    for (const Figure& cell : cells) {
        list.text(block.cut_left(figure_width), cell.value, minor);
    }
    rect.cut_left(list.text(rect, member.name, {{ui::Face::Bold, size}, colour}), 6);
    if (rect.w > size && (member.host || (member.bot && figures.kind == Figures::Kind::Final))) {
        list.icon(rect.cut_left(size), member.host ? ui::icons::house : ui::icons::bot,
                  palette.muted);
    }
}

void draw_team_totals(ui::DrawList& list, ui::Rect rect, const protocol::Outcome& outcome,
                      const HudPalette& palette) {
    const auto count = static_cast<int>(outcome.teams.size());
    for (int i = 0; i < count; ++i) {
        const auto& [team, tally] = outcome.teams.at(i);
        const Colour colour = palette.legible(render::team_colour(team));
        const ui::Rect place = rect.column(i, count, ui::gap);
        list.fill(place, faded(render::team_colour(team), 0.18F), ui::corner_radius);
        const bool ahead =
            outcome.won(side_of(team)) || (i == 0 && leads(tally, outcome.teams.back().tally));
        list.outline(place, faded(colour, ahead ? 1 : 0.3F), ui::corner_radius);
        list.text(place.inset(10, 0), name_of(team), {ui::type::strong, colour});
        list.text(place.inset(10, 0), std::to_string(tally.score),
                  {{ui::Face::MonoBold, 19}, palette.text, ui::Align::Right});
    }
}

void draw_full_leaderboard(ui::DrawList& list, const HudFrame& frame, ui::Rect room) {
    constexpr float column_gap = 14;
    constexpr float title_height = 34;
    const HudPalette& palette = frame.palette;
    const protocol::Outcome& standings = frame.standings;
    const auto players = static_cast<int>(standings.players.size());
    const int columns = players <= 16 ? 1 : players <= 44 ? 2 : players <= 84 ? 3 : 4;
    const int rows = std::max(1, (players + columns - 1) / columns);
    const std::string watching = spectators_of(*frame.room);
    const float teams_height = standings.teams.empty() ? 0 : 38;
    const float trim = 2 * 12 + title_height + teams_height + table_heading_height +
                       (watching.empty() ? 0.F : 22.F);
    const float row_height = std::min(27.F, (room.h - trim) / static_cast<float>(rows));
    const ui::Rect plate = room.centred(columns == 1 ? 660 : 490 * static_cast<float>(columns),
                                        trim + row_height * static_cast<float>(rows));
    HudPalette solid = palette;
    solid.plate.a = 255;
    draw_plate(list, plate, solid);

    ui::Rect inside = plate.inset(14, 12);
    ui::Rect title = inside.cut_top(title_height - 6, 6).inset(8, 0);
    const MatchRules& rules = frame.room->match_rules;
    title.cut_right(list.text(title, clock_text(clock_reading(rules, frame.interpolated.now)),
                              {{ui::Face::MonoBold, 20}, palette.text, ui::Align::Right}),
                    16);
    title.cut_right(list.text(title, frame.mode->goal(rules).text,
                              {ui::type::small, palette.muted, ui::Align::Right}),
                    16);
    title.cut_left(list.text(title, frame.room->settings.name, {ui::type::heading, palette.accent}),
                   16);
    list.text(title, standings.map, {ui::type::small, palette.muted});
    if (!standings.teams.empty()) {
        draw_team_totals(list, inside.cut_top(teams_height - 6, 6), standings, palette);
    }
    if (!watching.empty()) {
        list.text(inside.cut_bottom(18).inset(8, 0), watching,
                  {{ui::Face::Bold, 14}, palette.muted});
    }
    for (int column = 0; column < columns; ++column) {
        ui::Rect strip = inside.column(column, columns, column_gap);
        const Figures figures{strip.w >= 400 ? Figures::Kind::Live : Figures::Kind::None,
                              rules.mode};
        draw_table_heading(list, strip.cut_top(table_heading_height - 2, 2), figures, palette);
        for (int place = column * rows; place < std::min(players, (column + 1) * rows); ++place) {
            const protocol::Standing& standing = standings.players.at(place);
            draw_table_row(list, strip.cut_top(row_height), standing, place,
                           standing.member.id == frame.marked_id(), figures, palette);
        }
    }
}

} // namespace mazewars::hud
