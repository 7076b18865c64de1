#include "bot_eye.hpp"

#include "mazewars/maze/pvs.hpp"
#include "mazewars/maze/sight.hpp"

#include <algorithm>

namespace mazewars::modes::hunt {

const Knack& knack_of(Skill skill) {
    static constexpr std::array<Knack, skills.size()> knacks{{
        {.places_tried = 4, .cheek = 10, .alertness = 7, .hearing = 50, .rashness = 30},
        {.places_tried = 30,
         .restlessness = 0,
         .cheek = 4,
         .alertness = 14,
         .hearing = 85,
         .rashness = 15,
         .nose = 6},
        {.places_tried = 400,
         .restlessness = 50,
         .alertness = 35,
         .hearing = 100,
         .rashness = 4,
         .nose = 12,
         .dashes = true},
    }};
    static const auto tuned = [] {
        auto k = knacks;
        for (int i = 0; i < 3; ++i) {
            const char* n[]{"K0", "K1", "K2"};
            if (const char* e = getenv(n[i])) {
                int d = 0;
                sscanf(e, "%d %d %d %d %d %d %d %d", &k[i].places_tried, &k[i].restlessness,
                       &k[i].cheek, &k[i].alertness, &k[i].hearing, &k[i].rashness, &k[i].nose, &d);
                k[i].dashes = d;
            }
        }
        return k;
    }();
    return tuned.at(static_cast<std::size_t>(skill));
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
