#include "rules_orders.hpp"

#include "rules_tactics.hpp"

namespace mazewars::modes::siege {
namespace {

Status check_floor(const Order& order, const Maze& maze) {
    if (!order.cell || !maze.contains(*order.cell)) {
        return fail("That is outside the maze.");
    }
    // All the floor of a playable maze is connected.
    return maze.is_floor(*order.cell) ? Status{} : fail("Tanks cannot drive into a wall.");
}

Status run_factory(const Order& order, Army& army, const Maze& maze) {
    if (!army.has_factory()) {
        return fail("You have no factory.");
    }
    Factory& factory = *army.factory;
    if (order.verb == SpawnTank) {
        if (factory.queued == max_queue) {
            return fail("The queue is full: it holds {} tanks.", max_queue);
        }
        ++factory.queued;
    } else if (order.verb == CancelTank) {
        if (factory.queued == 0) {
            return fail("There is no tank in the queue.");
        }
        factory.work = --factory.queued > 0 ? factory.work : 0;
    } else if (Status floor = check_floor(order, maze); !floor) {
        return floor;
    } else {
        factory.rally = order.cell != factory.cell ? order.cell : std::nullopt;
    }
    return {};
}

/// Where the order sends its tanks.
Result<Cell> goal_of(const Order& order, const Army& army, std::vector<Army>& armies,
                     const sim::World& world) {
    if (order.verb == Follow) {
        const Body& body = find_player(world, army.owner)->self.body;
        if (body.down) {
            return fail("Tanks cannot follow you while you are down.");
        }
        return cell_at(body.position);
    }
    if (order.verb != Attack) {
        if (const Status floor = check_floor(order, world.maze); !floor) {
            return floor.error();
        }
        return *order.cell;
    }
    const auto unit = order.target ? find_unit(armies, *order.target) : std::nullopt;
    if (unit && unit->army->side == army.side) {
        return fail("That is on your side.");
    }
    if (!unit || !known_to(army.side, *unit, world)) {
        return fail("That target is gone, or out of sight.");
    }
    if (const Tick left = std::max(unit->army->factory->shielded_until, world.now) - world.now;
        unit->tank == nullptr && left > 0s) {
        return fail("That factory is shielded for another {} s.",
                    std::chrono::ceil<std::chrono::seconds>(left).count());
    }
    return cell_at(unit->position());
}

} // namespace

Status obey(const Order& order, Army& army, std::vector<Army>& armies, Traffic& traffic,
            const sim::World& world) {
    if (order.verb > Follow) {
        return fail("There is no such order in siege.");
    }
    if (army.defeated()) {
        return fail("You are out of this match.");
    }
    if (order.verb <= SetRally) {
        return run_factory(order, army, world.maze);
    }
    // A tank may be lost while an order is on its way, so ids that are not the army's are skipped.
    std::vector<Tank*> tanks;
    for (Tank& tank : army.tanks) {
        if (std::ranges::count(order.units, tank.id) > 0) {
            tanks.push_back(&tank);
        }
    }
    if (tanks.empty()) {
        return fail("None of your tanks is selected.");
    }
    if (order.verb == Stop) {
        for (Tank* tank : tanks) {
            stand_down(*tank, traffic);
        }
        return {};
    }
    const Result<Cell> goal = goal_of(order, army, armies, world);
    if (!goal) {
        return goal.error();
    }
    const Task task = order.verb == Move         ? Task::Moving
                      : order.verb == AttackMove ? Task::AttackMoving
                      : order.verb == Attack     ? Task::Attacking
                                                 : Task::Following;
    for (Tank* tank : tanks) {
        assign(*tank, task, *goal, traffic);
        tank->quarry = order.target.value_or(EntityId{});
    }
    return {};
}

} // namespace mazewars::modes::siege
