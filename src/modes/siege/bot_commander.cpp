#include "bot_commander.hpp"

#include "mazewars/maze/paths.hpp"

#include <algorithm>

namespace mazewars::modes::siege {
namespace {

/// In steps from the factory: how near an enemy raises the alarm, and where the reserve waits.
constexpr int alarm_steps = 10;
constexpr int guard_steps = 2;
/// How long the alarm stays up with nobody in sight.
constexpr Tick alarm_lasts = 3s;
/// Team-mates whose factories are this near, as the crow flies, attack and defend together.
constexpr Fixed neighbourhood = 40_fx;
/// Tanks this near to each other are in one fight.
constexpr Fixed fight_reach = gun_range + 1_fx;
/// A tank this near to where it was sent has arrived.
constexpr Fixed arrived_within = 3_fx;
/// In steps from an enemy's factory: where a wave gathers, out of its sight.
constexpr int gather_steps = 12;
/// How many more tanks each wave waits for than the last.
constexpr int wave_growth = 2;
/// The longest that the head of a wave waits there.
constexpr Tick gathering_lasts = 6s;
constexpr Tick withdrawal_lasts = 5s;
/// An order is given again after this, in case it was refused or a tank was drawn away.
constexpr Tick order_lasts = 6s;

} // namespace

Commander::Commander(const bots::Briefing& briefing, const Doctrine& doctrine, const Intel& intel)
    : doctrine_(doctrine), intel_(intel), time_limit_(briefing.rules.time_limit),
      stays_home_(briefing.stays_home), random_(briefing.seed),
      wave_size_(doctrine.wave + random_.between(-1, 1)), rests_until_(doctrine.first_attack) {
    // Team-mates set out together, and rivals do not.
    if (briefing.team == Team::None) {
        rests_until_ += doctrine.first_attack * random_.between(0, 25) / 100;
    }
}

std::vector<Order> Commander::plan() {
    list_wave();
    watch_home();
    const Unit* const enemy = choose_enemy();
    direct_wave(enemy);
    rally_ = choose_rally(enemy);
    std::vector<Order> orders;
    assign(false, {intel_.now < withdraws_until_ ? Move : AttackMove, rally_}, orders);
    if (enemy != nullptr && !wave_.empty()) {
        assign(true, wave_mission(*enemy), orders);
    }
    run_factory(orders);
    return orders;
}

std::optional<Point> Commander::wave_centre() const {
    return wave_.empty() ? std::nullopt : std::optional(wave_[wave_.size() / 2].position);
}

/// Forgets the tanks that are lost, and lists the wave.
void Commander::list_wave() {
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

int Commander::reserve_size() const {
    return static_cast<int>(intel_.own.tanks.size() - wave_.size());
}

void Commander::watch_home() {
    if (const auto intruder = find_intruder()) {
        alarm_ = intruder;
        alarm_until_ = intel_.now + alarm_lasts;
    } else if (intel_.now >= alarm_until_) {
        alarm_.reset();
    }
}

/// The enemy tank that is nearest to the factory, or a body that is shooting at it, or else a
/// team-mate's factory that is under attack.
std::optional<Cell> Commander::find_intruder() const {
    if (intel_.own.factories.empty()) {
        return std::nullopt;
    }
    const bool struck = intel_.now <= intel_.struck_at + doctrine_.plans_every;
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

/// At an intruder; else at the nearest beacon that it can take; else just outside the factory.
Cell Commander::choose_rally(const Unit* enemy) const {
    if (alarm_) {
        // Tanks that went out one by one would be lost one by one.
        const bool outnumbered =
            count_near(intel_.enemy.tanks, centre_of(*alarm_), fight_reach) > reserve_size();
        return outnumbered && intel_.now > intel_.struck_at + alarm_lasts &&
                       intel_.steps_to(centre_of(*alarm_)) < alarm_steps
                   ? intel_.toward(centre_of(*alarm_), 1)
                   : *alarm_;
    }
    if (enemy == nullptr) {
        return intel_.home;
    }
    Cell best = intel_.toward(enemy->position, guard_steps);
    int least = INT32_MAX;
    const int farthest = stays_home_ ? 0 : intel_.steps_to(enemy->position);
    for (const Outpost& outpost : intel_.outposts) {
        const int steps = intel_.steps_to(outpost.position);
        const Cell cell = cell_at(outpost.position);
        const int cost = cell == rally_ ? 0 : steps + grid_distance(rally_, cell);
        if (!outpost.ours && steps < farthest && cost < least &&
            outpost.guards + 2 <= reserve_size() &&
            count_near(intel_.allied.tanks, outpost.position, arrived_within) == 0) {
            best = cell;
            least = cost;
        }
    }
    return best;
}

bool Commander::besieged_by_ally(const Unit& enemy) const {
    return count_near(intel_.allied.tanks, enemy.position, gun_range + arrived_within) > 3;
}

/// The nearest and weakest factory, or when there is none a stray tank. Neighbours in a team reckon
/// from all their factories, and so choose alike.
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
        const int effort = steps + unit.health / 4 + 2 * unit.shield_seconds;
        const int cost = under_way ? 0 : besieged_by_ally(unit) ? effort / 3 : effort;
        if (best == nullptr || cost < least) {
            best = &unit;
            least = cost;
        }
    };
    std::ranges::for_each(
        intel_.enemy.factories.empty() ? intel_.enemy.tanks : intel_.enemy.factories, consider);
    return best;
}

bool Commander::ready_to_attack(const Unit& enemy) const {
    const int tanks = reserve_size();
    if (stays_home_ || tanks == 0 || enemy.shield_seconds > 0) {
        return false;
    }
    if (intel_.own.factories.empty()) {
        return true;
    }
    if (intel_.enemy.factories.empty()) {
        return !alarm_ && (tanks > std::ssize(intel_.enemy.tanks) || tanks >= wave_size_);
    }
    const bool hurries = time_limit_ > 0s && intel_.now + 90s > time_limit_;
    const bool joins_in = intel_.now >= doctrine_.first_attack / 2 && besieged_by_ally(enemy);
    return !alarm_ && (hurries || joins_in ? tanks >= wave_size_ / 2
                                           : tanks >= wave_size_ && intel_.now >= rests_until_);
}

bool Commander::should_retreat(const Unit& enemy) const {
    if (intel_.own.factories.empty() || intel_.enemy.factories.empty()) {
        return false;
    }
    // The factory that it set out for has fallen.
    if (enemy.id != enemy_) {
        return true;
    }
    const int size = static_cast<int>(wave_.size());
    const Point front = wave_.back().position;
    const bool finishing = within(front, enemy.position, gun_range) && enemy.health <= 3 * size;
    const bool needed = alarm_ && count_near(intel_.enemy.tanks, centre_of(intel_.home),
                                             fight_reach) > reserve_size() + 1;
    const bool losing =
        doctrine_.retreats && count_near(intel_.enemy.tanks, front, fight_reach) >
                                  size + 2 + count_near(intel_.allied.tanks, front, fight_reach);
    return !finishing && (needed || losing);
}

void Commander::direct_wave(const Unit* enemy) {
    if (!wave_.empty()) {
        rests_until_ = intel_.now + doctrine_.rest;
        if (enemy == nullptr || should_retreat(*enemy)) {
            form_wave(false);
            withdraws_until_ = intel_.now + withdrawal_lasts;
        } else if (intel_.enemy.factories.empty() && !alarm_) {
            form_wave(true);
        }
    } else if (enemy != nullptr && ready_to_attack(*enemy)) {
        form_wave(true);
        storms_at_ = Tick::max();
        wave_size_ = std::min(wave_size_ + wave_growth, doctrine_.army);
    }
    enemy_ = enemy != nullptr ? std::optional(enemy->id) : std::nullopt;
}

/// Puts every tank in the wave, or else in the reserve.
void Commander::form_wave(bool attacks) {
    for (auto& [id, assignment] : assignments_) {
        assignment.in_wave = attacks;
    }
    list_wave();
}

Commander::Mission Commander::wave_mission(const Unit& enemy) {
    if (intel_.enemy.factories.empty()) {
        storms_at_ = intel_.now;
        return {.verb = Attack, .target = enemy.id};
    }
    const int steps = intel_.steps_to(enemy.position);
    const Cell gathers_at = intel_.toward(enemy.position, steps - gather_steps);
    const int gathered = count_near(wave_, centre_of(gathers_at), arrived_within);
    if (steps >= Intel::horizon || 4 * gathered >= 3 * std::ssize(wave_)) {
        storms_at_ = std::min(storms_at_, intel_.now);
    } else if (gathered > 0) {
        storms_at_ = std::min(storms_at_, intel_.now + gathering_lasts);
    }
    // A defender is replaced, but damage to a factory lasts.
    if (doctrine_.focuses && storming() && enemy.shield_seconds == 0 &&
        count_near(wave_, enemy.position, gun_range) > 0) {
        return {.verb = Attack, .target = enemy.id};
    }
    return {.cell = storming() ? cell_at(enemy.position) : gathers_at};
}

/// Adds the order, if any, for those tanks of the wave or of the reserve that lack the mission.
void Commander::assign(bool wave, const Mission& mission, std::vector<Order>& orders) {
    Order order{.verb = mission.verb, .cell = mission.cell, .target = mission.target};
    for (const Unit& tank : intel_.own.tanks) {
        Assignment& assignment = assignments_[tank.id];
        const Mission& last = assignment.mission;
        const bool same =
            last.verb == mission.verb && last.target == mission.target && last.cell == mission.cell;
        const bool arrived =
            mission.cell && within(tank.position, centre_of(*mission.cell), arrived_within);
        if (assignment.in_wave == wave &&
            (!same || (!arrived && intel_.now >= assignment.given_at + order_lasts))) {
            assignment = {wave, mission, intel_.now};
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
