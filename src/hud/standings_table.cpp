#include "mazewars/hud/standings_table.hpp"

#include "mazewars/hud/gauges.hpp"
#include "mazewars/hud/phrases.hpp"
#include "mazewars/render/palette.hpp"

#include <fmt/format.h>

#include <cmath>

namespace mazewars::hud {
namespace {

constexpr float figure_width = 60;
constexpr float table_heading_height = 24;
constexpr float table_gap = 14;

struct TableCell {
    std::string_view title;
    std::string value;
};

/// Otherwise hits over shots says nothing of a player's aim.
bool only_players_are_hit(const ModeSpec& mode) {
    return std::ranges::all_of(mode.entity_kinds,
                               [](const EntityKind& kind) { return kind.radius == Fixed{}; });
}

std::vector<TableCell> figures_of(const protocol::Standing& standing, Figures figures) {
    if (figures.kind == Figures::Kind::None) {
        return {};
    }
    const auto& [member, tally] = standing;
    std::vector<TableCell> row;
    for (const Column& column : spec_of(figures.mode).columns) {
        row.push_back({column.title, std::to_string(column.count_in(tally))});
    }
    row.push_back({"Hits", std::to_string(tally.hits)});
    row.push_back({"Was hit", std::to_string(tally.times_hit)});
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
std::vector<TableCell> figures_fitting(const protocol::Standing& standing, Figures figures,
                                       float width) {
    constexpr float all_else = 238;
    std::vector<TableCell> row = figures_of(standing, figures);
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

void draw_team_total(ui::DrawList& list, ui::Rect rect, const protocol::TeamStanding& standing,
                     const protocol::Outcome& outcome, const HudPalette& palette) {
    const auto& [team, tally] = standing;
    const Colour colour = palette.legible(render::team_colour(team));
    list.fill(rect, faded(render::team_colour(team), 0.18F), ui::corner_radius);
    const bool ahead = outcome.won(side_of(team)) || (team == outcome.teams.front().team &&
                                                      leads(tally, outcome.teams.back().tally));
    list.outline(rect, faded(colour, ahead ? 1 : 0.3F), ui::corner_radius);
    rect = rect.inset(10, 0);
    rect.cut_right(list.text(rect, std::to_string(tally.score),
                             {{ui::Face::MonoBold, 19}, palette.text, ui::Align::Right}),
                   4);
    list.text(rect, name_of(team), {ui::type::strong, colour});
}

/// How the full leaderboard is divided: a block for each team, or one for everyone, and in each
/// block one or more columns of players.
struct LeaderboardGrid {
    int blocks = 1;
    int blocks_across = 1;
    int blocks_down = 1;
    /// In each block.
    int columns = 1;
    int rows = 1;

    explicit LeaderboardGrid(const protocol::Outcome& standings) {
        auto most = static_cast<int>(standings.players.size());
        if (standings.teams.empty()) {
            columns = most <= 16 ? 1 : most <= 44 ? 2 : most <= 84 ? 3 : 4;
        } else {
            std::array<int, max_teams + 1> sizes{};
            for (const protocol::Standing& standing : standings.players) {
                ++sizes.at(index_of(standing.member.team));
            }
            most = std::ranges::max(sizes);
            blocks = static_cast<int>(standings.teams.size());
            blocks_down = blocks > 2 && most <= 10 ? 2 : 1;
            blocks_across = blocks_down == 2 ? 2 : blocks;
            columns = blocks == 2 && most > 22 ? 2 : 1;
        }
        rows = std::max(1, (most + columns - 1) / columns);
    }
};

/// The players of `team`, best first. With `None` that is everyone.
void draw_leaderboard_block(ui::DrawList& list, const HudFrame& frame, ui::Rect rect, Team team,
                            const LeaderboardGrid& grid) {
    std::vector<protocol::Standing> players = frame.standings.players;
    std::erase_if(players, [&](const protocol::Standing& standing) {
        return team != Team::None && standing.member.team != team;
    });
    const float row_height = (rect.h - table_heading_height) / static_cast<float>(grid.rows);
    for (int column = 0; column < grid.columns; ++column) {
        ui::Rect strip = rect.column(column, grid.columns, table_gap);
        const Figures figures{strip.w >= 400 ? Figures::Kind::Live : Figures::Kind::None,
                              frame.standings.mode};
        draw_table_heading(list, strip.cut_top(table_heading_height - 2, 2), figures,
                           frame.palette);
        const int end = std::min(static_cast<int>(players.size()), (column + 1) * grid.rows);
        for (int place = column * grid.rows; place < end; ++place) {
            const protocol::Standing& standing = players.at(place);
            draw_table_row(list, strip.cut_top(row_height), standing, place,
                           standing.member.id == frame.marked_id(), figures, frame.palette);
        }
    }
}

} // namespace

void draw_table_heading(ui::DrawList& list, ui::Rect rect, Figures figures,
                        const HudPalette& palette) {
    const ui::TextStyle style{{ui::Face::Bold, 13}, palette.muted, ui::Align::Right};
    const std::vector<TableCell> titles = figures_fitting({}, figures, rect.w);
    list.fill(rect.cut_bottom(1), faded(palette.muted, 0.4F));
    rect = rect.inset(8, 0);
    list.text(rect.cut_right(figure_width + 8), "Score", style);
    ui::Rect block = rect.cut_right(figure_width * static_cast<float>(titles.size()));
    for (const TableCell& figure : titles) {
        list.text(block.cut_left(figure_width), figure.title, style);
    }
    list.text(rect, "Player", {style.font, palette.muted});
}

void draw_table_row(ui::DrawList& list, ui::Rect rect, const protocol::Standing& standing,
                    int place, bool own, Figures figures, const HudPalette& palette) {
    const protocol::Member& member = standing.member;
    const std::vector<TableCell> cells = figures_fitting(standing, figures, rect.w);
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
    draw_chip(list, rect.cut_left(size, 6).centre(), size * 0.56F, member, palette);
    const float score_width = list.text(rect, std::to_string(standing.tally.score),
                                        {{ui::Face::MonoBold, size}, colour, ui::Align::Right});
    rect.cut_right(figures.kind == Figures::Kind::None ? score_width + 6 : figure_width + 8);
    ui::Rect block = rect.cut_right(figure_width * static_cast<float>(cells.size()));
    for (const TableCell& cell : cells) {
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
        draw_team_total(list, rect.column(i, count, ui::gap), outcome.teams.at(i), outcome,
                        palette);
    }
}

void draw_full_leaderboard(ui::DrawList& list, const HudFrame& frame, ui::Rect room) {
    constexpr float title_height = 34;
    const HudPalette& palette = frame.palette;
    const protocol::Outcome& standings = frame.standings;
    const LeaderboardGrid grid(standings);
    const std::string watching = spectators_of(*frame.room);
    const float team_height = standings.teams.empty() ? 0 : 36;
    const auto down = static_cast<float>(grid.blocks_down);
    const float trim =
        2 * 12 + title_height + (down - 1) * ui::gap + (watching.empty() ? 0.F : 22.F);
    const float block_height =
        team_height + table_heading_height + 27 * static_cast<float>(grid.rows);
    const int across = grid.blocks_across * grid.columns;
    const ui::Rect plate = room.centred(across == 1 ? 660 : 520 * static_cast<float>(across),
                                        trim + down * block_height);
    HudPalette solid = palette;
    solid.plate.a = 255;
    draw_plate(list, plate, solid);

    ui::Rect inside = plate.inset(14, 12);
    ui::Rect title = inside.cut_top(title_height - 6, 6).inset(8, 0);
    const ClockCard clock = clock_card(frame);
    title.cut_right(list.text(title, clock_text(clock.left),
                              {{ui::Face::MonoBold, 20}, palette.text, ui::Align::Right}),
                    16);
    title.cut_right(
        list.text(title, clock.caption, {ui::type::small, palette.muted, ui::Align::Right}), 16);
    title.cut_left(list.text(title, frame.room->settings.name, {ui::type::heading, palette.accent}),
                   16);
    list.text(title, standings.map, {ui::type::small, palette.muted});
    if (!watching.empty()) {
        list.text(inside.cut_bottom(18, 4).inset(8, 0), watching,
                  {{ui::Face::Bold, 14}, palette.muted});
    }
    // A team keeps its place whatever the score, so that the eye knows where to look.
    for (int block = 0; block < grid.blocks; ++block) {
        ui::Rect rect = inside.row(block / grid.blocks_across, grid.blocks_down, ui::gap)
                            .column(block % grid.blocks_across, grid.blocks_across, table_gap);
        const Team team = standings.teams.empty() ? Team::None : static_cast<Team>(block + 1);
        if (const auto found =
                std::ranges::find(standings.teams, team, &protocol::TeamStanding::team);
            found != standings.teams.end()) {
            draw_team_total(list, rect.cut_top(team_height - 4, 4), *found, standings, palette);
        }
        draw_leaderboard_block(list, frame, rect, team, grid);
    }
}

} // namespace mazewars::hud
