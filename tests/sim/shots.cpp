#include "support/catch.hpp"
#include "support/sketch.hpp"
#include "support/stage.hpp"

using namespace mazewars;
using namespace mazewars::test;

namespace {

const MatchRules stay_put{.respawn = false};
constexpr Point west{2.5_fx, 5.5_fx};
constexpr Point east{8.5_fx, 5.5_fx};

/// Ann faces Bob across six cells, which a shot crosses in fifteen ticks.
Stage duel(const MatchRules& rules = {}, Role bobs_role = Role::Sphere) {
    Stage stage(room(30, 12), rules);
    stage.place(ann, west);
    stage.place(bob, east, 180, bobs_role);
    stage.run(1s);
    return stage;
}

bool hits_from(Stage stage, Fixed aside) {
    stage.self(ann).body.position.y += aside;
    stage.fire({ann});
    stage.run(1s);
    return !stage.hits.empty();
}

} // namespace

TEST_CASE("a hit gives ten and costs five, below zero too") {
    Stage stage = duel();
    stage.fire({ann});
    stage.run(Tick(13));
    CHECK(stage.hits.empty());
    stage.run(Tick(1));
    CHECK(stage.hits == std::vector<Hit>{{.at = stage.world.now,
                                          .shooter = ann,
                                          .victim = bob,
                                          .for_shooter = {10, 10},
                                          .for_victim = {-5, -5}}});
    CHECK(stage.score(ann) == 10);
    CHECK(stage.score(bob) == -5);
    CHECK(stage.scores.of(ann).shots == 1);
    CHECK(stage.self(bob).hit_from == Angle::degrees(180));
}

TEST_CASE("a shot that would graze a Sphere narrowly misses a shrunken one") {
    constexpr Fixed hair = 0.001_fx;
    Stage stage = duel();
    CHECK(hits_from(stage, tuning::radius + tuning::shot_radius - hair));
    CHECK_FALSE(hits_from(stage, tuning::radius + tuning::shot_radius + hair));
    stage.held[bob].ability = true;
    CHECK(hits_from(stage, tuning::shrunk_radius + tuning::shot_radius - hair));
    CHECK_FALSE(hits_from(stage, tuning::shrunk_radius + tuning::shot_radius + hair));
}

TEST_CASE("the fastest shot does not tunnel through the smallest target at any distance") {
    for (int tenths = 20; tenths < 30; ++tenths) {
        Stage stage(room(30, 12));
        stage.place(ann, west, 0, Role::Cube);
        stage.place(bob, west + Point{Fixed::ratio(tenths, 10), {}}, 180);
        stage.disguise(ann);
        stage.held[bob] = {.forward = 3, .ability = true, .heading = Angle::degrees(180)};
        stage.fire({ann});
        stage.run(Tick(3));
        REQUIRE(stage.hits.size() == 1);
        CHECK(stage.hits[0].ambush);
    }
}

TEST_CASE("a shot at a corner is stopped by it, and passes a hair beside it") {
    const auto lands = [](Fixed y) {
        Stage stage(sketch({"########", "#......#", "#..#...#", "########"}));
        stage.place(ann, {1.5_fx, y});
        stage.place(bob, {5.5_fx, 2_fx});
        stage.fire({ann});
        stage.run(1s);
        return !stage.hits.empty();
    };
    CHECK(lands(2_fx - Fixed{1}));
    CHECK_FALSE(lands(2_fx));
}

TEST_CASE("a shot passes through a player in the last tick of grace, and hits in the next") {
    Stage stage(room(30, 12), stay_put);
    // So near that a shot has gone through Bob within the tick that it is fired in.
    stage.place(ann, west);
    stage.place(bob, west + Point{0.1_fx, {}});
    stage.fire({ann});
    REQUIRE(stage.hits.size() == 1);
    stage.run(2s - Tick(1));
    CHECK(stage.told(ann).avatars.at(0).in_grace);

    Stage early = stage;
    early.fire({ann});
    early.run(1s);
    CHECK(early.hits.size() == 1);

    stage.run(Tick(1));
    CHECK_FALSE(stage.told(ann).avatars.at(0).in_grace);
    stage.fire({ann});
    CHECK(stage.hits.size() == 2);
}

TEST_CASE("of two shots that arrive in one tick the earlier scores, and the other flies on") {
    Stage stage(room(30, 12), stay_put);
    stage.place(ann, east - Point{3.1_fx, {}});
    stage.place(bob, east);
    stage.place(cat, east - Point{{}, 3.05_fx}, 90);
    stage.fire({ann, cat});
    stage.run(Tick(10));
    REQUIRE(stage.hits.size() == 1);
    CHECK(stage.hits[0].shooter == cat);
    CHECK(stage.score(bob) == -5);
    CHECK_FALSE(stage.world.projectiles.at(0).shot.struck_at);
    CHECK(stage.world.projectiles.at(1).shot.struck_at);
}

