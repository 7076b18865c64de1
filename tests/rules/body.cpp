#include "mazewars/rules/body.hpp"

#include "mazewars/base/random.hpp"
#include "mazewars/maze/generator.hpp"
#include "mazewars/maze/sight.hpp"
#include "mazewars/rules/scoring.hpp"
#include "mazewars/rules/shot.hpp"
#include "support/catch.hpp"
#include "support/sketch.hpp"

using namespace mazewars;

namespace {

const Maze& hall() {
    static const Maze maze = test::room(60, 60);
    return maze;
}

constexpr Point middle{20.5_fx, 20.5_fx};
constexpr Body sphere{.position = middle};
constexpr Body cube{.position = middle + Point{0.4_fx, -0.3_fx}, .role = Role::Cube};
constexpr Command walk{.forward = Command::full};
constexpr Command hold{.ability = true};
constexpr Command fire{.fire = true};

Body after(Body body, const Command& command, Step time, const Maze& maze = hall()) {
    for (; time > Step(0); --time) {
        body = move(body, command, maze).body;
    }
    return body;
}

Body wall() {
    return after(cube, hold, tuning::morph_takes);
}

double speed(const Command& command) {
    return length(after(sphere, command, 1s).position - middle).to_float();
}

bool overlaps_a_wall(Point point, const Maze& maze) {
    return std::ranges::any_of(std::array{-1, 0, 1}, [&](int y) {
        return std::ranges::any_of(std::array{-1, 0, 1}, [&](int x) {
            const Cell cell = cell_at(point) + Cell{x, y};
            return maze.is_wall(cell) &&
                   within(point, nearest_in(cell, point), tuning::radius - 0.001_fx);
        });
    });
}

} // namespace

TEST_CASE("a player walks three cells a second, and no faster diagonally or with forged keys") {
    CHECK(speed(walk) == Approx(3).margin(0.005));
    CHECK(speed({.forward = 3, .strafe = -3}) == Approx(3).margin(0.005));
    CHECK(speed({.forward = 127, .strafe = -128}) == Approx(3).margin(0.005));
    CHECK(speed({.strafe = 1}) == Approx(1).margin(0.005));
    CHECK(after(sphere, {.strafe = 3}, 1s).position.y > middle.y);
}

TEST_CASE("a player slides along a wall, and stops in a corner") {
    const Command north_east{.forward = 3, .heading = Angle::degrees(315)};
    const Body slid = after({.position = {5_fx, 1.2_fx}}, north_east, 1s);
    CHECK(slid.position.y == 1_fx + tuning::radius);
    CHECK(slid.position.x.to_float() == Approx(5 + 3 / std::numbers::sqrt2).margin(0.005));
    CHECK(after(slid, north_east, 30s).position ==
          Point{59_fx - tuning::radius, 1_fx + tuning::radius});
}

TEST_CASE("a player who clips a corner slips round it") {
    const Maze maze = test::sketch({"######", "#....#", "#.####", "######"});
    CHECK(after({.position = {1.5_fx, 1.92_fx}}, walk, 1s, maze).position.x > 4_fx);
}

TEST_CASE("no commands put a body, its eye or its exposed part in a wall") {
    const Maze maze = generate_maze(Difficulty::Hard, 2, 4);
    Random random(4);
    const auto any = [&](int most) {
        return static_cast<std::int8_t>(random.between(-most, most));
    };
    for (const Role role : {Role::Sphere, Role::Cube}) {
        Cell start{1, 1};
        while (maze.is_wall(start)) {
            ++start.x;
        }
        Body body{.position = centre_of(start), .role = role};
        Command command;
        int faults = 0;
        for (int step = 0; step < 20'000; ++step) {
            if (random.chance(1, 20)) {
                command = {any(3),
                           any(3),
                           any(1),
                           random.chance(1, 9),
                           random.chance(1, 4),
                           Angle::units(random.below(Angle::turn))};
            }
            const Point before = body.position;
            body = move(body, command, maze).body;
            const bool sound = !overlaps_a_wall(body.position, maze) &&
                               !overlaps_a_wall(eye_of(body, maze), maze) &&
                               !overlaps_a_wall(exposed_at(body, maze), maze) &&
                               within(before, body.position, tuning::shrunk_speed / 50) &&
                               std::min({body.spent, body.hidden_for, body.reload}) >= 0 &&
                               std::max({body.spent, body.hidden_for, body.reload}) < 2048;
            faults += sound ? 0 : 1;
        }
        CHECK(faults == 0);
    }
}

TEST_CASE("a held trigger fires every half second to the step") {
    const Moved first = move(sphere, fire, hall());
    CHECK(first.fired == Fired::Shot);
    const Body waited = after(first.body, {}, tuning::reload - Step(2));
    const Moved early = move(waited, fire, hall());
    CHECK(early.fired == Fired::Nothing);
    CHECK(move(early.body, fire, hall()).fired == Fired::Shot);
}

TEST_CASE("a shrunken Sphere is half the size, 1.7 times as fast and cannot fire") {
    CHECK(speed({.forward = 3, .ability = true}) == Approx(5.1).margin(0.005));
    const Moved shrunk = move(sphere, {.fire = true, .ability = true}, hall());
    CHECK(radius_of(shrunk.body.form) == tuning::radius / 2);
    CHECK(shrunk.fired == Fired::Nothing);
    CHECK(move(shrunk.body, fire, hall()).fired == Fired::Shot);
}

