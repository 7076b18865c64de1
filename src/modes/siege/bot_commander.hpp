// A bot's army. New tanks join the reserve, which guards the factory and takes beacons; once that
// is large enough it sets out as a wave against one enemy.
#pragma once

#include "bot_doctrine.hpp"
#include "bot_intel.hpp"
#include "mazewars/base/random.hpp"

#include <map>

namespace mazewars::modes::siege {

class Commander {
public:
    /// `intel` must outlive it.
    Commander(const bots::Briefing& briefing, const Doctrine& doctrine, const Intel& intel);

    /// The orders that would bring the factory and the tanks into line with a fresh plan, the most
    /// pressing first. There are few, and it takes them as given.
    [[nodiscard]] std::vector<Order> plan();

    /// Where an enemy is at its gates, or at a team-mate's.
    [[nodiscard]] const std::optional<Cell>& alarm() const { return alarm_; }
    /// Where the reserve is going.
    [[nodiscard]] Cell rally() const { return rally_; }
    /// The tank in the middle of the wave, if there is one.
    [[nodiscard]] std::optional<Point> wave_centre() const;

private:
    /// An Order without its units.
    struct Task {
        Verb verb = AttackMove;
        Cell cell;
        std::optional<EntityId> target;

        friend bool operator==(const Task&, const Task&) = default;
    };

    struct Assignment {
        bool in_wave = false;
        std::optional<Task> task;
        Tick given_at{};
    };

    void call_roll();
    [[nodiscard]] std::optional<Cell> find_alarm() const;
    [[nodiscard]] const Unit* choose_enemy() const;
    [[nodiscard]] Cell choose_rally(const Unit* enemy) const;
    [[nodiscard]] bool ready_to_attack(const Unit& enemy) const;
    [[nodiscard]] bool should_retreat(const Unit& enemy) const;
    void direct_wave(const Unit* enemy);
    [[nodiscard]] Task assault(const Unit& enemy) const;
    void assign(bool wave, const Task& task, std::vector<Order>& orders);
    void run_factory(std::vector<Order>& orders);

    const Doctrine& doctrine_;
    const Intel& intel_;
    Tick time_limit_;
    bool stays_home_;
    Random random_;

    std::map<EntityId, Assignment> assignments_;
    std::vector<Unit> wave_;
    std::optional<EntityId> enemy_;
    std::optional<Cell> alarm_;
    Cell rally_;
    /// How many tanks the next wave waits for.
    int wave_size_;
    Tick rests_until_{};
    Tick building_at_ = Tick::min();
};

} // namespace mazewars::modes::siege