TEST_CASE("a shot stops at its first victim, and two players may hit each other at once") {
    Stage stage = duel(stay_put);
    stage.place(cat, east + Point{0.3_fx, {}});
    stage.fire({ann, bob});
    stage.run(2s);
    CHECK(stage.score(ann) == 5);
    CHECK(stage.score(bob) == 5);
    CHECK(stage.score(cat) == 0);
}

TEST_CASE("with respawn on, the victim moves at once and fires no sooner than the grace ends") {
    Stage stage = duel();
    stage.fire({ann});
    stage.run(Tick(14));
    REQUIRE(stage.hits.size() == 1);
    CHECK(stage.self(bob).life == 1);
    CHECK(stage.self(bob).body.position != east);
    CHECK(ability_charge(stage.self(bob).body) == 0_fx);
    stage.held[bob].fire = true;
    stage.run(tuning::grace);
    CHECK(stage.scores.of(bob).shots == 0);
    stage.run(Tick(1));
    CHECK(stage.scores.of(bob).shots == 1);
}

TEST_CASE("with respawn off, the victim stays put and may fire") {
    Stage stage = duel(stay_put);
    stage.fire({ann});
    stage.run(Tick(14));
    stage.fire({bob});
    stage.run(1s);
    CHECK(stage.self(bob).body.position == east);
    CHECK(stage.score(ann) == 5);
    CHECK(stage.score(bob) == 5);
}

TEST_CASE("a change of role waits for the next hit") {
    Stage stage = duel({.respawn = GENERATE(true, false)});
    stage.simulation.choose_role(bob, Role::Cube);
    stage.fire({ann});
    CHECK(stage.self(bob).body.role == Role::Sphere);
    stage.run(1s);
    CHECK(stage.self(bob).body.role == Role::Cube);
}

TEST_CASE("shots pass through team-mates, and a team shares its score") {
    Stage stage(room(30, 12), {.options = {{"win_score", 10}}, .teams = 2});
    stage.place(ann, west, 0, Role::Sphere, Team::Blue);
    stage.place(bob, west + Point{2_fx, {}}, 0, Role::Sphere, Team::Blue);
    stage.place(cat, east, 0, Role::Sphere, Team::Orange);
    stage.fire({ann});
    stage.run(1s);
    CHECK(stage.score(bob) == 0);
    CHECK(stage.scores.of(Team::Blue).score == 10);
    CHECK(stage.scores.of(Team::Orange).score == -5);
    stage.simulation.remove_player(ann);
    CHECK(stage.simulation.ended_by().has_value());
}

TEST_CASE("a shot hits a disguised Cube anywhere on its cell, and reveals it") {
    Stage stage = duel(stay_put, Role::Cube);
    CHECK_FALSE(hits_from(stage, 0.49_fx));
    stage.disguise(bob);
    CHECK(hits_from(stage, 0.49_fx));
    CHECK_FALSE(hits_from(stage, 0.51_fx));
    stage.fire({ann});
    stage.run(Tick(13));
    REQUIRE(stage.hits.size() == 1);
    CHECK(stage.self(bob).body.form == BodyForm::Plain);
    const Shot& shot = stage.world.projectiles.at(0).shot;
    CHECK(position_at(shot, *shot.struck_at).x.to_float() == Approx(8).margin(0.02));
}

TEST_CASE("a Cube is never a wall during its grace") {
    Stage stage = duel({.respawn = GENERATE(true, false)}, Role::Cube);
    stage.fire({ann});
    stage.run(Tick(14));
    stage.held[bob].ability = true;
    stage.run(tuning::grace);
    CHECK(stage.self(bob).body.form == BodyForm::Plain);
    stage.run(Tick(1));
    CHECK(stage.self(bob).body.form == BodyForm::Morphing);
}

TEST_CASE("a touch reveals a Cube, and it blocks nobody") {
    Stage stage = duel({}, Role::Cube);
    stage.disguise(bob);
    stage.self(ann).body.position.x = 8_fx - tuning::radius - Fixed{1};
    stage.run(Tick(1));
    CHECK(stage.self(bob).body.form == BodyForm::Disguised);
    SECTION("by walking") {
        stage.held[ann].forward = 3;
        stage.run(1s);
        CHECK(stage.self(ann).body.position.x > 10_fx);
    }
    SECTION("by peeking") {
        stage.held[ann] = {.peek = -1, .heading = Angle::degrees(90)};
        stage.run(Tick(1));
    }
    CHECK(stage.self(bob).body.form == BodyForm::Plain);
    CHECK(stage.hits.empty());
}

TEST_CASE("a Cube does not become a wall round someone, even another Cube") {
    Stage stage(room(30, 12));
    stage.place(ann, east, 0, Role::Cube);
    stage.place(bob, east, 0, Role::Cube);
    stage.held[ann].ability = stage.held[bob].ability = true;
    for (int tick = 0; tick < 30; ++tick) {
        stage.run(Tick(1));
        REQUIRE(sim::perceive_all(stage.world).false_walls.empty());
    }
}