TEST_CASE("a Sphere's energy lasts and refills to the step, and holding on does not flicker") {
    const Body empty = after(sphere, hold, tuning::shrink_lasts);
    CHECK(empty.form == BodyForm::Shrunk);
    CHECK(ability_charge(empty) == 0_fx);
    CHECK(after(empty, hold, Step(1)).form == BodyForm::Plain);
    CHECK(after(empty, hold, 1s).form == BodyForm::Plain);
    CHECK(after(after(after(empty, hold, 1s), {}, Step(1)), hold, Step(1)).form ==
          BodyForm::Shrunk);
    CHECK(ability_charge(after(empty, {}, tuning::shrink_refills_in - Step(1))) < 1_fx);
    CHECK(ability_charge(after(empty, {}, tuning::shrink_refills_in)) == 1_fx);
}

TEST_CASE("one press slides a Cube to the centre of its cell and makes it a wall in 0.4 s") {
    const Body nearly = after(after(cube, hold, Step(1)), walk, tuning::morph_takes - Step(2));
    CHECK(nearly.form == BodyForm::Morphing);
    const Body done = after(nearly, walk, Step(1));
    CHECK(done.form == BodyForm::Disguised);
    CHECK(done.position == middle);
}

TEST_CASE("a disguise survives turning and peeking, and walking while the ability is held") {
    const Body still = after(wall(), {.peek = 1, .heading = Angle::degrees(90)}, 1s);
    CHECK(still.form == BodyForm::Disguised);
    CHECK(still.heading == Angle::degrees(90));
    CHECK(eye_of(still, hall()) == middle);
    CHECK(after(wall(), {.forward = 3, .ability = true}, 1s).position == middle);
    CHECK(after(wall(), walk, Step(1)).form == BodyForm::Plain);
}

TEST_CASE("only the shot that ends a whole disguise is an ambush") {
    const Moved ambush = move(wall(), fire, hall());
    CHECK(ambush.fired == Fired::Ambush);
    CHECK(ambush.body.form == BodyForm::Plain);
    const Moved hasty = move(after(cube, hold, tuning::morph_takes - Step(2)), fire, hall());
    CHECK(hasty.fired == Fired::Shot);
    CHECK(hasty.body.form == BodyForm::Plain);
}

TEST_CASE("a Cube hides again only after its cooldown, and on a fresh press") {
    const Body found = revealed(wall());
    const Body nearly = after(found, {}, tuning::disguise_cooldown - Step(1));
    CHECK(after(nearly, hold, Step(1)).form == BodyForm::Plain);
    CHECK(after(nearly, hold, Step(2)).form == BodyForm::Morphing);
    CHECK(after(found, hold, 10s).form == BodyForm::Plain);
}

TEST_CASE("a disguise shimmers after twenty seconds, and stays a disguise") {
    CHECK_FALSE(shimmering(after(wall(), {}, 20s - Step(1))));
    CHECK(shimmering(after(wall(), {}, 20s)));
    CHECK(after(wall(), {}, 10min).form == BodyForm::Disguised);
    CHECK_FALSE(shimmering(revealed(after(wall(), {}, 21s))));
}

TEST_CASE("a peek sees round a corner and exposes half as much") {
    const Maze maze = test::sketch({"#######", "#.....#", "#.#####", "#######"});
    const Body hidden{.position = {1.5_fx, 2.2_fx}};
    const Body peeking = after(hidden, {.peek = -1}, tuning::peek_takes, maze);
    CHECK(peeking.position == hidden.position);
    CHECK_FALSE(in_sight(maze, eye_of(hidden, maze), centre_of({5, 1})));
    CHECK(in_sight(maze, eye_of(peeking, maze), centre_of({5, 1})));
    CHECK(eye_of(peeking, maze).y.to_float() == Approx(2.2 - 0.36).margin(0.001));
    CHECK(exposed_at(peeking, maze).y.to_float() == Approx(2.2 - 0.18).margin(0.001));
    CHECK(after(peeking, {}, tuning::peek_takes, maze) == hidden);
}

TEST_CASE("a shot flies twelve cells a second to the first wall, and an ambush twice as fast") {
    const Shot shot{.fired_at = 1s, .origin = {11_fx, 5_fx}};
    CHECK(position_at(shot, 2s) == Point{23_fx, 5_fx});
    CHECK(wall_time(shot, hall()) == 5s);
    const Shot ambush{.fired_at = 1s, .origin = shot.origin, .ambush = true};
    CHECK(wall_time(ambush, hall()) == 3s);
}

TEST_CASE("a sweep finds a touch that both of its ends miss") {
    CHECK(first_touch({-1_fx, 0_fx}, {1_fx, 0_fx}, 0.5_fx) == 0.25_fx);
    CHECK(first_touch({-1_fx, 0.5_fx}, {1_fx, 0.5_fx}, 0.5_fx) == 0.5_fx);
    CHECK_FALSE(first_touch({-1_fx, 0.5_fx}, {1_fx, 0.5_fx}, 0.5_fx - Fixed{1}));
    CHECK_FALSE(first_touch({-2_fx, 0_fx}, {-0.51_fx, 0_fx}, 0.5_fx));
    CHECK_FALSE(first_touch({0.6_fx, 0_fx}, {2_fx, 0_fx}, 0.5_fx));
    CHECK(first_touch({0.1_fx, 0_fx}, {0.1_fx, 0_fx}, 0.5_fx) == 0_fx);
}

TEST_CASE("a tie goes to fewer times hit, then to who got there first") {
    CHECK(leads({.times_hit = 3, .score = 2}, {.score = 1}));
    CHECK(leads({.reached_at = 9s, .score = 1}, {.times_hit = 2, .reached_at = 1s, .score = 1}));
    CHECK(leads({.reached_at = 1s, .score = 1}, {.reached_at = 2s, .score = 1}));
    CHECK_FALSE(leads({.score = 1}, {.score = 1}));
}
