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

/// Counts the floor cells, dead ends and marks, and gives the number of edges between floor cells.
/// It adds instead of branching: a maze is just what a branch predictor cannot learn.
int count_floor(const Maze& maze, Analysis& analysis) {
    // Three rows of 1 for floor and 0 for wall, with a wall beyond each end.
    std::vector<int> above(maze.width() + 2);
    std::vector<int> here = above;
    std::vector<int> below = above;
    int edges = 0;
    int floor_cells = 0;
    int dead_ends = 0;
    int spawns = 0;
    int bases = 0;
    for (int y = -1; y < maze.height(); ++y) {
        for (int x = 0; x < maze.width(); ++x) {
            const Tile tile = maze.at({x, y + 1});
            below[x + 1] = static_cast<int>(!is_wall(tile));
            spawns += static_cast<int>(tile == Tile::Spawn);
            bases += static_cast<int>(tile == Tile::Base);
        }
        for (int x = 1; x <= maze.width(); ++x) {
            floor_cells += here[x];
            edges += here[x] * (here[x + 1] + below[x]);
            dead_ends +=
                static_cast<int>(here[x] * (here[x - 1] + here[x + 1] + above[x] + below[x]) == 1);
        }
        std::swap(above, here);
        std::swap(here, below);
    }
    analysis.floor_cells = floor_cells;
    analysis.spawns = spawns;
    analysis.bases = bases;
    analysis.dead_ends = dead_ends;
    return edges;
}

std::vector<Cell> floor_on_border(const Maze& maze) {
    std::vector<Cell> cells;
    for (int y = 0; y < maze.height(); ++y) {
        const int step = y == 0 || y == maze.height() - 1 ? 1 : std::max(1, maze.width() - 1);
        for (int x = 0; x < maze.width(); x += step) {
            if (maze.is_floor({x, y})) {
                cells.push_back({x, y});
            }
        }
    }
    return cells;
}

std::vector<Cell> floor_out_of_reach(const Maze& maze, const Regions& regions) {
    std::vector<Cell> cells;
    for (int place = 0; place < maze.area(); ++place) {
        // Neither wall nor the largest region, in one branch that is seldom taken.
        const int region = regions.of_cell[place];
        if (std::int64_t{region - Regions::none} * (region - regions.largest) != 0) {
            cells.push_back(maze.cell(place));
        }
    }
    return cells;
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
    const int edges = count_floor(maze, analysis);
    analysis.loops = edges - analysis.floor_cells + analysis.regions;
    analysis.difficulty = nearest_band(analysis.dead_ends, analysis.floor_cells);
    analysis.players = players_suited(analysis.floor_cells);

    using enum Problem::Kind;
    if (analysis.floor_cells < min_floor_cells) {
        analysis.problems.push_back(
            {TooLittleFloor,
             {},
             fmt::format("there are fewer than {} floor cells", min_floor_cells)});
    }
    if (std::vector<Cell> on_border = floor_on_border(maze); !on_border.empty()) {
        const std::string_view fault =
            on_border.size() > 1 ? "leave the border open" : "leaves the border open";
        analysis.problems.push_back(problem_at(OpenBorder, std::move(on_border), fault));
    }
    if (analysis.regions > 1) {
        analysis.problems.push_back(
            problem_at(Unreachable, floor_out_of_reach(maze, regions), "cannot be reached"));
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
