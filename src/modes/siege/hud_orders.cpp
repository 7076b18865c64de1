#include "hud_orders.hpp"

#include "mazewars/maze/sight.hpp"

#include <glm/geometric.hpp>

#include <cmath>

namespace mazewars::modes::siege {
namespace {

/// How far beside a unit the crosshair may be and still mean it, in cells.
constexpr float crosshair_slack = 0.15F;

Result<Cell> floor_at(const Maze& maze, PointedPlace spot) {
    // Far outside the maze a point would not fit a Fixed.
    constexpr float farthest = 2 * max_maze_side;
    const Point point = client::to_point({std::clamp(spot.point.x, -farthest, farthest),
                                          std::clamp(spot.point.y, -farthest, farthest)});
    const Cell pointed = cell_at(point);
    if (maze.is_floor(pointed)) {
        return pointed;
    }
    const int reach = static_cast<int>(std::ceil(spot.slack));
    std::optional<Cell> best;
    float least = spot.slack;
    for (const Cell offset : CellRange{2 * reach + 1, 2 * reach + 1}) {
        const Cell cell = pointed + offset - Cell{reach, reach};
        const float away = glm::distance(client::to_vec(nearest_in(cell, point)), spot.point);
        if (maze.is_floor(cell) && away < least) {
            least = away;
            best = cell;
        }
    }
    if (!best) {
        return maze.contains(pointed) ? fail("That is a wall") : fail("That is outside the maze");
    }
    return *best;
}

Result<Order> for_tanks(Order order) {
    if (order.units.empty()) {
        return fail(none_selected);
    }
    return order;
}

const Unit* enemy_at_crosshair(Side side, const Battlefield& field, const Maze& maze,
                               const client::Eye& eye) {
    const glm::vec2 ahead = client::to_vec(direction(eye.heading));
    const Unit* nearest = nullptr;
    float least = tuning::sight_range;
    for (const auto& [units, radius] :
         {std::pair{&field.tanks, tank_radius}, std::pair{&field.factories, factory_radius}}) {
        for (const Unit& unit : *units) {
            const glm::vec2 offset = client::to_vec(unit.position) - eye.position;
            const float along = glm::dot(offset, ahead);
            if (unit.side != side && along > 0 && along < least &&
                glm::length(offset - ahead * along) < radius.to_float() + crosshair_slack &&
                in_sight(maze, client::to_point(eye.position), unit.position)) {
                least = along;
                nearest = &unit;
            }
        }
    }
    return nearest;
}

} // namespace

int room_in_queue(const Holdings& own) {
    return own.factory ? max_queue - own.production.queued : 0;
}

Result<Order> spawn_order(const Holdings& own) {
    if (!own.factory) {
        return fail(no_factory);
    }
    if (own.production.queued >= max_queue) {
        return fail("The queue is full");
    }
    return Order{.verb = SpawnTank};
}

Result<Order> cancel_order(const Holdings& own) {
    if (own.production.queued == 0) {
        return fail("The queue is empty");
    }
    return Order{.verb = CancelTank};
}

Result<Order> rally_order(const Holdings& own, const Maze& maze, PointedPlace spot) {
    if (!own.factory) {
        return fail(no_factory);
    }
    const Result<Cell> cell = floor_at(maze, spot);
    if (!cell) {
        return cell.error();
    }
    return Order{.verb = SetRally, .cell = *cell};
}

Result<Order> drive_order(Verb verb, UnitIds tanks, const Maze& maze, PointedPlace spot) {
    const Result<Cell> cell = floor_at(maze, spot);
    if (!cell) {
        return cell.error();
    }
    return for_tanks({.verb = verb, .units = std::move(tanks), .cell = *cell});
}

Result<Order> attack_order(UnitIds tanks, const Unit& target) {
    if (target.shield_seconds > 0) {
        return fail("That factory is shielded for {} s", target.shield_seconds);
    }
    return for_tanks({.verb = Attack, .units = std::move(tanks), .target = target.id});
}

Result<Order> stop_order(UnitIds tanks) {
    return for_tanks({.verb = Stop, .units = std::move(tanks)});
}

Result<Order> follow_order(UnitIds tanks, const Self& self) {
    if (self.body.down) {
        return fail("They cannot follow you while you are down");
    }
    return for_tanks({.verb = Follow, .units = std::move(tanks)});
}

Result<Order> crosshair_order(UnitIds tanks, Side side, const Battlefield& field, const Maze& maze,
                              const client::Eye& eye) {
    if (const Unit* enemy = enemy_at_crosshair(side, field, maze, eye)) {
        return attack_order(std::move(tanks), *enemy);
    }
    const Point from = client::to_point(eye.position);
    const Point wall =
        from + direction(eye.heading) * (distance_to_wall(maze, from, eye.heading) - 0.1_fx);
    return drive_order(AttackMove, std::move(tanks), maze, {client::to_vec(wall), 1});
}

} // namespace mazewars::modes::siege
