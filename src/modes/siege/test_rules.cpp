// Factories, bodies, beacons, fog and winning.

#include "mazewars/maze/generator.hpp"
#include "mazewars/maze/paths.hpp"
#include "test_field.hpp"

namespace mazewars::modes::siege {
namespace {

MatchRules frail_factories() {
    return {.options = {{std::string(factory_health.key), 10}}};
}

/// Ann's body shoots Bob's factory down, from behind Bob's back.
void raze_bobs_factory(TestField& siege) {
    siege.put(bob, {18, 3});
    siege.put(ann, siege.out_from(bob, 2), 180);
    siege.held[ann].fire = true;
    siege.run_until([&] { return !siege.field().ruins.empty(); });
    siege.held[ann].fire = false;
}

TEST_CASE_METHOD(TestField, "a queue of eight gives a tank at the factory every five seconds") {
    CHECK(cell_at(self(ann).body.position) == home_of(ann));
    for (int queued = 0; queued < 8; ++queued) {
        CHECK(order(ann, SpawnTank).ok());
    }
    CHECK_THAT(order(ann, SpawnTank).error().message, mentions("queue is full"));
    for (std::size_t built = 1; built <= 8; ++built) {
        CHECK(run_until([&] { return tanks_of(ann).size() == built; }) == 5s);
        CHECK(std::ranges::count(tanks_of(ann), home_of(ann),
                                 [](const Unit& tank) { return cell_at(tank.position); }) == 1);
    }
    run(6s);
    CHECK(tanks_of(ann).size() == 8);
    CHECK(tanks_of(bob).empty());
}

TEST_CASE_METHOD(TestField, "cancelling takes the last tank off the queue, and the first goes on") {
    CHECK_FALSE(order(ann, CancelTank).ok());
    REQUIRE((order(ann, SpawnTank) && order(ann, SpawnTank)));
    run(3s - Tick(1));
    CHECK(order(ann, CancelTank).ok());
    run(Tick(1));
    const Production production = battlefield_in(told(ann), world.maze).production.at(0);
    CHECK((production.queued == 1 && production.percent == 60));
    CHECK(order(ann, CancelTank).ok());
    CHECK(order(ann, SpawnTank).ok());
    CHECK(run_until([&] { return !tanks_of(ann).empty(); }) == 5s);
}

TEST_CASE("a seventeenth tank waits until one is lost") {
    TestField siege(16);
    REQUIRE(siege.order(ann, SpawnTank).ok());
    siege.run(10s);
    CHECK(siege.tanks_of(ann).size() == 16);
    REQUIRE(siege.order(bob, AttackMove, siege.home_of(ann)).ok());
    siege.run_until([&] { return siege.awarded(TankLost, ann) > 0; });
    CHECK(siege.awarded(TankBuilt, ann) == 17);
}

TEST_CASE_METHOD(TestField, "new tanks go to the rally point") {
    REQUIRE((order(ann, SetRally, out_from(ann, 9)) && order(ann, SpawnTank)));
    run(5s);
    settle();
    CHECK(cell_at(tanks_of(ann).at(0).position) == out_from(ann, 9));
}

TEST_CASE_METHOD(TestField, "a beacon lies half way, and speeds up whoever takes it by a fifth") {
    REQUIRE(field().beacons.size() == 1);
    const Cell beacon = cell_at(field().beacons[0].position);
    CHECK(beacon == Cell{18, 3});
    put(bob, beacon);
    put(ann, beacon);
    run(10s);
    CHECK(field().beacons[0].holder == Side::None);
    put(bob, home_of(bob));
    run(3s);
    CHECK(field().beacons[0].holder == solo_side(ann));
    CHECK(awarded(BeaconTaken, ann) == 1);

    put(ann, home_of(ann));
    REQUIRE(order(ann, SpawnTank).ok());
    CHECK(run_until([&] { return !tanks_of(ann).empty(); }) == Tick(125));
}

TEST_CASE("beacons are as far from one side as from another, and team-mates are neighbours") {
    const std::uint64_t seed = GENERATE(range(1, 9));
    const TestField siege(0, generate_maze(Difficulty::Normal, 8, seed), {.teams = 2},
                          {Team::Blue, Team::Orange, Team::Blue, Team::Orange});
    const auto steps = [&](Team team, Point point) {
        std::size_t least = SIZE_MAX;
        for (const Unit& factory : siege.field().factories) {
            if (factory.side == side_of(team)) {
                const auto path =
                    find_path(siege.world.maze, cell_at(factory.position), cell_at(point));
                least = std::min(least, path.size());
            }
        }
        return static_cast<int>(least);
    };
    CHECK(siege.field().beacons.size() >= 2);
    for (const Beacon& beacon : siege.field().beacons) {
        CHECK(std::abs(steps(Team::Blue, beacon.position) - steps(Team::Orange, beacon.position)) <=
              1);
    }
    const auto apart = [&](int a, int b) {
        return grid_distance(siege.home_of(PlayerId(a)), siege.home_of(PlayerId(b)));
    };
    CHECK(apart(0, 2) + apart(1, 3) <=
          std::max(apart(0, 1) + apart(2, 3), apart(0, 3) + apart(1, 2)));
}

TEST_CASE("a body that is hit is out of the maze for five seconds, and rises at its factory") {
    TestField siege(1);
    siege.put(ann, siege.out_from(bob, 4));
    siege.run_until([&] { return siege.self(ann).body.down; }, 3s);
    CHECK(siege.hits.back().shell);
    CHECK(siege.scores.of(bob).hits == 0);
    CHECK(siege.self(ann).rises_at == siege.world.now + 5s);
    CHECK(siege.told(bob).avatars.empty());
    CHECK(battlefield_in(siege.told(ann), siege.world.maze).tanks.size() == 1);
    CHECK(siege.order(ann, SpawnTank).ok());
    CHECK_FALSE(siege.order(ann, Follow).ok());

    CHECK(siege.run_until([&] { return !siege.self(ann).body.down; }) == 5s);
    CHECK(cell_at(siege.self(ann).body.position) == siege.home_of(ann));
    CHECK(siege.hits.size() == 1);
}

TEST_CASE("a factory takes sixty hits, and whoever has neither it nor a tank is out") {
    TestField siege;
    raze_bobs_factory(siege);
    CHECK(siege.scores.of(ann).shots == 60);
    CHECK((siege.self(bob).out && siege.self(bob).body.down));
    CHECK(siege.awarded(Eliminated, bob) == 1);
    CHECK(siege.simulation.ended_by() == EndedBy::Goal);
    CHECK(siege.simulation.winners() == Winners{solo_side(ann)});
    CHECK_THAT(siege.order(bob, SpawnTank).error().message, mentions("out"));
}

TEST_CASE("with no factory a player fights on with tanks that everyone sees, and does not rise") {
    TestField siege(1, horseshoe(), frail_factories());
    REQUIRE(siege.order(bob, Move, Cell{18, 3}).ok());
    siege.settle();
    raze_bobs_factory(siege);
    siege.put(ann, siege.home_of(ann));
    CHECK_FALSE(siege.simulation.ended_by());
    CHECK(battlefield_in(siege.told(ann), siege.world.maze).tanks.size() == 2);

    siege.put(bob, siege.out_from(ann, 5));
    siege.run(10s);
    CHECK((siege.self(bob).body.down && !siege.self(bob).rises_at && !siege.self(bob).out));
}

TEST_CASE("a team plays on while one of it is left, and one who is out sees only what it sees") {
    const Maze maze = test::sketch({"##########", "#B.......#", "########.#", "#B.......#",
                                    "########.#", "#B.......#", "##########"});
    TestField siege(0, maze, {.options = frail_factories().options, .teams = 2},
                    {Team::Blue, Team::Orange, Team::Orange});
    siege.put(bob, siege.home_of(cat));
    siege.put(ann, siege.out_from(bob, 2), 180);
    siege.held[ann].fire = true;
    siege.run_until([&] { return siege.self(bob).out; });
    CHECK_FALSE(siege.simulation.ended_by());
    siege.put(ann, siege.out_from(ann, 1));
    siege.put(cat, siege.home_of(cat));
    CHECK(siege.told(cat).avatars.empty());
    REQUIRE(siege.told(bob).avatars.size() == 1);
    CHECK(siege.told(bob).avatars[0].id == cat);
}

TEST_CASE("when time is up the most factory health wins, and then the most tanks") {
    TestField siege(0, horseshoe(), {.time_limit = 20s});
    CHECK(siege.simulation.winners().empty());
    REQUIRE(siege.order(bob, SpawnTank).ok());
    siege.put(bob, {18, 5});
    siege.put(ann, siege.out_from(bob, 2), 180);
    if (GENERATE(false, true)) {
        siege.fire({ann});
    }
    siege.run(1s);
    siege.put(ann, siege.home_of(ann));
    siege.run_until([&] { return siege.simulation.ended_by() == EndedBy::Time; });
    CHECK(siege.simulation.winners() ==
          Winners{solo_side(siege.factory_of(bob).health < 60 ? ann : bob)});
}

TEST_CASE("a side is told what its tanks see, every factory, and only its own queue") {
    TestField siege(1);
    const auto seen_by_ann = [&] { return battlefield_in(siege.told(ann), siege.world.maze); };
    CHECK(seen_by_ann().tanks.size() == 1);
    CHECK(seen_by_ann().factories.size() == 2);
    CHECK(seen_by_ann().production.at(0).owner == ann);
    CHECK(seen_by_ann().production.size() == 1);

    REQUIRE(siege.order(ann, Move, siege.out_from(bob, 9)).ok());
    siege.settle();
    CHECK(seen_by_ann().tanks.size() == 1);
    REQUIRE(siege.order(ann, Move, siege.out_from(bob, 8)).ok());
    siege.settle();
    CHECK(seen_by_ann().tanks.size() == 2);
    CHECK(siege.told(ann).avatars.empty());
}

TEST_CASE("someone who is alone plays on, and a late joiner is far off and shielded for 30 s") {
    TestField siege(1, horseshoe(), {}, {Team::None});
    siege.run(10s);
    CHECK_FALSE(siege.simulation.ended_by());
    siege.simulation.add_player({bob});
    siege.run(Tick(1));
    CHECK(siege.home_of(bob) == Cell{1, 6 - siege.home_of(ann).y});
    CHECK(siege.factory_of(bob).shield_seconds == 30);
    CHECK_THAT(siege.order(ann, Attack, {}, siege.factory_of(bob).id).error().message,
               mentions("shielded for another 30 s"));

    REQUIRE(siege.order(bob, Move, siege.out_from(bob, 16)).ok());
    siege.put(bob, {18, 3});
    siege.settle();
    siege.put(ann, siege.out_from(bob, 2), 180);
    siege.held[ann].fire = true;
    siege.run_until([&] { return siege.factory_of(bob).health < 60; });
    CHECK(siege.world.now >= 40s);
    CHECK(siege.world.now <= 41s);
}

TEST_CASE("an army is taken over as it stands, or else disbanded") {
    TestField siege(3);
    siege.put(bob, siege.out_from(bob, 9));
    siege.simulation.remove_player(bob);
    siege.simulation.add_player({.id = cat, .solo = solo_side(bob)});
    siege.run(Tick(1));
    CHECK(siege.tanks_of(cat).size() == 3);
    CHECK(cell_at(siege.self(cat).body.position) == siege.out_from(cat, 9));

    siege.simulation.remove_player(cat);
    siege.run(Tick(1));
    CHECK(siege.field().tanks.size() == 3);
    CHECK(siege.simulation.winners() == Winners{solo_side(ann)});
}

} // namespace
} // namespace mazewars::modes::siege
