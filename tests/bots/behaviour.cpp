#include "bots/traits.hpp"
#include "mazewars/maze/generator.hpp"
#include "support/catch.hpp"
#include "support/sketch.hpp"
#include "trial.hpp"

#include <set>

using namespace mazewars;
using namespace mazewars::test;

namespace {

Maze corridor() {
    return room(32, 3);
}

/// A crossroads at (10, 10) with arms nine cells long.
Maze crossroads() {
    Maze maze(21, 21);
    for (int along = 1; along < 20; ++along) {
        maze.set({along, 10}, Tile::Floor);
        maze.set({10, along}, Tile::Floor);
    }
    return maze;
}

} // namespace

TEST_CASE("every bot has a name of its own, and neighbours differ in temperament") {
    const auto names = bots::names();
    CHECK(std::set(names.begin(), names.end()).size() >= max_players);
    CHECK(bots::traits_of(Skill::Easy, 0).caution != bots::traits_of(Skill::Easy, 1).caution);
}

TEST_CASE("two worlds that differ only in what is hidden give the same commands") {
    // Cat is walled off and never walks or fires, so is neither seen nor heard. Bob is in the open.
    const Maze maze = sketch({"############", "#..........#", "#.###.####.#", "#..........#",
                              "############", "#..........#", "############"});
    const Role role = GENERATE(Role::Sphere, Role::Cube);
    const bool wide = GENERATE(false, true);
    Trial one(maze, Skill::Hard, 1);
    Trial other(maze, Skill::Hard, 1);
    for (Trial* trial : {&one, &other}) {
        trial->place(ann, centre_of({1, 1}), 0, role);
        trial->place(bob, centre_of({10, 3}), 180);
        trial->held[bob].fire = true;
    }
    one.place(cat, centre_of({2, 5}));
    one.held[cat] = {.forward = 3, .ability = true};
    other.place(cat, centre_of({9, 5}), 90, Role::Cube);
    other.held[cat].ability = true;
    for (int tick = 0; tick < 900; ++tick) {
        one.held[cat].forward = tick < 60 ? 3 : 0;
        one.obey(wide ? one.told(ann) : one.shown(ann));
        other.obey(wide ? other.told(ann) : other.shown(ann));
        REQUIRE(one.last == other.last);
    }
    CHECK(one.scored());
}

TEST_CASE("a bot makes no use of an opponent behind it that a client's View holds") {
    Trial stalked(corridor(), Skill::Hard, 1);
    Trial alone(corridor(), Skill::Hard, 1);
    stalked.place(ann, centre_of({3, 1}));
    alone.place(ann, centre_of({3, 1}));
    stalked.place(bob, centre_of({1, 1}));
    REQUIRE(stalked.told(ann).avatars.size() == 1);
    for (int tick = 0; tick < 45; ++tick) {
        stalked.obey(stalked.told(ann));
        alone.obey(alone.told(ann));
        REQUIRE(stalked.last == alone.last);
    }
}

TEST_CASE("a bot takes about 700, 400 or 220 ms to fire at what appears in its sights") {
    const auto [skill, expected] = GENERATE(
        std::pair(Skill::Easy, 0.7), std::pair(Skill::Normal, 0.4), std::pair(Skill::Hard, 0.22));
    Tick total{};
    for (std::uint64_t seed = 0; seed < tries; ++seed) {
        Trial trial(corridor(), skill, seed);
        trial.place(ann, centre_of({1, 1}));
        trial.place(bob, centre_of({9, 1}));
        REQUIRE(trial.until(2s, [&] { return trial.fired(); }));
        total += trial.world.now - Tick(1);
    }
    CHECK(in_seconds(total) / tries == Approx(expected).epsilon(0.15));
}

TEST_CASE("a bot explores all of a maze, turning no faster than its hand can") {
    Trial trial(generate_maze(Difficulty::Normal, 2, 1), Skill::Normal, 1);
    trial.simulation.add_player({ann, Role::Sphere, Team::None});
    std::set<Cell> visited;
    int fastest = 0;
    for (Tick time{}; time < 3min; ++time) {
        const Angle before = trial.body().heading;
        trial.tick();
        fastest = std::max(fastest, std::abs(turn_between(before, trial.body().heading)));
        visited.insert(cell_at(trial.body().position));
    }
    CHECK(visited.size() > trial.world.spawns.size() * 8 / 10);
    CHECK(fastest == steps_per_tick * bots::traits_of(Skill::Normal, 0).turn_speed);
}

