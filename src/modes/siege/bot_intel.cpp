#include "bot_intel.hpp"

#include "mazewars/maze/paths.hpp"

#include <algorithm>

namespace mazewars::modes::siege {

int count_near(std::span<const Unit> units, Point point, Fixed reach) {
    return static_cast<int>(std::ranges::count_if(
        units, [&](const Unit& unit) { return within(unit.position, point, reach); }));
}

void Intel::find_home(const Battlefield& field) {
    for (const std::vector<Unit>* units : {&field.factories, &field.tanks}) {
        if (const auto first = std::ranges::find(*units, id_, &Unit::owner);
            first != units->end()) {
            side = first->side;
            home = cell_at(first->position);
            steps_ = steps_from(maze_, std::array{home}, horizon);
            return;
        }
    }
}

void Intel::watch_beacons(std::span<const Beacon> beacons) {
    constexpr Tick remembered_for = 15s;
    outposts.resize(beacons.size());
    for (std::size_t place = 0; place < beacons.size(); ++place) {
        Outpost& outpost = outposts[place];
        outpost.position = beacons[place].position;
        outpost.ours = beacons[place].holder == side;
        const int guards = count_near(enemy.tanks, outpost.position, gun_range);
        if (guards >= outpost.guards || now >= outpost.counted_at + remembered_for ||
            count_near(own.tanks, outpost.position, beacon_reach) > 0) {
            outpost.guards = guards;
            outpost.counted_at = now;
        }
    }
}

void Intel::update(const View& view, std::span<const PlayerId> allies) {
    now = view.now;
    const Battlefield field = battlefield_in(view, maze_);
    if (side == Side::None) {
        find_home(field);
    }
    const int health = own.factories.empty() ? 0 : own.factories.front().health;
    for (const auto& [units, list] :
         {std::pair{&field.factories, &Forces::factories}, {&field.tanks, &Forces::tanks}}) {
        for (Forces* forces : {&own, &allied, &enemy}) {
            (forces->*list).clear();
        }
        for (const Unit& unit : *units) {
            Forces& forces = unit.side != side ? enemy : unit.owner == id_ ? own : allied;
            (forces.*list).push_back(unit);
        }
    }
    if (!own.factories.empty() && own.factories.front().health < health) {
        struck_at = now;
    }
    const auto queue = std::ranges::find(field.production, id_, &Production::owner);
    production = queue != field.production.end() ? std::optional(*queue) : std::nullopt;
    watch_beacons(field.beacons);
    enemy_bodies.clear();
    for (const Avatar& avatar : view.avatars) {
        if (std::ranges::count(allies, avatar.id) == 0 &&
            maze_.contains(cell_at(avatar.position))) {
            enemy_bodies.push_back(avatar.position);
        }
    }
}

int Intel::steps_to(Point point) const {
    const Cell cell = cell_at(point);
    const int steps = maze_.contains(cell) ? steps_[maze_.index(cell)] : horizon;
    return steps < horizon ? steps : horizon + grid_distance(home, cell);
}

Cell Intel::toward(Point goal, int steps) const {
    Cell cell = cell_at(goal);
    int left = steps_to(goal);
    if (left >= horizon) {
        return home;
    }
    for (; left > std::max(steps, 0); --left) {
        cell = cell + *std::ranges::find_if(sides, [&](Cell step) {
                   return steps_to(centre_of(cell + step)) < left;
               });
    }
    return cell;
}

} // namespace mazewars::modes::siege
