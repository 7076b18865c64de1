// A bot's army. New tanks join the reserve, which guards the factory and takes beacons. Once that
// is large enough it sets out as a wave, which gathers short of one enemy factory and then storms
// it.
#pragma once

#include "bot_doctrine.hpp"
#include "bot_intel.hpp"
#include "mazewars/base/random.hpp"

#include <map>

namespace mazewars::modes::siege {

class Commander {
public:
    /// `doctrine` and `intel` must outlive it.
    Commander(const bots::Briefing& briefing, const Doctrine& doctrine, const Intel& intel);

    /// The orders that would bring the factory and the tanks into line with a fresh plan, the most
    /// pressing first. There are at most four, and it takes them as given.
    [[nodiscard]] std::vector<Order> plan();

    /// Where an enemy is at its gates, or at a team-mate's.
    [[nodiscard]] const std::optional<Cell>& alarm() const { return alarm_; }
    /// Where the reserve is going.
    [[nodiscard]] Cell rally() const { return rally_; }
    /// The tank in the middle of the wave, if there is one.
    [[nodiscard]] std::optional<Point> wave_centre() const;
    [[nodiscard]] bool storming() const { return !wave_.empty() && intel_.now >= storms_at_; }

private:
    /// An Order without its units.
    struct Mission {
        Verb verb = AttackMove;
        std::optional<Cell> cell;
        std::optional<EntityId> target;
    };

    struct Assignment {
        bool in_wave = false;
        Mission mission;
        Tick given_at{};
    };

    void list_wave();
    [[nodiscard]] int reserve_size() const;

    void watch_home();
    [[nodiscard]] std::optional<Cell> find_intruder() const;
    [[nodiscard]] Cell choose_rally(const Unit* enemy) const;

    [[nodiscard]] bool besieged_by_ally(const Unit& enemy) const;
    [[nodiscard]] const Unit* choose_enemy() const;
    [[nodiscard]] bool ready_to_attack(const Unit& enemy) const;
    [[nodiscard]] bool should_retreat(const Unit& enemy) const;
    void direct_wave(const Unit* enemy);
    void form_wave(bool attacks);
    [[nodiscard]] Mission wave_mission(const Unit& enemy);

    void assign(bool wave, const Mission& mission, std::vector<Order>& orders);
    void run_factory(std::vector<Order>& orders);

    const Doctrine& doctrine_;
    const Intel& intel_;
    Tick time_limit_;
    bool stays_home_;
    Random random_;

    std::map<EntityId, Assignment> assignments_;
    /// From the rearmost to the foremost.
    std::vector<Unit> wave_;
    /// What the wave is after, or would be.
    std::optional<EntityId> enemy_;
    /// How many tanks the next wave waits for.
    int wave_size_ = 0;
    /// When the wave stops waiting for its stragglers.
    Tick storms_at_{};
    Tick rests_until_{};
    /// Until then the reserve drives on, and does not stop to fight.
    Tick withdraws_until_ = Tick::min();

    std::optional<Cell> alarm_;
    Tick alarm_until_{};
    Cell rally_;
    /// When the queue was last seen to have a tank in it.
    Tick building_at_ = Tick::min();
};

} // namespace mazewars::modes::siege
