#include "bot_eye.hpp"

#include "mazewars/maze/paths.hpp"
#include "mazewars/maze/pvs.hpp"
#include "mazewars/maze/sight.hpp"

#include <algorithm>

namespace mazewars::modes::hunt {

const HuntSkill& knack_of(Skill skill) {
    static constexpr std::array<HuntSkill, skills.size()> knacks{{
        {.places_tried = 1,
         .restlessness = 60,
         .alertness = 3,
         .hearing = 30,
         .rashness = 40,
         .greed = 5},
        {.places_tried = 60,
         .cheek = 10,
         .caution = 12,
         .alertness = 11,
         .hearing = 85,
         .rashness = 15,
         .nose = 6,
         .greed = 8},
        {.places_tried = 400,
         .restlessness = 50,
         .cheek = 30,
         .caution = 16,
         .alertness = 60,
         .hearing = 100,
         .rashness = 4,
         .nose = 12,
         .greed = 10,
         .dashes = true},
    }};
    return knacks.at(static_cast<std::size_t>(skill));
}

int oddness(const Maze& maze, Cell cell) {
    const int ways = exits(maze, cell);
    if (ways <= 1) {
        return 1;
    }
    if (ways > 2) {
        return 2 * ways;
    }
    Cell between = cell;
    for (const Cell side : sides) {
        between = maze.is_floor(cell + side) ? between + side : between;
    }
    const bool bend = between != cell;
    // The corner of a room, which can be walked round; a bend, which then looks like a dead end.
    return !bend ? 5 : maze.is_floor(between) ? 2 : 4;
}

bool has_pickup(const View& view, Cell cell) {
    return std::ranges::any_of(pickups::pads_in(view), [&](const pickups::Pad& pad) {
        return pad.cell == cell && pad.stocked();
    });
}

std::optional<Cell> pickup_near(const bots::Situation& situation, const View& view, int limit) {
    std::vector<pickups::Pad> pads = pickups::pads_in(view);
    std::erase_if(pads, [&](const pickups::Pad& pad) {
        return !pad.stocked() || !suits(pad.power, situation.body.role) ||
               grid_distance(pad.cell, situation.here()) >= limit;
    });
    std::optional<Cell> nearest;
    if (!pads.empty()) {
        for_each_nearby(situation.maze, situation.here(), limit, {}, [&](Cell cell, int /*steps*/) {
            if (!nearest && std::ranges::count(pads, cell, &pickups::Pad::cell) > 0) {
                nearest = cell;
            }
        });
    }
    return nearest;
}

bool on_screen(const bots::Situation& situation, const View& view, Cell cell, Fixed reach) {
    const Point eye = situation.body.position;
    const Point centre = centre_of(cell);
    if (!within(eye, centre, reach) || !faces(eye, situation.body.heading, centre)) {
        return false;
    }
    const Point face = centre + (nearest_in(cell, eye) - centre) * 0.8_fx;
    return !trace(eye, face, [&](Cell met) {
        return situation.maze.is_wall(met) ||
               (met != cell && std::ranges::count(view.false_walls, met, &FalseWall::cell) > 0);
    });
}

void for_each_nearby(const Maze& maze, Cell from, int limit, std::span<const Cell> walls,
                     const std::function<void(Cell, int)>& visit) {
    // Open ground has far more cells within the limit than are worth a thought.
    constexpr std::size_t most = 800;
    CellSet reached(CellBox{{std::max(0, from.x - limit), std::max(0, from.y - limit)},
                            from + Cell{limit, limit}});
    std::vector<std::pair<Cell, int>> queue{{from, 0}};
    reached.add(from);
    for (std::size_t done = 0; done < std::min(queue.size(), most); ++done) {
        const auto [cell, steps] = queue[done];
        visit(cell, steps);
        for (const Cell side : sides) {
            if (const Cell next = cell + side; steps + 1 < limit && maze.is_floor(next) &&
                                               !reached.contains(next) &&
                                               std::ranges::count(walls, next) == 0) {
                reached.add(next);
                queue.emplace_back(next, steps + 1);
            }
        }
    }
}

} // namespace mazewars::modes::hunt
