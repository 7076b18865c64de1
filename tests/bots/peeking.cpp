#include "mazewars/maze/sight.hpp"
#include "support/catch.hpp"
#include "support/sketch.hpp"
#include "trial.hpp"

using namespace mazewars;
using namespace mazewars::test;

namespace {

/// Ann comes up the passage to its turn at (1, 1). The cell at (6, 4) is walled off.
Trial at_a_turn(Skill skill, std::uint64_t seed) {
    return {sketch({"############", "#..........#", "#.##########", "#.##########", "#.####.#####",
                    "############"}),
            skill,
            seed,
            {.respawn = false},
            bots::Ability::Unused};
}

bool leans_fully(Trial& trial) {
    return std::abs(trial.body().lean) == tuning::peek_takes.count();
}

/// Bob is heard along the corridor. Whether Ann leans out before she walks out.
bool checks_the_turn(Trial& trial) {
    trial.place(ann, centre_of({1, 4}), 270);
    trial.place(bob, centre_of({5, 1}), 180);
    trial.fidget(bob);
    trial.until(2s, [&] { return leans_fully(trial) || trial.body().position.y < 2_fx; });
    return leans_fully(trial);
}

/// Ann is in the open beside the corner, and Bob faces her from the far end. Whether she gets
/// behind it and leans out.
bool takes_cover(Trial& trial) {
    const Point start{1.5_fx, 1.8_fx};
    trial.place(ann, start);
    trial.place(bob, {10.5_fx, 1.3_fx}, 180);
    // She would have walked off by the time that she reacts.
    trial.until(1s, [&] {
        trial.self(ann).body.position = start;
        return trial.fired();
    });
    return trial.until(2s, [&] {
        return leans_fully(trial) &&
               !in_sight(trial.world.maze, trial.self(bob).body.position, trial.body().position);
    });
}

/// Bob fires just past the corner, and Ann keeps to her `held` command.
bool is_hit_past_the_corner(const Stage& present) {
    Stage stage = present;
    const Point corner{2_fx, 2_fx};
    const Point eye = stage.self(bob).body.position;
    stage.held[bob].heading = bearing(corner - Point{0_fx, 0.02_fx} - eye);
    stage.fire({bob});
    stage.run(1s);
    return stage.scores.of(bob).hits > 0;
}

} // namespace

TEST_CASE("a bot leans round a turn to see whose footsteps it hears, more often if it is hard") {
    const auto checks = [](Skill skill) {
        return times([=](std::uint64_t seed) {
            Trial trial = at_a_turn(skill, seed);
            return checks_the_turn(trial);
        });
    };
    const int hard = checks(Skill::Hard);
    CHECK(hard > tries * 2 / 3);
    CHECK(checks(Skill::Easy) < hard / 2);
}

TEST_CASE("a bot that peeks hits an opponent with its body still behind the wall") {
    CHECK(times([](std::uint64_t seed) {
              Trial trial = at_a_turn(Skill::Hard, seed);
              return checks_the_turn(trial) && trial.until(2s, [&] { return trial.scored(); }) &&
                     !in_sight(trial.world.maze, trial.self(bob).body.position,
                               trial.body().position);
          }) > tries / 2);
}

TEST_CASE("a bot that peeks and sees nobody walks on within three seconds") {
    Trial trial = at_a_turn(Skill::Hard, 1);
    REQUIRE(checks_the_turn(trial));
    trial.stop_fidgeting();
    trial.place(bob, centre_of({6, 4}));
    CHECK_FALSE(trial.until(1s, [&] { return trial.body().lean == 0; }));
    CHECK(trial.until(2s, [&] { return trial.body().lean == 0; }));
    CHECK(trial.until(1s, [&] { return trial.body().position.y < 2_fx; }));
}

TEST_CASE("a bot that hears others fight does not stop at a turn") {
    CHECK(times([](std::uint64_t seed) {
              Trial trial = at_a_turn(Skill::Hard, seed);
              trial.place(cat, centre_of({6, 4}));
              trial.fire({cat});
              trial.held[cat].fire = true;
              return checks_the_turn(trial);
          }) == 0);
}

TEST_CASE("a bot in cover can be seen and hit while it leans, and not while it reloads") {
    int covered = 0;
    int ducked = 0;
    for (std::uint64_t seed = 0; seed < tries; ++seed) {
        CAPTURE(seed);
        Trial trial = at_a_turn(Skill::Hard, seed);
        if (!takes_cover(trial)) {
            continue;
        }
        const auto back_in = [&] { return trial.body().lean == 0; };
        if (!trial.until(1s, back_in) || trial.body().reload == 0) {
            continue;
        }
        ++ducked;
        trial.held[ann] = {.heading = trial.body().heading};
        CHECK(trial.shown(bob).avatars.empty());
        CHECK_FALSE(is_hit_past_the_corner(trial));
        if (trial.until(1s, [&] { return leans_fully(trial); })) {
            ++covered;
            trial.held[ann] = {.peek = trial.last.back().peek, .heading = trial.body().heading};
            CHECK(trial.shown(bob).avatars.size() == 1);
            CHECK(is_hit_past_the_corner(trial));
        }
    }
    CHECK(ducked > tries / 2);
    CHECK(covered > tries / 2);
}
