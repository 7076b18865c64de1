// What the server keeps of a siege: each player's army, and an index of where the tanks are.
#pragma once

#include "mazewars/maze/paths.hpp"
#include "mazewars/sim/world.hpp"
#include "siege.hpp"

#include <utility>
#include <variant>

namespace mazewars::modes::siege {

/// What a tank is doing about its last order.
enum class Task : std::uint8_t { Idle, Moving, AttackMoving, Attacking, Following };

/// A quarter of a cell, in which one tank can stand.
struct Berth {
    Cell cell;
    int quarter = 0;
};

struct Tank {
    EntityId id{};
    Side side = Side::None;
    int health = tank_health;
    Point position;
    Angle heading;
    sim::PoseHistory poses;

    Task task = Task::Idle;
    Cell goal;
    /// While it is `Attacking`.
    EntityId quarry{};
    /// It has stopped on its way, to fight.
    bool halted = false;
    /// If an enemy barred its way, when it will try again.
    Tick barred_until = Tick::min();

    /// The cell that it is in or is driving into, and the point there that it makes for.
    Cell cell = cell_at(position);
    Point waypoint = position;
    /// Which quarter of each cell it keeps to.
    int lane = 0;
    /// Rises with each tick that it waits in a queue, and falls with each that it moves.
    int impatience = 0;
    /// The steps on from `cell`, as places in `sides`, with the next one last.
    std::vector<std::uint8_t> route;
    bool route_leads_to_goal = false;
    bool wants_route = false;
    /// Where it stands, or is about to. No other tank will.
    std::optional<Berth> berth;

    /// What it is shooting at.
    std::variant<std::monostate, EntityId, PlayerId> target;
    /// Where the turret points, and where it is turning to.
    Angle turret;
    Angle aim;
    Tick loaded_at = Tick::min();

    [[nodiscard]] bool parked() const {
        return berth && berth->cell == cell && position == waypoint;
    }
};

struct Factory {
    EntityId id{};
    Cell cell;
    /// A ruin has none.
    int health = 0;
    Tick shielded_until = Tick::min();
    Tick destroyed_at{};

    EntityId production_id{};
    int queued = 0;
    /// On the first tank in the queue, in hundredths of a tick.
    int work = 0;
    std::optional<Cell> rally;
};

struct Army {
    Side solo = Side::None;
    Side side = Side::None;
    PlayerId owner{};
    /// The owner as they left. Unless someone takes over within the tick, the army is disbanded.
    std::optional<sim::Player> leaver;
    /// Empty until the first tick.
    std::optional<Factory> factory;
    std::vector<Tank> tanks;
    /// The latest, from its goal outwards, kept for the next tank that goes there.
    std::optional<PathSearch> search;

    [[nodiscard]] bool has_factory() const { return factory && factory->health > 0; }
    [[nodiscard]] bool defeated() const { return factory && !has_factory() && tanks.empty(); }
};

/// A spatial index of the tanks. It must be made afresh when one is taken away.
class TankGrid {
public:
    /// `maze` must outlive it.
    explicit TankGrid(const Maze& maze) : maze_(&maze), last_in_(maze.area()) {}

    void index(std::vector<Army>& armies) {
        for (const Entry& entry : entries_) {
            last_in_[entry.place] = 0;
        }
        entries_.clear();
        for (Army& army : armies) {
            for (Tank& tank : army.tanks) {
                const int place = maze_->index(cell_at(tank.position));
                entries_.push_back({&tank, place, last_in_[place]});
                last_in_[place] = static_cast<std::uint16_t>(entries_.size());
            }
        }
    }

    /// Calls `visit` with each living tank in the cells that lie within `reach` of `point`.
    template <typename Visit>
    void for_each_near(Point point, Fixed reach, Visit visit) const {
        const Cell low = cell_at(point - Point{reach, reach});
        const Cell high = cell_at(point + Point{reach, reach});
        const int last_x = std::min(high.x, maze_->width() - 1);
        for (int y = std::max(low.y, 0); y <= std::min(high.y, maze_->height() - 1); ++y) {
            for (int x = std::max(low.x, 0); x <= last_x; ++x) {
                for (int at = last_in_[maze_->index({x, y})]; at != 0; at = entries_[at - 1].next) {
                    if (Tank& tank = *entries_[at - 1].tank; tank.health > 0) {
                        visit(tank);
                    }
                }
            }
        }
    }

    [[nodiscard]] bool has_enemy_of(Side side, Cell cell) const {
        bool found = false;
        for_each_near(centre_of(cell), {},
                      [&](const Tank& tank) { found = found || tank.side != side; });
        return found;
    }

private:
    struct Entry {
        Tank* tank;
        int place;
        /// One more than its place in `entries_`, or 0; and so in `last_in_`.
        std::uint16_t next;
    };

    const Maze* maze_;
    std::vector<std::uint16_t> last_in_;
    std::vector<Entry> entries_;
};

/// A factory or a tank, and whose it is.
struct UnitRef {
    Army* army = nullptr;
    /// Null for the factory.
    Tank* tank = nullptr;

    [[nodiscard]] Point position() const {
        return tank != nullptr ? tank->position : centre_of(army->factory->cell);
    }
};

/// Empty if it is destroyed, or never was.
[[nodiscard]] inline std::optional<UnitRef> find_unit(std::vector<Army>& armies, EntityId id) {
    for (Army& army : armies) {
        if (army.has_factory() && army.factory->id == id) {
            return UnitRef{&army};
        }
        const auto tank = std::ranges::find(army.tanks, id, &Tank::id);
        if (tank != army.tanks.end() && tank->health > 0) {
            return UnitRef{&army, &*tank};
        }
    }
    return std::nullopt;
}

/// Whether `side` is told where the unit is.
[[nodiscard]] inline bool known_to(Side side, const UnitRef& unit, const sim::World& world) {
    const auto sight = world.shared_sight.find(side);
    return unit.tank == nullptr || !unit.army->has_factory() ||
           (sight != world.shared_sight.end() && sight->second.contains(cell_at(unit.position())));
}

} // namespace mazewars::modes::siege
