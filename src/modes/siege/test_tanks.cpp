// Orders, driving and gunnery.

#include "mazewars/maze/generator.hpp"
#include "mazewars/maze/paths.hpp"
#include "mazewars/maze/sight.hpp"
#include "rules_traffic.hpp"
#include "test_field.hpp"

namespace mazewars::modes::siege {
namespace {

Fixed least_gap(const std::vector<Unit>& tanks) {
    Fixed least = 100_fx;
    for (const Unit& a : tanks) {
        for (const Unit& b : tanks) {
            least = a.id != b.id ? std::min(least, length(a.position - b.position)) : least;
        }
    }
    return least;
}

TEST_CASE("tanks take a shortest way clear of the walls, and spread out round their goal") {
    const std::uint64_t seed = GENERATE(1, 2, 3);
    const Maze maze = seed == 3 ? open_room({30, 20}) : generate_maze(Difficulty::Hard, 8, seed);
    TestField siege(16, maze, {}, {Team::None});
    const Cell goal = std::ranges::max(
        siege.world.spawns, {}, [&](Cell cell) { return grid_distance(cell, siege.home_of(ann)); });
    const auto steps = std::ssize(find_path(maze, siege.home_of(ann), goal));
    REQUIRE(siege.order(ann, Move, goal).ok());
    Fixed from_walls = 1_fx;
    const Tick took = siege.run_until([&] {
        for (const Unit& tank : siege.field().tanks) {
            for (const Cell offset : CellRange{3, 3}) {
                const Cell cell = cell_at(tank.position) + offset - Cell{1, 1};
                if (maze.is_wall(cell)) {
                    from_walls = std::min(from_walls,
                                          length(tank.position - nearest_in(cell, tank.position)));
                }
            }
        }
        return siege.simulation.mode().underway().empty();
    });
    CHECK(from_walls > 0.15_fx);
    CHECK(took < Tick(13 * (steps + 8)));
    CHECK(least_gap(siege.field().tanks) == 0.5_fx);
    for (const Unit& tank : siege.field().tanks) {
        CHECK(grid_distance(cell_at(tank.position), goal) <= 3);
    }
}

TEST_CASE("a column keeps its distance, and stays apart when it is stopped") {
    TestField siege(16);
    REQUIRE(siege.order(ann, Move, Cell{18, 3}).ok());
    for (int tick = 0; tick < 120; ++tick) {
        siege.run(Tick(1));
        REQUIRE(least_gap(siege.tanks_of(ann)) >= tank_radius * 2);
    }
    REQUIRE(siege.order(ann, Stop).ok());
    siege.run(2s);
    const std::vector<Entity> stopped = siege.world.entities;
    CHECK(least_gap(siege.tanks_of(ann)) == 0.5_fx);
    siege.run(2s);
    CHECK(siege.world.entities == stopped);
}

TEST_CASE("a tank that catches up with a queue stops clear of it, but never waits for long") {
    const Maze maze = open_room({9, 5});
    const auto bound_east = [](Fixed x) {
        return Tank{.position = {x, 2.25_fx}, .waypoint = {7_fx, 2.25_fx}};
    };
    std::vector<Army> armies(1);
    std::vector<Tank>& tanks = armies.front().tanks;
    tanks = {bound_east(2_fx + Fixed::ratio(GENERATE(range(0, 10)), 128)), bound_east(4_fx)};
    TankGrid grid(maze);
    Traffic traffic(maze, grid);
    const auto gap_after = [&](int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            grid.index(armies);
            REQUIRE(traffic.drive(tanks.front()));
        }
        return tanks.back().position.x - tanks.front().position.x;
    };
    const Fixed at_first = gap_after(28);
    CHECK(at_first >= tank_radius * 2);
    CHECK(at_first < tank_radius * 2 + tank_stride);
    CHECK(gap_after(45) < 0_fx);
}

TEST_CASE("friends that meet head on in a one-cell corridor pass through each other") {
    TestField siege(16, horseshoe(), {.teams = 2}, {Team::Blue, Team::Blue});
    const Cell anns = siege.out_from(ann, 4);
    const Cell bobs = siege.out_from(bob, 4);
    REQUIRE((siege.order(ann, Move, bobs) && siege.order(bob, Move, anns)));
    CHECK(siege.settle() < 20s);
    for (const Unit& tank : siege.field().tanks) {
        CHECK(grid_distance(cell_at(tank.position), tank.owner == ann ? bobs : anns) <= 2);
    }
}

TEST_CASE("a tank turns back in the tick after it is told to") {
    TestField siege(1);
    REQUIRE(siege.order(ann, Move, siege.out_from(ann, 12)).ok());
    siege.run(Tick(GENERATE(range(40, 53))));
    const Point before = siege.tanks_of(ann).at(0).position;
    REQUIRE(siege.order(ann, Move, siege.out_from(ann, 1)).ok());
    siege.run(Tick(1));
    CHECK(siege.tanks_of(ann).at(0).position.x < before.x);
}

TEST_CASE("an order that cannot be carried out says why, and changes nothing") {
    TestField siege(2);
    TestField untouched(2);
    const EntityId own = siege.tanks_of(ann).at(0).id;
    const EntityId hidden = siege.tanks_of(bob).at(0).id;
    const auto refusal = [&](const Order& order) {
        const Status status = siege.simulation.give_order(ann, order);
        return status ? "accepted" : status.error().message;
    };
    CHECK_THAT(refusal({Move, {hidden}, Cell{5, 1}}), mentions("None of your tanks"));
    CHECK_THAT(refusal({Move, {EntityId{4321}}, Cell{5, 1}}), mentions("None of your tanks"));
    CHECK_THAT(refusal({Stop, {siege.factory_of(ann).id}}), mentions("None of your tanks"));
    CHECK_THAT(refusal({Move, {own}, Cell{5, 2}}), mentions("wall"));
    CHECK_THAT(refusal({SetRally, {}, Cell{0, 0}}), mentions("wall"));
    CHECK_THAT(refusal({AttackMove, {own}, Cell{500, 1}}), mentions("outside"));
    CHECK_THAT(refusal({Move, {own}}), mentions("outside"));
    CHECK_THAT(refusal({Attack, {own}, {}, siege.factory_of(ann).id}), mentions("your side"));
    CHECK_THAT(refusal({200, {own}}), mentions("no such order"));
    // Otherwise a client could probe the fog.
    CHECK_THAT(refusal({Attack, {own}, {}, hidden}), mentions("out of sight"));
    CHECK(refusal({Attack, {own}, {}, hidden}) == refusal({Attack, {own}, {}, EntityId{4321}}));
    siege.run(5s);
    untouched.run(5s);
    CHECK(siege.simulation.state_hash() == untouched.simulation.state_hash());

    CHECK(refusal({Move, {hidden, own, own}, siege.out_from(ann, 9)}) == "accepted");
    CHECK(siege.simulation.mode().underway() == std::vector{own});
}

TEST_CASE("tanks told to attack a factory approach, and fire once they are in range") {
    TestField siege;
    for (int queued = 0; queued < 6; ++queued) {
        REQUIRE(siege.order(ann, SpawnTank).ok());
    }
    siege.run(30s);
    siege.put(bob, siege.home_of(bob));
    const Unit factory = siege.factory_of(bob);
    REQUIRE(siege.order(ann, Attack, {}, factory.id).ok());
    siege.run_until([&] { return siege.factory_of(bob).health < 30; });
    for (const Unit& tank : siege.tanks_of(ann)) {
        CHECK(within(tank.position, factory.position, 6_fx));
        CHECK_FALSE(within(tank.position, factory.position, 3_fx));
    }
    CHECK(least_gap(siege.tanks_of(ann)) == 0.5_fx);
    siege.run_until([&] { return siege.simulation.ended_by().has_value(); });
    CHECK(siege.awarded(FactoryDestroyed, ann) == 1);
}

TEST_CASE("an attack-move stops to fight, and goes on afterwards; a tank takes three hits") {
    TestField siege(1);
    REQUIRE((siege.order(ann, SpawnTank) && siege.order(ann, SpawnTank)));
    REQUIRE(siege.order(bob, Move, siege.out_from(ann, 16)).ok());
    siege.run(10s);
    siege.settle();
    const Cell goal = siege.out_from(bob, 14);
    REQUIRE(siege.order(ann, AttackMove, goal).ok());
    siege.run_until([&] { return siege.tanks_of(bob).empty(); });
    CHECK(std::ranges::count_if(siege.world.projectiles, [](const sim::Projectile& projectile) {
              return projectile.shot.owner == ann && projectile.shot.struck_at;
          }) <= 3);
    CHECK(siege.field().wrecks.size() == 1);
    for (const Unit& tank : siege.tanks_of(ann)) {
        CHECK(tank.position.x < 14_fx);
    }
    siege.run(1s);
    siege.settle();
    CHECK(cell_at(siege.tanks_of(ann).at(0).position) == goal);
    CHECK(siege.field().wrecks.empty());
}

TEST_CASE("no tank drives through an enemy") {
    TestField siege(4);
    REQUIRE(siege.order(bob, Move, siege.out_from(bob, 17)).ok());
    siege.settle();
    REQUIRE(siege.order(ann, Move, siege.out_from(bob, 10)).ok());
    siege.run_until([&] {
        const std::vector<Unit> bobs = siege.tanks_of(bob);
        const auto passed = [](const Unit& tank) { return tank.position.x < 18_fx; };
        for (const Unit& tank : siege.tanks_of(ann)) {
            REQUIRE((bobs.empty() || cell_at(tank.position).y != siege.home_of(bob).y ||
                     !passed(tank)));
        }
        return bobs.empty() || siege.tanks_of(ann).empty();
    });
}

TEST_CASE("three shots of a body destroy a tank, which goes after it from out of range") {
    TestField siege(1);
    siege.put(bob, {18, 3});
    const Unit tank = siege.tanks_of(bob).at(0);
    siege.put(ann, siege.out_from(bob, 16), 180);
    siege.self(ann).body.position.y = tank.position.y;
    siege.held[ann].fire = true;
    siege.run_until([&] { return siege.tanks_of(bob).empty(); });
    CHECK(siege.field().wrecks.at(0).position.x > tank.position.x + 1_fx);
    CHECK(siege.awarded(TankDestroyed, ann) == 1);
    CHECK(siege.factory_of(bob).health == 60);
}

TEST_CASE("a shot at a moving tank counts where the shooter saw it") {
    const bool rewound = GENERATE(true, false);
    TestField siege(1, test::sketch({"###########", "#B........#", "#####.#####", "#####.#####",
                                     "#####B#####", "###########"}));
    const PlayerId driver = siege.home_of(ann).y == 1 ? ann : bob;
    const PlayerId shooter = driver == ann ? bob : ann;
    REQUIRE(siege.order(driver, Move, Cell{9, 1}).ok());
    siege.put(shooter, {5, 2}, 270);
    siege.self(shooter).safe_until = 1min;
    siege.run_until([&] { return siege.tanks_of(driver).at(0).position.x > 5.8_fx; });
    siege.fire({shooter}, siege.world.now - Tick(rewound ? 6 : 0));
    siege.run(Tick(4));
    const auto shot =
        std::ranges::find(siege.world.projectiles, false,
                          [](const sim::Projectile& each) { return each.shot.shell; });
    REQUIRE(shot != siege.world.projectiles.end());
    CHECK(shot->shot.struck_at.has_value() == rewound);
}

TEST_CASE("tanks take a disguise for a wall until they drive into it") {
    TestField siege(1);
    siege.put(bob, siege.out_from(ann, 12));
    siege.disguise(bob);
    siege.held[bob].ability = true;
    REQUIRE(siege.order(ann, Move, siege.out_from(ann, 10)).ok());
    siege.settle();
    siege.run(3s);
    CHECK(siege.world.projectiles.empty());
    CHECK(siege.told(ann).false_walls.size() == 1);
    CHECK(siege.told(ann).avatars.empty());
    REQUIRE(siege.order(ann, Move, siege.out_from(ann, 14)).ok());
    siege.run_until([&] { return siege.self(bob).body.form != BodyForm::Disguised; });
    CHECK(cell_at(siege.tanks_of(ann).at(0).position) == siege.out_from(ann, 11));
}

TEST_CASE("an escort follows its owner round corners") {
    TestField siege(4);
    REQUIRE(siege.order(ann, Follow).ok());
    for (const Cell cell : {siege.out_from(ann, 10), Cell{18, 3}, siege.out_from(ann, 6)}) {
        siege.put(ann, cell);
        siege.run(10s);
        for (const Unit& tank : siege.tanks_of(ann)) {
            CHECK(grid_distance(cell_at(tank.position), cell) <= 1);
        }
    }
}

TEST_CASE("searches across the largest maze are spread over ticks, and all are done in a second") {
    TestField siege(16, generate_maze(Difficulty::Hard, MazeSize{511, 511}, 1), {},
                    std::vector(30, Team::None));
    const std::vector<Unit> before = siege.field().tanks;
    for (const sim::Player& player : siege.world.players) {
        const Cell home = siege.home_of(player.id);
        REQUIRE(siege.order(player.id, Move, Cell{home.x < 256 ? 509 : 1, home.y < 256 ? 509 : 1})
                    .ok());
    }
    const auto unmoved = [&] {
        return std::ranges::count_if(siege.field().tanks, [&, place = 0](const Unit& tank) mutable {
            const Unit& old = before.at(place++);
            return tank.position == old.position && tank.heading == old.heading;
        });
    };
    siege.run(Tick(1));
    CHECK(unmoved() > 240);
    siege.run_until([&] { return unmoved() == 0; }, Tick(29));
}

} // namespace
} // namespace mazewars::modes::siege
