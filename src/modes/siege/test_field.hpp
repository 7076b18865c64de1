#pragma once

#include "siege.hpp"
#include "support/modes.hpp"
#include "support/stage.hpp"

namespace mazewars::modes::siege {

using test::ann;
using test::bob;
using test::cat;
using test::horseshoe;

inline MatchRules siege_with(int tanks, MatchRules rules = {}) {
    rules.options[std::string(start_tanks.key)] = tanks;
    return test::rules_of("siege", rules);
}

/// A siege just past its countdown, between the players from Ann on, in these teams.
struct TestField : test::Stage {
    explicit TestField(int tanks = 0, Maze maze = horseshoe(), const MatchRules& rules = {},
                       const std::vector<Team>& teams = {Team::None, Team::None})
        : Stage(std::move(maze), siege_with(tanks, rules), 1, Tick(0)) {
        for (std::size_t place = 0; place < teams.size(); ++place) {
            simulation.add_player({static_cast<PlayerId>(place), Role::Cube, teams[place]});
        }
        run(tuning::countdown);
    }

    [[nodiscard]] Battlefield field() const {
        return battlefield_in(sim::perceive_all(world), world.maze);
    }

    [[nodiscard]] std::vector<Unit> tanks_of(PlayerId id) const {
        std::vector<Unit> tanks = field().tanks;
        std::erase_if(tanks, [&](const Unit& tank) { return tank.owner != id; });
        return tanks;
    }

    /// Also as a ruin.
    [[nodiscard]] Unit factory_of(PlayerId id) const {
        Battlefield all = field();
        all.factories.insert(all.factories.end(), all.ruins.begin(), all.ruins.end());
        const auto found = std::ranges::find(all.factories, id, &Unit::owner);
        REQUIRE(found != all.factories.end());
        return *found;
    }

    [[nodiscard]] Cell home_of(PlayerId id) const { return cell_at(factory_of(id).position); }

    /// So many cells from their factory along its corridor.
    [[nodiscard]] Cell out_from(PlayerId id, int cells) const {
        return home_of(id) + Cell{cells, 0};
    }

    /// To all of their tanks.
    Status order(PlayerId id, Verb verb, std::optional<Cell> cell = {},
                 std::optional<EntityId> target = {}) {
        Order order{verb, {}, cell, target};
        std::ranges::transform(tanks_of(id), std::back_inserter(order.units), &Unit::id);
        return simulation.give_order(id, order);
    }

    void put(PlayerId id, Cell cell, int degrees = 0) {
        self(id).body.position = centre_of(cell);
        held[id] = {.heading = Angle::degrees(degrees)};
        run(Tick(1));
    }

    /// Gives how long it took, and fails the test after `limit`.
    Tick run_until(const std::function<bool()>& done, Tick limit = 2min) {
        const Tick began = world.now;
        while (!done() && world.now < began + limit) {
            run(Tick(1));
        }
        REQUIRE(done());
        return world.now - began;
    }

    Tick settle() {
        return run_until([&] { return simulation.mode().underway().empty(); });
    }

    [[nodiscard]] int awarded(Cause cause, PlayerId id) const {
        return scores.of(id).awards.at(cause);
    }
};

} // namespace mazewars::modes::siege