TEST_CASE("a bot goes toward gunfire") {
    const auto goes_north = [](bool gunfire) {
        return times([=](std::uint64_t seed) {
            Trial trial(crossroads(), Skill::Normal, seed);
            trial.place(ann, centre_of({5, 10}));
            trial.place(bob, centre_of({10, 3}), 270);
            trial.held[bob].fire = gunfire;
            return trial.until(3s, [&] { return trial.body().position.y < 9.5_fx; });
        });
    };
    CHECK(goes_north(true) > goes_north(false) + tries / 3);
}

TEST_CASE("a bot follows an opponent round the corner that it saw them take, or fires round it") {
    CHECK(times([](std::uint64_t seed) {
              Trial trial(crossroads(), Skill::Hard, seed);
              trial.place(ann, centre_of({3, 10}));
              trial.place(bob, {10.5_fx, 11_fx}, 270);
              // Shrunk, so that it is not heard.
              trial.held[bob] = {.forward = 3, .ability = true, .heading = Angle::degrees(270)};
              return trial.until(3s, [&] {
                  const Body& body = trial.body();
                  return body.position.y < 9.8_fx || (body.lean != 0 && trial.last.back().fire);
              });
          }) >= tries * 8 / 10);
}

TEST_CASE("a hard bot leads a crossing target, and an easy one shoots behind it") {
    const auto first_shot_hits = [](Skill skill) {
        return times([=](std::uint64_t seed) {
            Trial trial(room(30, 30), skill, seed);
            trial.place(ann, centre_of({1, 15}));
            trial.place(bob, centre_of({7, 14}), 90);
            trial.held[bob].forward = 3;
            trial.until(2s, [&] { return trial.fired(); });
            trial.held[ann] = {};
            trial.run(1s);
            return trial.scored();
        });
    };
    CHECK(first_shot_hits(Skill::Hard) > tries / 3);
    CHECK(first_shot_hits(Skill::Easy) < tries / 5);
}

TEST_CASE("a hard bot sidesteps a long shot down a corridor, and an easy one seldom does") {
    const auto survives = [](Skill skill) {
        return times([=](std::uint64_t seed) {
            Trial trial(corridor(), skill, seed);
            trial.place(ann, centre_of({1, 1}));
            trial.place(bob, centre_of({30, 1}), 180);
            trial.fire({bob});
            return !trial.until(3s, [&] { return trial.scores.of(bob).hits > 0; });
        });
    };
    CHECK(survives(Skill::Hard) >= tries * 9 / 10);
    CHECK(survives(Skill::Easy) < tries / 2);
}

TEST_CASE("a bot holds its fire at a team-mate, and at an opponent in grace") {
    Trial trial(corridor(), Skill::Hard, 1);
    trial.place(ann, centre_of({1, 1}));
    trial.place(bob, centre_of({14, 1}));
    SECTION("team-mate") {
        trial.allies = {bob};
        CHECK_FALSE(trial.until(5s, [&] { return trial.fired(); }));
    }
    SECTION("grace") {
        trial.self(bob).safe_until = 2s;
        CHECK_FALSE(trial.until(2s, [&] { return trial.fired(); }));
        CHECK(trial.until(1s, [&] { return trial.fired(); }));
    }
}

TEST_CASE("a good bot sometimes tests a wall that is not on the map, and an easy one walks by") {
    const auto tests_it = [](Skill skill) {
        return times([=](std::uint64_t seed) {
            Maze maze = room(16, 4);
            for (int x = 1; x < 15; ++x) {
                maze.set({x, 2}, x == 8 ? Tile::Floor : Tile::Wall);
            }
            Trial trial(maze, skill, seed);
            trial.place(bob, centre_of({8, 2}), 0, Role::Cube);
            trial.disguise(bob);
            trial.place(ann, centre_of({1, 1}));
            trial.until(
                8s, [&] { return trial.fired() || trial.self(bob).body.form == BodyForm::Plain; });
            return trial.fired();
        });
    };
    const int hard = tests_it(Skill::Hard);
    CHECK(hard > 1);
    CHECK(hard < tries);
    CHECK(tests_it(Skill::Easy) == 0);
}

