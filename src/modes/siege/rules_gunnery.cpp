#include "rules_gunnery.hpp"

#include "mazewars/maze/sight.hpp"
#include "rules_traffic.hpp"
#include "sim/lag_compensation.hpp"

namespace mazewars::modes::siege {
namespace {

/// How often a tank looks about. They take turns.
constexpr int scan_interval = 4;

/// An aim that is off by less is not worth telling clients of, until the gun fires.
constexpr int aim_slack = Angle::turn / 32;

/// The order in which a tank prefers its targets, and after that the nearest.
enum class Priority : std::uint8_t { Quarry, Current, Armed, Building, Nothing };

struct TargetChoice {
    decltype(Tank::target) target;
    /// Where to shoot, to meet it.
    Point aim_at;
    std::pair<Priority, std::int64_t> rank{Priority::Nothing, 0};
};

class Spotter {
public:
    Spotter(const std::vector<Army>& armies, const TankGrid& grid, const sim::World& world)
        : armies_(armies), grid_(grid), world_(world) {
        for (const sim::Player& player : world.players) {
            if (player.self.body.form == BodyForm::Disguised) {
                false_walls_.emplace_back(cell_at(player.self.body.position), player.side);
            }
        }
    }

    /// The best target in range and in sight.
    [[nodiscard]] TargetChoice look(const Tank& tank) const {
        TargetChoice best;
        const auto consider = [&](auto id, Point position, Priority priority, Point velocity) {
            if (!within(position, tank.position, gun_range)) {
                return;
            }
            const decltype(Tank::target) target = id;
            if (tank.task == Task::Attacking && target == decltype(target)(tank.quarry)) {
                priority = Priority::Quarry;
            } else if (target == tank.target && priority == Priority::Armed) {
                priority = Priority::Current;
            }
            const std::pair rank(priority, length_squared(position - tank.position));
            if (rank < best.rank && clear_shot(tank, position)) {
                best = {target, lead(tank.position, position, velocity), rank};
            }
        };
        grid_.for_each_near(tank.position, gun_range, [&](const Tank& other) {
            if (other.side != tank.side) {
                consider(other.id, other.position, Priority::Armed,
                         other.position - other.poses.at(world_.now - Tick(1)).position);
            }
        });
        for (const sim::Player& player : world_.players) {
            const Body& body = player.self.body;
            if (player.side != tank.side && !body.down && body.form != BodyForm::Disguised &&
                world_.now >= player.self.safe_until) {
                // Not led, so that a player who keeps moving across can dodge.
                consider(player.id, player.poses.at(world_.now).position, Priority::Armed, {});
            }
        }
        for (const Army& army : armies_) {
            if (army.side != tank.side && army.has_factory() &&
                world_.now >= army.factory->shielded_until) {
                consider(army.factory->id, centre_of(army.factory->cell), Priority::Building, {});
            }
        }
        return best;
    }

private:
    static Point lead(Point gun, Point target, Point velocity) {
        constexpr Fixed shell_stride = tuning::shell_speed / static_cast<int>(Tick(1s).count());
        return velocity == Point{} ? target
                                   : target + velocity * (length(target - gun) / shell_stride);
    }

    /// An enemy's disguise is a wall like any other.
    [[nodiscard]] bool clear_shot(const Tank& tank, Point target) const {
        return !trace(tank.position, target, [&](Cell cell) {
            return world_.maze.is_wall(cell) ||
                   std::ranges::any_of(false_walls_, [&](const auto& wall) {
                       return wall.first == cell && wall.second != tank.side;
                   });
        });
    }

    const std::vector<Army>& armies_;
    const TankGrid& grid_;
    const sim::World& world_;
    std::vector<std::pair<Cell, Side>> false_walls_;
};

void work_gun(Tank& tank, const sim::Player& owner, const Spotter& spotter, sim::World& world) {
    if ((world.now.count() + static_cast<int>(tank.id)) % scan_interval == 0) {
        const TargetChoice sighting = spotter.look(tank);
        const bool found = sighting.rank.first != Priority::Nothing;
        const Angle wanted = found ? bearing(sighting.aim_at - tank.position) : tank.heading;
        const bool fires = found && world.now >= tank.loaded_at &&
                           std::abs(turn_between(tank.turret, wanted)) <= turret_turn;
        tank.target = sighting.target;
        if (fires || std::abs(turn_between(tank.aim, wanted)) > aim_slack) {
            tank.aim = wanted;
        }
        if (fires) {
            tank.loaded_at = world.now + gun_reload;
            sim::launch_shell(world, owner, tank.position, wanted);
        }
    }
    tank.turret = tank.turret + Angle::units(std::clamp(turn_between(tank.turret, tank.aim),
                                                        -turret_turn, turret_turn));
}

} // namespace

void work_guns(std::vector<Army>& armies, const TankGrid& grid, sim::World& world) {
    static_assert(gun_reload.count() % scan_interval == 0, "a tank fires only as it looks about");
    const Spotter spotter(armies, grid, world);
    for (Army& army : armies) {
        const sim::Player& owner = *find_player(world, army.owner);
        for (Tank& tank : army.tanks) {
            if (tank.health > 0) {
                work_gun(tank, owner, spotter, world);
            }
        }
    }
}

std::optional<sim::EntityTouch> unit_on(const sim::Segment& segment, Side shooter,
                                        const std::vector<Army>& armies, const TankGrid& grid,
                                        Tick now) {
    std::optional<sim::EntityTouch> first;
    const auto test = [&](EntityId id, Point before, Point after, Fixed radius) {
        const auto share = segment.touch(before, after, radius);
        if (share && (!first || *share < first->share)) {
            first = {*share, id};
        }
    };
    const Point half = (segment.to - segment.from) / 2;
    const Point middle = segment.from + half;
    const Fixed reach = abs(half.x) + abs(half.y) + tuning::shot_radius;
    const Fixed driven = tank_stride * static_cast<int>((now - segment.tick).count());
    grid.for_each_near(middle, reach + tank_radius + driven, [&](const Tank& tank) {
        if (tank.side != shooter) {
            test(tank.id, tank.poses.at(segment.tick).position,
                 tank.poses.at(segment.tick + Tick(1)).position, tank_radius);
        }
    });
    for (const Army& army : armies) {
        if (army.side != shooter && army.has_factory()) {
            const Point site = centre_of(army.factory->cell);
            if (within(site, middle, reach + factory_radius)) {
                test(army.factory->id, site, site, factory_radius);
            }
        }
    }
    return first;
}

} // namespace mazewars::modes::siege
