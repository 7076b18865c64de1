#include "bots/places.hpp"

#include "mazewars/maze/paths.hpp"
#include "mazewars/maze/pvs.hpp"
#include "mazewars/maze/sight.hpp"

#include <algorithm>

namespace mazewars::bots {
namespace {

int view_along(const Maze& maze, Cell cell, Cell side) {
    constexpr int of_use = 6;
    return std::min(run_length(maze, cell, side), of_use);
}

/// Whether a block in this cell would look like part of the maze, and not like a pillar in a room.
bool looks_natural(const Maze& maze, Cell cell) {
    int walled_corners = 0;
    for (const Cell corner : diagonals) {
        walled_corners += maze.is_wall(cell + corner) ? 1 : 0;
    }
    return exits(maze, cell) == 1 || (exits(maze, cell) >= 3 && walled_corners >= 2);
}

} // namespace

std::vector<NearbyCell> floor_around(const Situation& situation, int limit,
                                     std::span<const Cell> walls) {
    // Open ground has far more cells within the limit than are worth a thought.
    constexpr std::size_t most = 800;
    const Cell from = situation.here();
    CellSet reached(CellBox{{std::max(0, from.x - limit), std::max(0, from.y - limit)},
                            from + Cell{limit, limit}});
    reached.add(from);
    std::vector<NearbyCell> found{{from, 0}};
    for (std::size_t done = 0; done < found.size() && found.size() < most; ++done) {
        const auto [cell, steps] = found[done];
        for (const Cell side : sides) {
            if (const Cell next = cell + side; steps + 1 < limit && situation.maze.is_floor(next) &&
                                               !reached.contains(next) &&
                                               std::ranges::count(walls, next) == 0) {
                reached.add(next);
                found.push_back({next, steps + 1});
            }
        }
    }
    found.resize(std::min(found.size(), most));
    return found;
}

bool unobstructed(const Maze& maze, const View& view, Point eye, Point point) {
    return !trace(eye, point, [&](Cell cell) {
        return maze.is_wall(cell) || (cell != cell_at(point) &&
                                      std::ranges::find(view.false_walls, cell, &FalseWall::cell) !=
                                          view.false_walls.end());
    });
}

Cell likely_whereabouts(const Maze& maze, Point position, Point velocity) {
    constexpr int steps = 4;
    Cell cell = cell_at(position);
    Cell previous = cell;
    for (int step = 0; step < steps && velocity != Point{}; ++step) {
        std::optional<Cell> best;
        for (const Cell side : sides) {
            if (maze.is_floor(cell + side) && cell + side != previous &&
                (!best || dot(velocity, offset_of(side)) > dot(velocity, offset_of(*best)))) {
                best = side;
            }
        }
        if (!best) {
            break;
        }
        previous = std::exchange(cell, cell + *best);
    }
    return cell;
}

std::optional<std::vector<Cell>> way_round(const Situation& situation, Cell goal) {
    constexpr int effort = 80;
    constexpr std::size_t longest_detour = 6;
    const auto direct = find_path(situation.maze, situation.here(), goal, {.effort = effort});
    if (direct.size() < 4 || direct.back() != goal) {
        return std::nullopt;
    }
    auto path = find_path(situation.maze, situation.here(), goal,
                          {.effort = effort, .avoid = std::span(direct).last(3).first(2)});
    if (path.back() != goal || path.size() > direct.size() + longest_detour) {
        return std::nullopt;
    }
    return path;
}

std::optional<Cell> cover_from(const Situation& situation, Point threat) {
    constexpr int steps = 3;
    const int distance = grid_distance(situation.here(), cell_at(threat));
    for (const NearbyCell& near : floor_around(situation, steps + 1)) {
        if (near.steps > 0 && grid_distance(near.cell, cell_at(threat)) >= distance &&
            !in_sight(situation.maze, threat, centre_of(near.cell))) {
            return near.cell;
        }
    }
    return std::nullopt;
}

std::optional<Cell> hiding_place(const Situation& situation, int steps) {
    const Maze& maze = situation.maze;
    std::optional<Cell> best;
    int best_worth = 0;
    for (const NearbyCell& near : floor_around(situation, steps + 1)) {
        if (!looks_natural(maze, near.cell)) {
            continue;
        }
        // An alcove sees less than a junction, but nobody comes from behind or doubts it.
        int worth = (exits(maze, near.cell) == 1 ? 6 : 0) + 3 * (steps - near.steps);
        for (const Cell side : sides) {
            worth += view_along(maze, near.cell, side);
        }
        if (worth > best_worth) {
            best = near.cell;
            best_worth = worth;
        }
    }
    return best;
}

std::optional<Angle> approach_from(const Situation& situation, Cell source) {
    constexpr int effort = 40;
    const auto path = find_path(situation.maze, situation.here(), source, {.effort = effort});
    std::optional<Angle> way;
    for (const Cell cell : std::span(path).subspan(1)) {
        if (!in_sight(situation.maze, situation.body.position, centre_of(cell))) {
            break;
        }
        way = bearing(centre_of(cell) - situation.body.position);
    }
    return way;
}

Angle some_outlook(const Situation& situation) {
    Angle chosen = situation.body.heading;
    int total = 0;
    for (const Cell side : sides) {
        const int view = view_along(situation.maze, situation.here(), side);
        total += view;
        if (view > 0 && situation.random.chance(view, total)) {
            chosen = bearing(offset_of(side));
        }
    }
    return chosen;
}

} // namespace mazewars::bots
