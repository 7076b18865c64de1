#include "rules_traffic.hpp"

namespace mazewars::modes::siege {
namespace {

constexpr int quarters = 4;
constexpr std::uint8_t all_quarters = (1 << quarters) - 1;
constexpr std::uint8_t closed_bit = 1 << quarters;

/// Along each axis, so that a diagonal is no faster.
constexpr Fixed diagonal_stride = Fixed::ratio(7, 128);
/// How far a tank's middle must be behind that of the one that it follows, to move: their hulls
/// are then still apart if that one stands.
constexpr Fixed headway = tank_radius * 2 + tank_stride;
/// For so many ticks a tank in a queue keeps all of its headway, and over as many more it gives it
/// up. Otherwise a corridor that several columns feed would back up for seconds.
constexpr int patience = 12;

/// How many cells a search for a berth may meet: room for every tank of a full server.
constexpr std::size_t most_met = 1024;
/// How far along its route a tank looks for a corner to cut.
constexpr std::size_t corner_lookahead = 24;

Point point_in(Cell cell, int quarter) {
    const auto offset = [&](int bit) { return (quarter & bit) != 0 ? 0.25_fx : -0.25_fx; };
    return Traffic::start_in(cell) + Point{offset(1), offset(2)};
}

int sign_of(Fixed value) {
    return value > 0_fx ? 1 : value < 0_fx ? -1 : 0;
}

/// A tick's move, in one of eight directions, that closes `gap`.
Point stride_across(Point gap) {
    const bool diagonal = abs(gap.x) >= diagonal_stride && abs(gap.y) >= diagonal_stride;
    const Fixed most = diagonal ? diagonal_stride : tank_stride;
    return {std::clamp(gap.x, -most, most), std::clamp(gap.y, -most, most)};
}

/// Of the eight, the one that a stride is nearest to. A last small shuffle leaves `heading` be.
Angle heading_of(Point stride, Angle heading) {
    const auto part = [](Fixed value) {
        return abs(value) >= diagonal_stride ? sign_of(value) : 0;
    };
    constexpr std::array<int, 9> eighths{5, 6, 7, 4, -1, 0, 3, 2, 1};
    const int eighth = eighths.at(3 * (part(stride.y) + 1) + part(stride.x) + 1);
    return eighth < 0 ? heading : Angle::degrees(45 * eighth);
}

/// The place in the route of the first turn, if that step can be made now, beside the next one.
std::optional<std::size_t> corner_to_cut(const Tank& tank, const Maze& maze) {
    const std::vector<std::uint8_t>& route = tank.route;
    std::size_t straight = 1;
    while (straight < route.size() && route[route.size() - 1 - straight] == route.back()) {
        if (++straight > corner_lookahead) {
            return std::nullopt;
        }
    }
    if (straight == route.size()) {
        return std::nullopt;
    }
    const std::size_t turn = route.size() - 1 - straight;
    Cell beside = tank.cell + sides[route[turn]];
    for (std::size_t step = 0; step < straight; ++step, beside = beside + sides[route.back()]) {
        if (!maze.is_floor(beside)) {
            return std::nullopt;
        }
    }
    return turn;
}

} // namespace

void Traffic::set_closed(Cell cell, bool closed) {
    std::uint8_t& taken = taken_[maze_->index(cell)];
    taken = static_cast<std::uint8_t>((taken & all_quarters) | (closed ? closed_bit : 0));
}

Point Traffic::start_in(Cell cell) {
    constexpr Fixed half_quantum = Fixed::ratio(1, 256);
    return centre_of(cell) + Point{half_quantum, half_quantum};
}

void Traffic::teleport_to_berth(Tank& tank) {
    if (tank.berth) {
        tank.cell = tank.berth->cell;
        tank.position = tank.waypoint = point_in(tank.cell, tank.berth->quarter);
        tank.route.clear();
    }
}

bool Traffic::has_room(Cell cell) const {
    return taken_[maze_->index(cell)] < all_quarters;
}

/// Breadth first, so `arrivals_` then has a shortest walk to the cell that it gives.
template <typename Wanted>
std::optional<Cell> Traffic::nearest(Cell from, std::optional<Side> avoiding_enemies_of,
                                     Wanted wanted) {
    for (const Cell cell : met_) {
        arrivals_[maze_->index(cell)] = 0;
    }
    met_.assign(1, from);
    arrivals_[maze_->index(from)] = 1;
    for (std::size_t done = 0; done < met_.size() && done < most_met; ++done) {
        const Cell cell = met_[done];
        if (wanted(cell)) {
            return cell;
        }
        for (std::size_t side = 0; side < sides.size(); ++side) {
            const Cell next = cell + sides[side];
            if (maze_->is_floor(next) && arrivals_[maze_->index(next)] == 0 &&
                !(avoiding_enemies_of && grid_->has_enemy_of(*avoiding_enemies_of, next))) {
                arrivals_[maze_->index(next)] = static_cast<std::uint8_t>(side + 1);
                met_.push_back(next);
            }
        }
    }
    return std::nullopt;
}

void Traffic::take_berth(Tank& tank, Cell cell) {
    std::uint8_t& taken = taken_[maze_->index(cell)];
    while ((taken >> tank.lane & 1) != 0) {
        tank.lane = (tank.lane + 1) % quarters;
    }
    taken = static_cast<std::uint8_t>(taken | 1 << tank.lane);
    tank.berth = {cell, tank.lane};
    if (cell == tank.cell) {
        tank.waypoint = point_in(cell, tank.lane);
    }
}

void Traffic::leave_berth(Tank& tank) {
    if (tank.berth) {
        std::uint8_t& taken = taken_[maze_->index(tank.berth->cell)];
        taken = static_cast<std::uint8_t>(taken & ~(1 << tank.berth->quarter));
        tank.berth.reset();
    }
}

bool Traffic::park_here(Tank& tank) {
    leave_berth(tank);
    if (has_room(tank.cell)) {
        take_berth(tank, tank.cell);
    }
    return tank.berth.has_value();
}

bool Traffic::park_near(Tank& tank, Cell cell) {
    leave_berth(tank);
    const auto roomy = [&](Cell each) { return has_room(each); };
    std::optional<Cell> place = nearest(cell, tank.side, roomy);
    if (place && cell != tank.cell) {
        place = nearest(tank.cell, tank.side, [&](Cell each) { return each == *place; });
    }
    if (!place) {
        return false;
    }
    tank.route.clear();
    tank.route_leads_to_goal = false;
    for (Cell at = *place; at != tank.cell; at = at - sides[tank.route.back()]) {
        tank.route.push_back(static_cast<std::uint8_t>(arrivals_[maze_->index(at)] - 1));
    }
    take_berth(tank, *place);
    return true;
}

void Traffic::park(Tank& tank) {
    if (!park_near(tank, tank.cell)) {
        tank.route.clear();
        tank.route_leads_to_goal = false;
    }
}

bool Traffic::take_next_step(Tank& tank) const {
    const Cell ahead = tank.cell + sides[tank.route.back()];
    const auto turn = corner_to_cut(tank, *maze_);
    const Cell next = turn ? ahead + sides[tank.route[*turn]] : ahead;
    // The way to a berth was clear when it was chosen.
    if (!tank.berth &&
        (grid_->has_enemy_of(tank.side, ahead) || (turn && grid_->has_enemy_of(tank.side, next)))) {
        return false;
    }
    if (turn) {
        tank.route.erase(tank.route.begin() + static_cast<std::ptrdiff_t>(*turn));
    }
    tank.route.pop_back();
    tank.cell = next;
    tank.waypoint = point_in(next, tank.lane);
    return true;
}

/// Only a tank that is going the very same way holds another up, so no two can wait for each other.
bool Traffic::tailgates(const Tank& tank) const {
    const Point ahead = direction(tank.heading);
    const Fixed gap = headway * std::min(2 * patience - tank.impatience, patience) / patience;
    bool found = false;
    grid_->for_each_near(tank.position, gap + tank_stride, [&](const Tank& other) {
        if (other.side != tank.side || other.heading != tank.heading ||
            other.position == other.waypoint || &other == &tank) {
            return;
        }
        const Fixed lead = dot(other.position, ahead) - dot(tank.position, ahead);
        found = found || ((lead > 0_fx || (lead == 0_fx && other.id < tank.id)) && lead < gap &&
                          abs(dot(other.position - tank.position, right_of(ahead))) < tank_radius);
    });
    return found;
}

bool Traffic::drive(Tank& tank) {
    // It turns for the next cell a stride early, so as never to slow down.
    const Point left = tank.waypoint - tank.position;
    if (std::max(abs(left.x), abs(left.y)) < tank_stride && !tank.route.empty() &&
        !(tank.berth && tank.berth->cell == tank.cell) && !take_next_step(tank)) {
        return false;
    }
    if (tank.position != tank.waypoint) {
        const Point stride = stride_across(tank.waypoint - tank.position);
        tank.heading = heading_of(stride, tank.heading);
        if (tailgates(tank)) {
            ++tank.impatience;
        } else {
            tank.impatience = std::max(tank.impatience - 1, 0);
            tank.position = tank.position + stride;
        }
    }
    return true;
}

} // namespace mazewars::modes::siege
