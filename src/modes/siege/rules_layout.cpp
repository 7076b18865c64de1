#include "rules_layout.hpp"

#include "mazewars/maze/bases.hpp"

#include <numeric>

namespace mazewars::modes::siege {
namespace {

/// In steps. A beacon that is nearer to a factory would be no reason to leave home.
constexpr int least_beacon_distance = 4;
/// In steps, from a late joiner's factory to another, or to a beacon.
constexpr std::uint8_t elbow_room = 4;

/// `sites` in order round their middle, turned so that neighbours in `owners`, which is sorted,
/// lie closest together.
std::vector<Cell> grouped(std::vector<Cell> sites, const std::vector<Side>& owners) {
    const int count = static_cast<int>(sites.size());
    const Cell sum = std::accumulate(sites.begin(), sites.end(), Cell{});
    const Point middle{Fixed::ratio(sum.x, count) + 0.5_fx, Fixed::ratio(sum.y, count) + 0.5_fx};
    std::ranges::stable_sort(sites, {},
                             [&](Cell site) { return bearing(centre_of(site) - middle).raw; });
    std::vector<Cell> best;
    int least = INT32_MAX;
    for (int turn = 0; turn < count; ++turn) {
        int spread = 0;
        for (int place = 1; place < count; ++place) {
            spread += owners[place] == owners[place - 1]
                          ? grid_distance(sites[place], sites[place - 1])
                          : 0;
        }
        if (spread < least) {
            least = spread;
            best = sites;
        }
        std::ranges::rotate(sites, sites.begin() + 1);
    }
    return best;
}

/// A cell on the border between two sides' ground.
struct BorderCell {
    Cell cell;
    std::array<Side, 2> between{};
    int steps = 0;
};

/// The borders of the Voronoi diagram of `sites`, by path length.
std::vector<BorderCell> borders_of(const Maze& maze, const std::vector<Cell>& sites,
                                   const std::vector<Side>& owners) {
    std::vector<Side> ground(maze.area());
    std::vector<std::pair<Cell, int>> queue;
    queue.reserve(sites.size());
    for (std::size_t place = 0; place < sites.size(); ++place) {
        ground[maze.index(sites[place])] = owners[place];
        queue.emplace_back(sites[place], 0);
    }
    std::vector<BorderCell> borders;
    for (std::size_t done = 0; done < queue.size(); ++done) {
        const auto [cell, steps] = queue[done];
        // On a vast maze, the rest is too far away to matter.
        if (steps > max_base_distance && !borders.empty()) {
            break;
        }
        const Side own = ground[maze.index(cell)];
        for (const Cell side : sides) {
            if (!maze.is_floor(cell + side)) {
                continue;
            }
            if (Side& next = ground[maze.index(cell + side)]; next == Side::None) {
                next = own;
                queue.emplace_back(cell + side, steps + 1);
            } else if (next != own && steps + 1 >= least_beacon_distance) {
                borders.push_back({cell + side, {own, next}, steps + 1});
            }
        }
    }
    return borders;
}

/// One at a time, where the two sides have the fewest so far, and there on the shortest way.
std::vector<Cell> beacons_among(std::vector<BorderCell> borders, int count) {
    std::vector<Cell> beacons;
    std::map<Side, int> served;
    while (std::ssize(beacons) < count && !borders.empty()) {
        const BorderCell chosen = std::ranges::min(borders, {}, [&](const BorderCell& border) {
            return std::pair(served[border.between[0]] + served[border.between[1]], border.steps);
        });
        beacons.push_back(chosen.cell);
        ++served[chosen.between[0]];
        ++served[chosen.between[1]];
        const int apart = std::clamp(chosen.steps / 2, 5, 12);
        std::erase_if(borders, [&](const BorderCell& border) {
            return grid_distance(border.cell, chosen.cell) < apart;
        });
    }
    return beacons;
}

} // namespace

Layout lay_out(const Maze& maze, std::vector<Side> owners, Random& random) {
    const std::size_t armies = owners.size();
    // Someone who is alone has beacons between them and where an enemy may yet come.
    for (Side absent{UINT16_MAX};
         owners.empty() || std::ranges::count(owners, owners[0]) == std::ssize(owners);
         absent = Side{UINT16_MAX - 1}) {
        owners.push_back(absent);
    }
    std::vector<Side> order;
    std::ranges::copy_if(owners, std::back_inserter(order),
                         [&](Side side) { return std::ranges::count(order, side) == 0; });
    random.shuffle(order);
    std::vector<Side> seating;
    for (const Side side : order) {
        seating.insert(seating.end(), std::ranges::count(owners, side), side);
    }
    const std::vector<Cell> sites =
        grouped(place_bases(maze, static_cast<int>(owners.size())), seating);

    Layout layout{.beacons =
                      beacons_among(borders_of(maze, sites, seating),
                                    std::clamp(static_cast<int>(order.size()), 3, max_beacons))};
    for (std::size_t army = 0; army < armies; ++army) {
        const auto seat = std::ranges::find(seating, owners[army]);
        layout.factories.push_back(sites[seat - seating.begin()]);
        *seat = Side::None;
    }
    return layout;
}

Cell safest_site(const sim::World& world, const std::vector<Army>& armies, Side side,
                 std::vector<Cell> beacons) {
    std::vector<Cell> enemies;
    std::vector<Cell> buildings = std::move(beacons);
    for (const Army& army : armies) {
        if (army.factory) {
            buildings.push_back(army.factory->cell);
        }
        if (army.side == side) {
            continue;
        }
        if (army.has_factory()) {
            enemies.push_back(army.factory->cell);
        }
        for (const Tank& tank : army.tanks) {
            enemies.push_back(tank.cell);
        }
    }
    const auto from_enemies = steps_from(world.maze, enemies, max_base_distance);
    const auto from_buildings = steps_from(world.maze, buildings, elbow_room);
    return std::ranges::max(world.spawns, {}, [&](Cell cell) {
        const int place = world.maze.index(cell);
        // What is out of reach altogether would be out of the game.
        return std::pair(from_buildings[place], from_enemies[place] % max_base_distance);
    });
}

} // namespace mazewars::modes::siege
