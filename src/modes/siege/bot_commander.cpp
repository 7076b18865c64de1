#include "bot_commander.hpp"

#include "mazewars/maze/paths.hpp"

#include <algorithm>

namespace mazewars::modes::siege {
namespace {

/// In steps from the factory: how near an enemy raises the alarm, and where the reserve waits.
constexpr int alarm_steps = 8;
constexpr int guard_steps = 2;
/// How long after a hit on the factory the alarm stays up, with nobody in sight.
constexpr Tick alarm_lasts = 4s;
/// Team-mates whose factories are this near, as the crow flies, attack and defend together.
constexpr Fixed neighbourhood = 40_fx;
/// Tanks this near to each other are in one fight.
constexpr Fixed fight_reach = gun_range + 1_fx;
/// An order is given again after this, in case it was refused or a tank was drawn away.
constexpr Tick order_lasts = 6s;

} // namespace

Commander::Commander(const bots::Briefing& briefing, const Doctrine& doctrine, const Intel& intel)
    : doctrine_(doctrine), intel_(intel), time_limit_(briefing.rules.time_limit),
      stays_home_(briefing.stays_home), random_(briefing.seed),
      wave_size_(doctrine.wave + random_.between(-1, 1)) {}

std::vector<Order> Commander::plan() {
    call_roll();
    alarm_ = find_alarm();
    const Unit* const enemy = choose_enemy();
    enemy_ = enemy != nullptr ? std::optional(enemy->id) : std::nullopt;
    direct_wave(enemy);
    rally_ = alarm_.value_or(choose_rally(enemy));
    std::vector<Order> orders;
    assign(false, {.cell = rally_}, orders);
    if (enemy != nullptr) {
        assign(true, assault(*enemy), orders);
    }
    run_factory(orders);
    return orders;
}

std::optional<Point> Commander::wave_centre() const {
    return wave_.empty() ? std::nullopt : std::optional(wave_[wave_.size() / 2].position);
}

/// Forgets the tanks that are lost, and lists the wave from the rearmost to the foremost.
void Commander::call_roll() {
    std::erase_if(assignments_, [this](const auto& entry) {
        return !std::ranges::binary_search(intel_.own.tanks, entry.first, {}, &Unit::id);
    });
    wave_.clear();
    for (const Unit& tank : intel_.own.tanks) {
        if (assignments_[tank.id].in_wave) {
            wave_.push_back(tank);
        }
    }
    std::ranges::stable_sort(wave_, {},
                             [this](const Unit& tank) { return intel_.steps_to(tank.position); });
}

std::optional<Cell> Commander::find_alarm() const {
    if (intel_.own.factories.empty()) {
        return std::nullopt;
    }
    const bool struck = intel_.now < intel_.struck_at + alarm_lasts;
    std::optional<Cell> nearest;
    int least = struck ? 2 * alarm_steps : alarm_steps;
    const auto consider = [&](Point position) {
        if (const int steps = intel_.steps_to(position); steps < least) {
            least = steps;
            nearest = cell_at(position);
        }
    };
    for (const Unit& tank : intel_.enemy.tanks) {
        consider(tank.position);
    }
    if (struck) {
        std::ranges::for_each(intel_.enemy_bodies, consider);
        return nearest.value_or(intel_.home);
    }
    if (nearest || stays_home_) {
        return nearest;
    }
    for (const Unit& factory : intel_.allied.factories) {
        if (within(factory.position, centre_of(intel_.home), neighbourhood) &&
            count_near(intel_.enemy.tanks, factory.position, gun_range) > 2) {
            return cell_at(factory.position);
        }
    }
    return std::nullopt;
}

/// The nearest and weakest factory, or a tank that has none. Neighbours in a team reckon from all
/// their factories, and so choose alike.
const Unit* Commander::choose_enemy() const {
    const Unit* best = nullptr;
    int least = 0;
    const auto consider = [&](const Unit& unit) {
        int steps = grid_distance(intel_.home, cell_at(unit.position));
        int bases = 1;
        for (const Unit& factory : intel_.allied.factories) {
            if (within(factory.position, centre_of(intel_.home), neighbourhood)) {
                steps += grid_distance(cell_at(factory.position), cell_at(unit.position));
                ++bases;
            }
        }
        steps = bases > 1 ? steps / bases : intel_.steps_to(unit.position);
        const bool under_way = !wave_.empty() && unit.id == enemy_;
        const int cost = (steps + unit.health / 4 + 2 * unit.shield_seconds) / (under_way ? 3 : 1);
        if (best == nullptr || cost < least) {
            best = &unit;
            least = cost;
        }
    };
    std::ranges::for_each(intel_.enemy.factories, consider);
    if (best == nullptr) {
        std::ranges::for_each(intel_.enemy.tanks, consider);
    }
    return best;
}

/// The nearest beacon that is worth taking, or else just outside the factory.
Cell Commander::choose_rally(const Unit* enemy) const {
    if (enemy == nullptr) {
        return intel_.home;
    }
    const int reserve = static_cast<int>(intel_.own.tanks.size() - wave_.size());
    const Beacon* best = nullptr;
    int least = stays_home_ ? 0 : intel_.steps_to(enemy->position);
    for (const Beacon& beacon : intel_.beacons) {
        const int steps = intel_.steps_to(beacon.position);
        if (beacon.holder != intel_.side && steps < least &&
            count_near(intel_.enemy.tanks, beacon.position, gun_range) + 2 <= reserve) {
            best = &beacon;
            least = steps;
        }
    }
    return best != nullptr ? cell_at(best->position) : intel_.toward(enemy->position, guard_steps);
}

bool Commander::ready_to_attack(const Unit& enemy) const {
    const int tanks = static_cast<int>(intel_.own.tanks.size());
    if (stays_home_ || alarm_ || tanks == 0) {
        return false;
    }
    if (intel_.own.factories.empty()) {
        return true;
    }
    if (intel_.enemy.factories.empty()) {
        return tanks > std::ssize(intel_.enemy.tanks) || tanks >= wave_size_;
    }
    const bool last_minute = time_limit_ > 0s && intel_.now + 1min > time_limit_;
    const bool joins_in = count_near(intel_.allied.tanks, enemy.position, fight_reach * 2) > 2;
    return intel_.now >= std::max(doctrine_.first_attack, rests_until_) &&
           tanks >= (last_minute || joins_in ? wave_size_ / 2 : wave_size_);
}

bool Commander::should_retreat(const Unit& enemy) const {
    if (intel_.own.factories.empty()) {
        return false;
    }
    const int size = static_cast<int>(wave_.size());
    const Point front = wave_.back().position;
    const bool finishing = within(front, enemy.position, gun_range) && enemy.health <= 3 * size;
    const int reserve = static_cast<int>(intel_.own.tanks.size()) - size;
    const bool needed =
        alarm_ && count_near(intel_.enemy.tanks, centre_of(intel_.home), fight_reach) > reserve + 1;
    const bool losing =
        doctrine_.retreats && count_near(intel_.enemy.tanks, front, fight_reach) >
                                  size + 2 + count_near(intel_.allied.tanks, front, fight_reach);
    return !finishing && (needed || losing);
}

void Commander::direct_wave(const Unit* enemy) {
    const bool attacking = !wave_.empty();
    const bool attacks =
        enemy != nullptr && (attacking ? !should_retreat(*enemy) : ready_to_attack(*enemy));
    if (attacking) {
        rests_until_ = intel_.now + doctrine_.rest;
    }
    if (attacks == attacking) {
        return;
    }
    for (auto& [id, assignment] : assignments_) {
        assignment.in_wave = attacks;
    }
    wave_size_ = std::min(doctrine_.wave + random_.between(-1, 1), doctrine_.army);
    call_roll();
}

Commander::Task Commander::assault(const Unit& enemy) const {
    return {.cell = cell_at(enemy.position)};
}

/// Adds the order, if any, for those tanks of the wave or of the reserve that lack the task.
void Commander::assign(bool wave, const Task& task, std::vector<Order>& orders) {
    Order order{.verb = task.verb, .cell = task.cell, .target = task.target};
    for (const Unit& tank : intel_.own.tanks) {
        Assignment& assignment = assignments_[tank.id];
        const bool astray = intel_.now >= assignment.given_at + order_lasts &&
                            !within(tank.position, centre_of(task.cell), 3_fx);
        if (assignment.in_wave == wave && (assignment.task != task || astray)) {
            assignment = {wave, task, intel_.now};
            order.units.push_back(tank.id);
        }
    }
    if (!order.units.empty()) {
        orders.push_back(std::move(order));
    }
}

void Commander::run_factory(std::vector<Order>& orders) {
    if (!intel_.production) {
        return;
    }
    const int queued = intel_.production->queued;
    if (queued > 0) {
        building_at_ = intel_.now;
    }
    // One more waits behind the one being built, unless it is to pause.
    const bool due = doctrine_.build_pause == 0s
                         ? queued < 2
                         : intel_.now >= building_at_ + doctrine_.build_pause;
    if (due && std::ssize(intel_.own.tanks) + queued < doctrine_.army) {
        orders.push_back({.verb = SpawnTank});
    }
    if (cell_at(intel_.production->rally) != rally_) {
        orders.push_back({.verb = SetRally, .cell = rally_});
    }
}

} // namespace mazewars::modes::siege
