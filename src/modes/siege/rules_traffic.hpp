// How tanks get about. Friends drive through each other, so nothing jams, but those that go the
// same way keep their distance while they can, and each that stands has a berth of its own.
#pragma once

#include "rules_army.hpp"

namespace mazewars::modes::siege {

/// In a tick, straight ahead. Positions keep to the lattice that snapshots round them to, so dead
/// reckoning is exact on a straight.
inline constexpr Fixed tank_stride = Fixed::ratio(10, 128);

/// How many cells all path searches together may visit in a tick.
inline constexpr int search_budget = 100'000;

/// Gives the tanks that want one a route to their goal by A*, as far as the budget goes. Armies
/// take turns, so that nobody's orders can hold up another's.
void plan_routes(std::vector<Army>& armies, const Maze& maze);

class Traffic {
public:
    /// Both must outlive it.
    Traffic(const Maze& maze, const TankGrid& grid)
        : maze_(&maze), grid_(&grid), taken_(maze.area()), arrivals_(maze.area()) {}

    /// Keeps a factory's cell free of standing tanks.
    void set_closed(Cell cell, bool closed);

    /// A new tank in the middle of a floor cell.
    [[nodiscard]] static Point start_in(Cell cell);
    /// Puts a tank where it was about to park.
    static void teleport_to_berth(Tank& tank);

    void leave_berth(Tank& tank);
    /// Takes a berth in the tank's own cell, if one is free, and keeps its route for later.
    bool park_here(Tank& tank);
    /// Sends it to the free berth nearest to `cell`. False if enemies cut it off from that.
    bool park_near(Tank& tank, Cell cell);
    /// The same, as near to where it is as can be. With no room at all, it just stops.
    void park(Tank& tank);

    /// Moves it on by a tick. False if an enemy tank in the next cell bars the way.
    bool drive(Tank& tank);

private:
    template <typename Wanted>
    [[nodiscard]] std::optional<Cell> nearest(Cell from, std::optional<Side> avoiding_enemies_of,
                                              Wanted wanted);
    [[nodiscard]] bool has_room(Cell cell) const;
    void take_berth(Tank& tank, Cell cell);
    bool take_next_step(Tank& tank) const;
    [[nodiscard]] bool tailgates(const Tank& tank) const;

    const Maze* maze_;
    const TankGrid* grid_;
    /// For each cell, a bit for each quarter, and one for being closed.
    std::vector<std::uint8_t> taken_;
    /// Of the last `nearest`: the cells that it met, and for each one more than the place in
    /// `sides` of the step that came there.
    std::vector<Cell> met_;
    std::vector<std::uint8_t> arrivals_;
};

} // namespace mazewars::modes::siege
