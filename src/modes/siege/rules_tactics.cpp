#include "rules_tactics.hpp"

namespace mazewars::modes::siege {
namespace {

/// How many steps from its goal a tank picks a berth, so that a group need not double back.
constexpr std::size_t approach_steps = 4;
/// How often a tank that goes after something asks where that is now.
constexpr Tick pursuit_interval{15};
/// How far a body may be from where its escort is heading before they go after it.
constexpr int escort_slack = 1;
constexpr Tick barred_for = 1s;

void head_for(Tank& tank, Cell goal, Traffic& traffic) {
    traffic.leave_berth(tank);
    tank.goal = goal;
    tank.route.clear();
    tank.route_leads_to_goal = false;
    tank.wants_route = true;
}

/// Keeps the goal on a quarry or an owner that moves. It goes only by what the side can see.
void pursue(Tank& tank, const Army& army, std::vector<Army>& armies, Traffic& traffic,
            const sim::World& world) {
    std::optional<Cell> goal;
    if (tank.task == Task::Following) {
        const Body& body = find_player(world, army.owner)->self.body;
        if (!body.down) {
            const Cell cell = cell_at(body.position);
            goal = grid_distance(cell, tank.goal) > escort_slack ? cell : tank.goal;
        }
    } else if (const auto quarry = find_unit(armies, tank.quarry)) {
        if (known_to(tank.side, *quarry, world)) {
            goal = cell_at(quarry->position());
        } else if (!tank.parked()) {
            goal = tank.goal;
        }
    }
    if (!goal) {
        stand_down(tank, traffic);
    } else if (*goal != tank.goal && tank.halted) {
        tank.goal = *goal;
        tank.route_leads_to_goal = false;
    } else if (*goal != tank.goal) {
        head_for(tank, *goal, traffic);
    }
}

bool engaged(const Tank& tank) {
    const auto* const target = std::get_if<EntityId>(&tank.target);
    return tank.task == Task::AttackMoving
               ? !std::holds_alternative<std::monostate>(tank.target)
               : tank.task == Task::Attacking && target != nullptr && *target == tank.quarry;
}

void decide(Tank& tank, Traffic& traffic, Tick now) {
    if (engaged(tank) || now < tank.barred_until) {
        // With no room here it drives on, so a column fills up towards the enemy.
        if (!tank.berth && !traffic.park_here(tank) && tank.route.empty()) {
            traffic.park(tank);
        }
        tank.halted = true;
    } else if (std::exchange(tank.halted, false)) {
        traffic.leave_berth(tank);
        if (!tank.route_leads_to_goal) {
            head_for(tank, tank.goal, traffic);
        }
    } else if (!tank.berth) {
        const bool arriving = tank.route.size() <= approach_steps && tank.task != Task::Attacking;
        if (!(arriving && traffic.park_near(tank, tank.goal)) && tank.route.empty()) {
            stand_down(tank, traffic);
        }
    } else if (tank.parked() && tank.task != Task::Following) {
        tank.task = Task::Idle;
    }
}

} // namespace

void assign(Tank& tank, Task task, Cell goal, Traffic& traffic) {
    tank.task = task;
    tank.halted = false;
    tank.barred_until = Tick::min();
    head_for(tank, goal, traffic);
}

void stand_down(Tank& tank, Traffic& traffic) {
    tank.task = Task::Idle;
    tank.halted = tank.wants_route = false;
    if (!tank.parked()) {
        traffic.park(tank);
    }
}

void manoeuvre(std::vector<Army>& armies, Traffic& traffic, const sim::World& world) {
    for (Army& army : armies) {
        // An army's tanks ask together, so that they share a search.
        const bool due = (world.now.count() + index_of(army.owner)) % pursuit_interval.count() == 0;
        for (Tank& tank : army.tanks) {
            if (due && !tank.wants_route &&
                (tank.task == Task::Attacking || tank.task == Task::Following)) {
                pursue(tank, army, armies, traffic, world);
            }
            if (tank.task != Task::Idle && !tank.wants_route) {
                decide(tank, traffic, world.now);
            } else if (tank.task == Task::Idle && !tank.berth && due) {
                traffic.park(tank);
            }
        }
    }
    plan_routes(armies, world.maze);
    for (Army& army : armies) {
        for (Tank& tank : army.tanks) {
            if (!traffic.drive(tank)) {
                tank.barred_until = world.now + barred_for;
                tank.halted = true;
                if (!traffic.park_here(tank)) {
                    traffic.park(tank);
                }
            }
            tank.poses.at(world.now).position = tank.position;
        }
    }
}

} // namespace mazewars::modes::siege
