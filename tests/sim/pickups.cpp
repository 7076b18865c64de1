// Pickups on the server: where they lie, what they do, and who is told.
#include "mazewars/maze/paths.hpp"
#include "support/catch.hpp"
#include "support/sketch.hpp"
#include "support/stage.hpp"

#include <algorithm>
#include <set>

using namespace mazewars;
using namespace mazewars::test;

namespace {

const MatchRules with_pickups{.options = {{"win_score", 9999}}, .respawn = false, .pickups = true};

/// Two corridors that meet at their east ends.
Maze switchback() {
    return sketch({"##########", "#........#", "########.#", "#........#", "##########"});
}

/// They take it where they stand, from the only pad.
void hand(Stage& stage, PlayerId id, Power power) {
    stage.world.pads = {{cell_at(stage.self(id).body.position), power, {}}};
    stage.run(Tick(1));
    REQUIRE(pickups::held_at(stage.told(id), id, power, stage.world.now));
    stage.world.pads[0].stocked_at += 1min;
}

} // namespace

TEST_CASE("without the option there are no pickups") {
    Stage stage(switchback());
    stage.place(ann, centre_of({1, 1}));
    stage.run(1s);
    CHECK(stage.told(ann).entities.empty());
}

TEST_CASE("pads lie apart in dead ends, and begin with every power") {
    const Maze maze = generate_maze(Difficulty::Hard, 12, GENERATE(1, 2, 3));
    const Stage stage(maze, with_pickups);
    std::set<Power> kinds;
    for (const sim::PickupPad& pad : stage.world.pads) {
        kinds.insert(pad.power);
        CHECK(exits(maze, pad.cell) == 1);
        CHECK(std::ranges::count_if(stage.world.pads, [&](const sim::PickupPad& other) {
                  return grid_distance(pad.cell, other.cell) < 5;
              }) == 1);
    }
    CHECK(kinds.size() == powers.size());
}

TEST_CASE("with no dead ends pads lie in corners, and the smallest maze has some too") {
    const Stage open(room(12, 12), with_pickups);
    REQUIRE(open.world.pads.size() == 3);
    for (const sim::PickupPad& pad : open.world.pads) {
        CHECK(exits(open.world.maze, pad.cell) == 2);
    }
    CHECK(Stage(sketch({"####", "#SS#", "####"}), with_pickups).world.pads.size() == 2);
}

TEST_CASE("in every mode pads keep off the mode's things, and a View stays in order of id") {
    MatchRules rules = with_pickups;
    rules.mode = static_cast<ModeId>(GENERATE(range(std::size_t{0}, mode_names.size())));
    Stage stage(generate_maze(Difficulty::Hard, 8, 4), rules, 1, {});
    for (const PlayerId id : {ann, bob}) {
        stage.simulation.add_player(
            {id, Role::Sphere,
             rules.team_count() > 0 ? static_cast<Team>(1 + index_of(id)) : Team::None});
    }
    stage.run(Tick(1));
    const View view = stage.told(ann);
    CHECK(pickups::pads_in(view).size() >= 3);
    CHECK(std::ranges::is_sorted(view.entities, {}, &Entity::id));
    for (const Entity& entity : stage.world.entities) {
        CHECK(std::ranges::count(stage.world.pads, cell_at(entity.position),
                                 &sim::PickupPad::cell) == 0);
    }
}

TEST_CASE("the nearer player takes a pickup, it runs out, and the next comes to its pad") {
    Stage stage(switchback(), with_pickups);
    stage.world.pads = {{{1, 1}, Power::Radar, {}}};
    stage.place(ann, {1.8_fx, 1.5_fx});
    stage.place(bob, {1.4_fx, 1.5_fx});
    stage.run(Tick(1));
    const Tick taken = stage.world.now;
    CHECK(pickups::holds_in(stage.told(bob)) ==
          std::vector<pickups::HeldPower>{{bob, Power::Radar, taken + 12s}});
    CHECK(pickups::holds_in(stage.told(ann)).empty());
    CHECK(pickups::pads_in(stage.told(ann)) ==
          std::vector<pickups::Pad>{{{1, 1}, Power::Shield, 20}});
    stage.run(12s);
    CHECK(pickups::holds_in(stage.told(bob)).empty());
    stage.place(ann, centre_of({5, 1}));
    stage.place(bob, centre_of({6, 1}));
    stage.run(8s);
    CHECK(pickups::pads_in(stage.told(ann)).at(0).stocked());
}