TEST_CASE("a peek exposes the peeker to a shot that would have missed") {
    Stage stage = duel();
    CHECK_FALSE(hits_from(stage, 0.35_fx));
    stage.held[bob].peek = -1;
    CHECK(hits_from(stage, 0.35_fx));
}

TEST_CASE("lag compensation rewinds to what the shooter saw, up to the match's limit") {
    Stage stage(room(30, 12));
    stage.place(ann, west);
    stage.place(bob, west + Point{0.5_fx, {}}, 90);
    stage.run(1s);
    const Subtick in_line = stage.world.now;
    stage.held[bob].forward = 3;
    SECTION("with no rewind it misses one who has stepped aside") {
        stage.run(Tick(6));
        stage.fire({ann});
        CHECK(stage.hits.empty());
    }
    SECTION("rewound, it hits within the tick that learns of it") {
        stage.run(Tick(6));
        stage.fire({ann}, in_line);
        CHECK(stage.hits.size() == 1);
        CHECK(stage.world.projectiles.at(0).shot.fired_at == in_line);
    }
    SECTION("a claim from longer ago is moved up") {
        stage.world.rules.max_rewind = 200ms;
        stage.run(Tick(10));
        stage.fire({ann}, in_line);
        CHECK(stage.hits.empty());
        CHECK(stage.world.projectiles.at(0).shot.fired_at == stage.world.now - 200ms);
    }
    SECTION("at the highest limit it hits, and is still there to be told") {
        stage.world.rules.max_rewind = MatchRules::longest_rewind;
        stage.run(Tick(29));
        stage.fire({ann}, in_line);
        CHECK(stage.hits.size() == 1);
        stage.run(Tick(3));
        CHECK(stage.world.projectiles.size() == 1);
    }
    SECTION("a claim from the future is moved back") {
        stage.fire({ann}, Subtick::max());
        CHECK(stage.world.projectiles.at(0).shot.fired_at == stage.world.now);
    }
}

TEST_CASE("a rewound shot hits nobody who has been hit since, or who was not there yet") {
    Stage stage(room(30, 12), stay_put);
    stage.place(ann, east - Point{0.4_fx, {}});
    stage.place(cat, east - Point{{}, 0.4_fx}, 90);
    stage.run(1s);
    const Subtick before = stage.world.now;
    SECTION("hit since") {
        stage.place(bob, east);
        stage.run(Tick(3));
        stage.fire({cat});
        stage.fire({ann}, before);
        CHECK(stage.score(cat) == 10);
    }
    SECTION("joined since") {
        stage.run(Tick(4));
        stage.place(bob, east);
        stage.fire({ann}, before);
    }
    stage.run(1s);
    CHECK(stage.score(ann) == 0);
}

TEST_CASE("a shot that left before its shooter was hit counts, though it is reported after") {
    Stage stage = duel();
    stage.fire({ann});
    stage.run(Tick(14));
    const Subtick hit_at = stage.hits.at(0).at;
    stage.run(Tick(2));
    const Subtick seen_at = GENERATE_COPY(hit_at - Subtick(1), hit_at);
    stage.fire({bob}, seen_at);
    stage.run(1s);
    CHECK(stage.scores.of(bob).hits == (seen_at < hit_at ? 1 : 0));
}

TEST_CASE("the first to reach the winning score wins, though a shot lands on them that tick") {
    Stage stage = duel({.options = {{"win_score", 10}}});
    stage.fire({ann, bob});
    stage.run(Tick(13));
    CHECK_FALSE(stage.simulation.ended_by().has_value());
    stage.run(Tick(1));
    CHECK(stage.hits.size() == 1);
    CHECK(stage.simulation.ended_by().has_value());
}

TEST_CASE("a match ends on the tick of its time limit, or after three weeks with none") {
    Stage limited(room(5, 5), {.time_limit = 2s});
    limited.run(2s - Tick(1));
    CHECK_FALSE(limited.simulation.ended_by().has_value());
    limited.run(Tick(1));
    CHECK(limited.simulation.ended_by().has_value());
    Stage endless(room(5, 5), {.time_limit = 0s});
    endless.run(11min);
    CHECK_FALSE(endless.simulation.ended_by().has_value());
    endless.world.now = std::chrono::days(21);
    CHECK(endless.simulation.ended_by().has_value());
}

TEST_CASE("during the countdown players only turn") {
    Stage stage = duel();
    stage.world.now = -Tick(2);
    stage.held[ann] = {.forward = 3, .fire = true, .heading = Angle::degrees(10)};
    stage.run(Tick(2));
    CHECK(stage.self(ann).body == Body{.position = west, .heading = Angle::degrees(10)});
    stage.run(Tick(1));
    CHECK(stage.self(ann).body.position != west);
    CHECK(stage.scores.of(ann).shots == 1);
}

TEST_CASE("a player who leaves takes their shots along") {
    Stage stage = duel();
    stage.fire({ann});
    stage.simulation.remove_player(ann);
    stage.run(1s);
    CHECK(stage.hits.empty());
    CHECK(stage.told(bob).shots.empty());
}