TEST_CASE("a Cube that hears company hides by a junction, and ambushes whoever passes") {
    const Maze maze = sketch({"############", "#..........#", "#.##.#######", "#.##########",
                              "#..........#", "############"});
    CHECK(times([&](std::uint64_t seed) {
              Trial trial(maze, Skill::Hard, seed);
              trial.place(ann, centre_of({4, 2}), 270, Role::Cube);
              trial.place(bob, centre_of({1, 2}), 270);
              trial.fidget(bob);
              if (!trial.until(2s, [&] { return trial.body().form == BodyForm::Disguised; })) {
                  return false;
              }
              REQUIRE(cell_at(trial.body().position).x == 4);
              trial.stop_fidgeting();
              trial.place(bob, centre_of({1, 1}));
              trial.held[bob].forward = 3;
              return trial.until(2s, [&] { return trial.scored(); }) && trial.hits.back().ambush;
          }) > tries / 2);
}

TEST_CASE("a Cube lies in wait while it hears footsteps, and then for longer if it is hard") {
    const auto waits = [](Skill skill) {
        Trial trial(sketch({"#######", "#.....#", "#.#.###", "#.#####", "#######"}), skill, 1);
        trial.place(ann, centre_of({3, 2}), 270, Role::Cube);
        trial.place(bob, centre_of({1, 2}), 270);
        trial.fidget(bob);
        const auto hidden = [&] { return trial.body().form == BodyForm::Disguised; };
        REQUIRE(trial.until(2s, hidden));
        CHECK_FALSE(trial.until(10s, [&] { return !hidden(); }));
        trial.stop_fidgeting();
        const Tick silent_from = trial.world.now;
        REQUIRE(trial.until(10s, [&] { return !hidden(); }));
        return trial.world.now - silent_from;
    };
    CHECK(waits(Skill::Hard) > waits(Skill::Normal) + 2s);
}

TEST_CASE("a Sphere dashes toward footsteps, but saves its energy when it hears others fight") {
    const auto dashes = [](bool crowd) {
        Trial trial(sketch({"#######", "#.....#", "#.#####", "#.#####", "#.###.#", "#######"}),
                    Skill::Hard, 1);
        trial.place(ann, centre_of({1, 4}), 270);
        trial.place(bob, centre_of({3, 1}));
        trial.place(cat, centre_of({5, 4}));
        trial.fidget(bob);
        trial.held[cat].fire = crowd;
        return trial.until(Tick(24), [&] { return trial.body().form == BodyForm::Shrunk; });
    };
    CHECK(dashes(false));
    CHECK_FALSE(dashes(true));
}

TEST_CASE("a Sphere shrinks between its shots when it is faced, unless told not to") {
    const auto shrinks = [](bots::Ability ability) {
        Trial trial(corridor(), Skill::Hard, 1, {}, ability);
        trial.place(ann, centre_of({1, 1}));
        trial.place(bob, centre_of({15, 1}), 180);
        return trial.until(1s, [&] { return trial.body().form == BodyForm::Shrunk; });
    };
    CHECK(shrinks(bots::Ability::Used));
    CHECK_FALSE(shrinks(bots::Ability::Unused));
}

TEST_CASE("a bot plays on when its Views skip, repeat and go back") {
    Trial trial(generate_maze(Difficulty::Normal, 2, 2), Skill::Normal, 2,
                {.options = {{"win_score", 9999}}});
    trial.simulation.add_player({ann, GENERATE(Role::Sphere, Role::Cube), Team::None});
    trial.simulation.add_player({bob, Role::Sphere, Team::None});
    trial.held[bob].fire = true;
    Random random(2);
    View view = trial.told(ann);
    for (Tick time{}; time < 3min; ++time) {
        if (random.chance(1, 2)) {
            view = trial.told(ann);
        } else if (random.chance(1, 10)) {
            view.now -= Tick(2);
        }
        view.self = trial.self(ann);
        trial.obey(view);
    }
    CHECK(trial.scores.of(ann).hits >= 5);
}

TEST_CASE("a bot with nowhere to go stands still") {
    Trial trial(room(3, 3), Skill::Hard, 1);
    trial.place(ann, centre_of({1, 1}), 0, GENERATE(Role::Sphere, Role::Cube));
    CHECK_FALSE(trial.until(20s, [&] { return trial.body().position != centre_of({1, 1}); }));
}
