#pragma once

#include "mazewars/server/server.hpp"
#include "mazewars/sim/perceive.hpp"
#include "modes/siege/siege.hpp"
#include "simulation/breach.hpp"

#include <map>

namespace mazewars::test {

/// Follows every tank from tick to tick: none comes from nowhere, jumps, heals or stands in
/// another.
class SiegeAudit {
public:
    void check(const server::Server& server) {
        const sim::World* const world = server.world();
        if (world == nullptr || name_of(world->rules.mode) != "siege") {
            tanks_.clear();
            factories_.clear();
            return;
        }
        const Battlefield field =
            modes::siege::battlefield_in(sim::perceive_all(*world), world->maze);
        std::map<EntityId, Record> tanks;
        for (const Unit& tank : field.tanks) {
            tanks[tank.id] = follow(tank, field, world->now);
        }
        tanks_ = std::move(tanks);
        factories_.clear();
        std::ranges::transform(field.factories, std::back_inserter(factories_), &Unit::id);
        check_spacing(world->now);
        for (const sim::Player& player : world->players) {
            const auto owned = std::ranges::count(field.tanks, player.id, &Unit::owner);
            const auto& awards = server.room().scores.of(player.id).awards;
            insist(owned <= 16, "someone has too many tanks");
            insist(owned == awards[modes::siege::TankBuilt] - awards[modes::siege::TankLost],
                   "someone's tanks are not those built less those lost");
            insist(player.self.out == (owned == 0 && std::ranges::count(field.factories, player.id,
                                                                        &Unit::owner) == 0),
                   "someone is out with something left, or in with nothing");
        }
        wrecks_seen += field.wrecks.empty() ? 0 : 1;
    }

    int tanks_built = 0;
    int wrecks_seen = 0;

private:
    using Battlefield = modes::siege::Battlefield;
    using Unit = modes::siege::Unit;

    struct Record {
        Unit tank;
        Tick moved_at{};
    };

    Record follow(const Unit& tank, const Battlefield& field, Tick now) {
        const auto known = tanks_.find(tank.id);
        if (known == tanks_.end()) {
            const auto factory = std::ranges::find(field.factories, tank.owner, &Unit::owner);
            insist(factory != field.factories.end(), "a tank came with no factory");
            // Those that a player begins with stand round a factory that is as new as they are.
            const bool founded = std::ranges::count(factories_, factory->id) == 0;
            insist(founded || within(tank.position, factory->position, 0.01_fx),
                   "a tank came from nowhere");
            ++tanks_built;
            return {tank, now};
        }
        const auto& [before, moved_at] = known->second;
        insist(within(tank.position, before.position, 0.1_fx), "a tank jumped");
        insist(tank.health <= before.health && tank.health > 0 && tank.side == before.side,
               "a tank healed, or changed sides");
        return {tank, tank.position == before.position ? moved_at : now};
    }

    void check_spacing(Tick now) const {
        std::vector<Point> standing;
        for (const auto& [id, record] : tanks_) {
            if (now - record.moved_at < 1s || now < 1s) {
                continue;
            }
            insist(std::ranges::none_of(
                       standing,
                       [&](Point other) { return within(other, record.tank.position, 0.44_fx); }),
                   "two tanks stand in one another");
            standing.push_back(record.tank.position);
        }
    }

    std::map<EntityId, Record> tanks_;
    std::vector<EntityId> factories_;
};

} // namespace mazewars::test
