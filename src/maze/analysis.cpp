#include "mazewars/maze/analysis.hpp"

#include "maze/regions.hpp"

#include <algorithm>

namespace mazewars {
namespace {

/// The bands leave gaps, from 3 to 4 and from 9 to 10 in a hundred; each is split down the middle.
Difficulty nearest_band(int dead_ends, int floor_cells) {
    if (dead_ends * 200 <= floor_cells * 7) {
        return Difficulty::Easy;
    }
    return dead_ends * 200 < floor_cells * 19 ? Difficulty::Normal : Difficulty::Hard;
}

PlayerRange players_suited(int floor_cells) {
    constexpr int lonely_cells_each = 70;
    constexpr int crowded_cells_each = 30;
    constexpr int largest_match = 128;
    return {std::clamp(floor_cells / lonely_cells_each, 2, largest_match),
            std::clamp(floor_cells / crowded_cells_each, 2, largest_match)};
}

Problem problem_at(Problem::Kind kind, std::vector<Cell> cells, std::string_view fault) {
    const bool several = cells.size() > 1;
    std::string words = fmt::format("{} floor {} {}, {}at column {}, row {}", cells.size(),
                                    several ? "cells" : "cell", fault, several ? "the first " : "",
                                    cells.front().x + 1, cells.front().y + 1);
    return {kind, std::move(cells), std::move(words)};
}

} // namespace

std::string describe(PlayerRange players) {
    return players.fewest == players.most
               ? fmt::format("{} players", players.most)
               : fmt::format("{}–{} players", players.fewest, players.most);
}

Analysis analyse(const Maze& maze) {
    const Regions regions = find_regions(maze);
    Analysis analysis{.regions = static_cast<int>(regions.sizes.size())};
    std::vector<Cell> on_border;
    std::vector<Cell> unreachable;
    int edge_ends = 0;
    for (const Cell cell : maze.cells()) {
        if (maze.is_wall(cell)) {
            continue;
        }
        const int ways_out = exits(maze, cell);
        edge_ends += ways_out;
        ++analysis.floor_cells;
        analysis.dead_ends += ways_out == 1 ? 1 : 0;
        analysis.spawns += maze.at(cell) == Tile::Spawn ? 1 : 0;
        if (maze.on_border(cell)) {
            on_border.push_back(cell);
        }
        if (regions.of_cell[maze.index(cell)] != regions.largest) {
            unreachable.push_back(cell);
        }
    }
    analysis.loops = edge_ends / 2 - analysis.floor_cells + analysis.regions;
    analysis.difficulty = nearest_band(analysis.dead_ends, analysis.floor_cells);
    analysis.players = players_suited(analysis.floor_cells);

    using enum Problem::Kind;
    if (analysis.floor_cells < min_floor_cells) {
        analysis.problems.push_back(
            {TooLittleFloor,
             {},
             fmt::format("there are fewer than {} floor cells", min_floor_cells)});
    }
    if (!on_border.empty()) {
        const std::string_view fault =
            on_border.size() > 1 ? "leave the border open" : "leaves the border open";
        analysis.problems.push_back(problem_at(OpenBorder, std::move(on_border), fault));
    }
    if (!unreachable.empty()) {
        analysis.problems.push_back(
            problem_at(Unreachable, std::move(unreachable), "cannot be reached"));
    }
    return analysis;
}

Status check_playable(const Maze& maze) {
    std::string words;
    for (const Problem& problem : analyse(maze).problems) {
        words += (words.empty() ? "" : "; ") + problem.words;
    }
    return words.empty() ? Status{} : Error{words};
}

} // namespace mazewars
