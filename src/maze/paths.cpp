#include "mazewars/maze/paths.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace mazewars {
namespace {

/// How A* came to a cell: one of these, or the place in `sides` of its last step plus `ByStep`.
enum CameBy : std::uint8_t { NotYet, Avoided, AtStart, ByStep };

} // namespace

PathSearch::PathSearch(const Maze& maze, Cell from, std::span<const Cell> avoid)
    : maze_(&maze), from_(from), arrivals_(maze.area(), NotYet), direct_{{from, AtStart}} {
    for (const Cell cell : avoid) {
        if (maze.contains(cell) && cell != from) {
            arrivals_[maze.index(cell)] = Avoided;
        }
    }
}

int PathSearch::seek(Cell to, int effort) {
    if (to != to_) {
        turn_to(to);
    }
    const Maze& maze = *maze_;
    int visited = 0;
    for (bool found = reached(to); !found && !direct_.empty() && visited < effort;) {
        const auto [cell, arrival] = direct_.back();
        direct_.pop_back();
        if (arrivals_[maze.index(cell)] == NotYet) {
            arrivals_[maze.index(cell)] = arrival;
            ++visited;
            const int left = grid_distance(cell, to);
            closest_ = left < grid_distance(closest_, to) ? cell : closest_;
            found = left == 0;
            for (std::size_t side = 0; side < sides.size(); ++side) {
                const Cell next = cell + sides[side];
                if (maze.is_floor(next) && arrivals_[maze.index(next)] == NotYet) {
                    (grid_distance(next, to) < left ? direct_ : detours_)
                        .push_back({next, static_cast<std::uint8_t>(ByStep + side)});
                }
            }
        }
        if (direct_.empty()) {
            raise_estimate();
        }
    }
    return visited;
}

void PathSearch::turn_to(Cell to) {
    for (const Lead& lead : std::exchange(direct_, {})) {
        deferred_.emplace_back(estimate_, lead);
    }
    for (const Lead& lead : std::exchange(detours_, {})) {
        deferred_.emplace_back(estimate_ + 2, lead);
    }
    std::erase_if(deferred_, [&](const auto& each) { return reached(each.second.cell); });
    for (auto& [estimate, lead] : deferred_) {
        estimate += grid_distance(lead.cell, to) - grid_distance(lead.cell, to_);
    }
    std::ranges::stable_sort(deferred_, std::greater(), &std::pair<int, Lead>::first);
    to_ = to;
    closest_ = from_;
    raise_estimate();
}

void PathSearch::raise_estimate() {
    direct_.swap(detours_);
    estimate_ = direct_.empty() && !deferred_.empty() ? deferred_.back().first : estimate_ + 2;
    for (; !deferred_.empty() && deferred_.back().first == estimate_; deferred_.pop_back()) {
        direct_.push_back(deferred_.back().second);
    }
}

bool PathSearch::reached(Cell cell) const {
    return maze_->contains(cell) && arrivals_[maze_->index(cell)] >= AtStart;
}

std::vector<Cell> PathSearch::path_to(Cell end) const {
    std::vector<Cell> path{end};
    while (path.back() != from_) {
        path.push_back(path.back() - sides[arrivals_[maze_->index(path.back())] - ByStep]);
    }
    std::reverse(path.begin(), path.end());
    return path;
}

std::vector<Cell> find_path(const Maze& maze, Cell from, Cell to, const PathLimits& limits) {
    PathSearch search(maze, from, limits.avoid);
    search.seek(to, std::max(limits.effort, 1));
    return search.path_to(search.closest());
}

std::vector<std::uint8_t> steps_from(const Maze& maze, std::span<const Cell> sources,
                                     std::uint8_t limit) {
    std::vector<std::uint8_t> steps(maze.area(), limit);
    std::vector<Cell> queue;
    const auto reach = [&](Cell cell, int count) {
        if (maze.is_floor(cell) && count < steps[maze.index(cell)]) {
            steps[maze.index(cell)] = static_cast<std::uint8_t>(count);
            queue.push_back(cell);
        }
    };
    for (const Cell source : sources) {
        reach(source, 0);
    }
    for (std::size_t done = 0; done < queue.size();) {
        const Cell cell = queue[done++];
        for (const Cell side : sides) {
            reach(cell + side, steps[maze.index(cell)] + 1);
        }
    }
    return steps;
}

int run_length(const Maze& maze, Cell cell, Cell side) {
    int run = 0;
    for (cell = cell + side; maze.is_floor(cell); cell = cell + side) {
        ++run;
    }
    return run;
}

} // namespace mazewars
