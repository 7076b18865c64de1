#include "bot_intel.hpp"

#include "mazewars/maze/paths.hpp"

#include <algorithm>

namespace mazewars::modes::siege {

int count_near(std::span<const Unit> units, Point point, Fixed reach) {
    return static_cast<int>(std::ranges::count_if(
        units, [&](const Unit& unit) { return within(unit.position, point, reach); }));
}

void Intel::settle(const Unit& first) {
    began_at = std::max(now, Tick(0));
    side = first.side;
    home = cell_at(first.position);
    steps_ = steps_from(maze_, std::array{home}, horizon);
}

void Intel::update(const View& view, std::span<const PlayerId> allies) {
    now = view.now;
    Battlefield field = battlefield_in(view, maze_);
    const int health = own.factories.empty() ? 0 : own.factories.front().health;
    for (const auto& [units, list] :
         {std::pair{&field.factories, &Forces::factories}, {&field.tanks, &Forces::tanks}}) {
        if (const auto first = std::ranges::find(*units, id_, &Unit::owner);
            !began_at && first != units->end()) {
            settle(*first);
        }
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
    beacons = std::move(field.beacons);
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