TEST_CASE("a shield takes one shot, which scores nothing, and a hit takes every power") {
    Stage stage(switchback(), with_pickups);
    stage.place(ann, centre_of({1, 1}));
    stage.place(bob, centre_of({4, 1}));
    hand(stage, bob, Power::Shield);
    hand(stage, bob, Power::Bounce);
    stage.fire({ann});
    stage.run(Tick(15));
    CHECK(stage.hits.empty());
    CHECK(pickups::holds_in(stage.told(ann)).at(0).broken);
    stage.fire({ann});
    stage.run(1s);
    CHECK(stage.hits.size() == 1);
    CHECK(pickups::holds_in(stage.told(bob)).empty());
}

TEST_CASE("a shield is known only to those who see its holder, and does not save a disguise") {
    Stage stage(switchback(), with_pickups);
    stage.place(ann, centre_of({1, 1}));
    stage.place(bob, centre_of({4, 1}), 0, Role::Cube);
    stage.place(cat, centre_of({1, 3}));
    hand(stage, bob, Power::Shield);
    CHECK(pickups::holds_in(stage.told(ann)).size() == 1);
    CHECK(pickups::holds_in(stage.told(cat)).empty());
    stage.disguise(bob);
    CHECK(pickups::holds_in(stage.told(ann)).empty());
    stage.fire({ann});
    stage.run(1s);
    CHECK(stage.hits.empty());
    CHECK(stage.self(bob).body.form == BodyForm::Plain);
}

TEST_CASE("a radar tells its holder of opponents in range who are not hiding, and nobody else") {
    Stage stage(sketch({"####################", "#..................#", "##################.#",
                        "#..................#", "####################"}),
                with_pickups);
    stage.place(ann, centre_of({1, 1}));
    stage.place(bob, centre_of({3, 3}), 0, Role::Cube);
    stage.place(cat, centre_of({17, 3}));
    hand(stage, ann, Power::Radar);
    const std::vector<pickups::Echo> just_bob{{bob, centre_of({3, 3})}};
    CHECK(pickups::echoes_in(stage.told(ann)) == just_bob);
    CHECK(pickups::echoes_in(stage.shown(ann)) == just_bob);
    CHECK(std::ranges::count(stage.told(ann).avatars, bob, &Avatar::id) == 0);
    CHECK(pickups::echoes_in(stage.told(bob)).empty());
    stage.disguise(bob);
    CHECK(pickups::echoes_in(stage.told(ann)).empty());
}

TEST_CASE("a bouncing shot hits round a corner, and at the same moment when it is rewound") {
    const bool bouncing = GENERATE(true, false);
    const Subtick lag = GENERATE(Subtick(0), Subtick(Tick(7)));
    Stage stage(switchback(), with_pickups);
    stage.place(ann, {8.2_fx, 1.5_fx}, 45);
    stage.place(bob, {8.2_fx, 3.2_fx});
    hand(stage, ann, bouncing ? Power::Bounce : Power::Radar);
    stage.run(1s);
    const Subtick seen_at = stage.world.now - lag;
    stage.fire({ann}, seen_at);
    stage.run(Tick(8) - std::chrono::floor<Tick>(lag));
    REQUIRE(stage.hits.size() == (bouncing ? 1U : 0U));
    if (bouncing) {
        const Shot& last = stage.world.projectiles.back().shot;
        CHECK(last.rebound);
        // It flies 2.1 cells at 12 a second.
        CHECK(in_seconds(last.struck_at.value() - seen_at) == Approx(0.175).margin(0.01));
    }
}

TEST_CASE("a shot that was fired before its shooter saw the pickup taken does not bounce") {
    Stage stage(switchback(), with_pickups);
    stage.world.pads = {{.cell = {1, 1}, .stocked_at = 1min}};
    stage.place(ann, centre_of({1, 1}));
    stage.run(1s);
    hand(stage, ann, Power::Bounce);
    stage.fire({ann}, stage.world.now - Tick(2));
    CHECK(stage.world.projectiles.at(0).shot.bounces == 0);
}

TEST_CASE("from any place and at any heading a shot bounces three times and stays on the floor") {
    const Maze maze = generate_maze(Difficulty::Normal, 4, 1);
    Random random(1);
    int short_lived = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        const Cell cell = maze.cell(random.below(maze.area()));
        const Angle heading = trial % 2 == 0 ? Angle::degrees(45 * (trial / 2 % 8))
                                             : Angle::units(random.below(Angle::turn));
        std::optional leg = Shot{.origin = centre_of(cell), .heading = heading, .bounces = 3};
        for (int left = 3; maze.is_floor(cell) && leg && left > 0; --left) {
            const Subtick before = leg->fired_at;
            leg = rebound_of(*leg, maze);
            short_lived += leg ? 0 : 1;
            REQUIRE((!leg || (maze.is_floor(cell_at(leg->origin)) && leg->fired_at > before &&
                              leg->bounces == left - 1)));
        }
    }
    CHECK(short_lived == 0);
}
