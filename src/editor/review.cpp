#include "mazewars/editor/review.hpp"

#include "mazewars/maze/paths.hpp"
#include "mazewars/maze/pvs.hpp"

#include <algorithm>

namespace mazewars::editor {
namespace {

std::vector<Cell> cells_marked(const Maze& maze, Tile mark, std::size_t most) {
    std::vector<Cell> cells;
    for (const Cell cell : maze.cells()) {
        if (maze.at(cell) == mark && cells.size() < most) {
            cells.push_back(cell);
        }
    }
    return cells;
}

int least_to_most(const std::vector<int>& figures) {
    const auto [least, most] = std::ranges::minmax(figures);
    return 100 * least / std::max(1, most);
}

} // namespace

std::vector<Cell> unsafe_spawns(const Maze& maze, int safe_steps, int sight) {
    const std::vector<Cell> spawns = cells_marked(maze, Tile::Spawn, max_reviewed_spawns);
    std::vector<Cell> unsafe;
    for (const Cell taken : spawns) {
        const auto steps =
            steps_from(maze, std::span(&taken, 1), static_cast<std::uint8_t>(safe_steps));
        const Pvs seen(maze, taken, sight);
        for (const Cell other : spawns) {
            if (other != taken && (steps[maze.index(other)] < safe_steps || seen.contains(other)) &&
                std::ranges::find(unsafe, other) == unsafe.end()) {
                unsafe.push_back(other);
            }
        }
    }
    return unsafe;
}

std::optional<BaseBalance> base_balance(const Maze& maze) {
    const std::vector<Cell> bases = cells_marked(maze, Tile::Base, max_reviewed_bases);
    if (bases.size() < 2) {
        return std::nullopt;
    }
    std::vector<int> territories;
    std::vector<int> distances;
    for (const Cell base : bases) {
        std::vector<Cell> rivals = bases;
        std::erase(rivals, base);
        const auto own = steps_from(maze, std::span(&base, 1), 255);
        const auto theirs = steps_from(maze, rivals, 255);
        int& territory = territories.emplace_back();
        for (std::size_t place = 0; place < own.size(); ++place) {
            territory += own[place] < theirs[place] ? 1 : 0;
        }
        distances.push_back(theirs[maze.index(base)]);
    }
    return BaseBalance{least_to_most(territories), least_to_most(distances)};
}

} // namespace mazewars::editor
