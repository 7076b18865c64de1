#include "mazewars/maze/paths.hpp"

#include <algorithm>

namespace mazewars {
namespace {

/// How A* came to a cell: one of these, or the place in `sides` of its last step plus `ByStep`.
enum Arrival : std::uint8_t { NotYet, Avoided, AtStart, ByStep };

struct Lead {
    Cell cell;
    std::uint8_t arrival = NotYet;
};

std::vector<Cell> retrace(const Maze& maze, const std::vector<std::uint8_t>& arrivals, Cell end) {
    std::vector<Cell> path{end};
    while (arrivals[maze.index(path.back())] != AtStart) {
        path.push_back(path.back() - sides[arrivals[maze.index(path.back())] - ByStep]);
    }
    std::reverse(path.begin(), path.end());
    return path;
}

} // namespace

std::vector<Cell> find_path(const Maze& maze, Cell from, Cell to, const PathLimits& limits) {
    std::vector<std::uint8_t> arrivals(maze.area(), NotYet);
    for (const Cell cell : limits.avoid) {
        if (maze.contains(cell) && cell != from) {
            arrivals[maze.index(cell)] = Avoided;
        }
    }
    // A step leaves A*'s estimate of the whole walk as it is or adds two, so two stacks do the
    // work of a priority queue.
    std::vector<Lead> direct{{from, AtStart}};
    std::vector<Lead> detours;
    Cell closest = from;
    for (int visited = 0; !direct.empty() && (visited == 0 || visited < limits.effort);) {
        const auto [cell, arrival] = direct.back();
        direct.pop_back();
        if (arrivals[maze.index(cell)] == NotYet) {
            arrivals[maze.index(cell)] = arrival;
            ++visited;
            const int left = grid_distance(cell, to);
            closest = left < grid_distance(closest, to) ? cell : closest;
            if (left == 0) {
                break;
            }
            for (std::size_t side = 0; side < sides.size(); ++side) {
                const Cell next = cell + sides[side];
                if (maze.is_floor(next) && arrivals[maze.index(next)] == NotYet) {
                    (grid_distance(next, to) < left ? direct : detours)
                        .push_back({next, static_cast<std::uint8_t>(ByStep + side)});
                }
            }
        }
        if (direct.empty()) {
            direct.swap(detours);
        }
    }
    return retrace(maze, arrivals, closest);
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
