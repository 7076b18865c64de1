#include "rules_traffic.hpp"

namespace mazewars::modes::siege {
namespace {

/// How much of the budget an army spends in one turn.
constexpr int search_slice = 2000;

/// `path` runs from the goal to the tank.
void set_route(Tank& tank, const std::vector<Cell>& path) {
    tank.route.clear();
    for (std::size_t place = 1; place < path.size(); ++place) {
        tank.route.push_back(static_cast<std::uint8_t>(
            std::ranges::find(sides, path[place - 1] - path[place]) - sides.begin()));
    }
    tank.route_leads_to_goal = true;
    tank.wants_route = false;
    // One that is sent back the way it came turns at once.
    if (!tank.route.empty() && tank.heading == Angle::degrees(90 * tank.route.back() + 180)) {
        tank.waypoint = tank.position;
    }
}

/// Works for one of the army's tanks, and gives the effort: 0 if none wants a route.
int take_turn(Army& army, const Maze& maze) {
    auto tank = std::ranges::find_if(army.tanks, [&](const Tank& each) {
        return each.wants_route && army.search && army.search->from() == each.goal;
    });
    if (tank == army.tanks.end()) {
        tank = std::ranges::find_if(army.tanks, &Tank::wants_route);
        if (tank == army.tanks.end()) {
            return 0;
        }
        army.search.emplace(maze, tank->goal);
        // Clearing its table costs about this many visits.
        return 1 + maze.area() / 128;
    }
    const int effort = 1 + army.search->seek(tank->cell, search_slice);
    if (army.search->reached(tank->cell)) {
        set_route(*tank, army.search->path_to(tank->cell));
        return effort + static_cast<int>(tank->route.size());
    }
    if (army.search->exhausted()) {
        tank->wants_route = false;
        tank->task = Task::Idle;
    }
    return effort;
}

} // namespace

void plan_routes(std::vector<Army>& armies, const Maze& maze) {
    std::vector<Army*> waiting;
    waiting.reserve(armies.size());
    for (Army& army : armies) {
        waiting.push_back(&army);
    }
    for (int spent = 0; spent < search_budget && !waiting.empty();) {
        std::erase_if(waiting, [&](Army* army) {
            const int effort = take_turn(*army, maze);
            spent += effort;
            return effort == 0;
        });
    }
}

} // namespace mazewars::modes::siege
