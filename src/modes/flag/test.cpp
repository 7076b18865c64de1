#include "flag.hpp"
#include "mazewars/bench/bot_match.hpp"
#include "mazewars/bots/strategy.hpp"
#include "mazewars/maze/generator.hpp"
#include "support/hud_stage.hpp"
#include "support/modes.hpp"
#include "support/stage.hpp"

namespace mazewars::modes::flag {
namespace {

using test::ann;
using test::bob;
using test::cat;
using test::horseshoe;
using test::rules_of;
using State = FlagReport::State;

constexpr Point blue_base = centre_of({1, 1});
constexpr Point orange_base = centre_of({1, 5});
constexpr Point top_corridor = centre_of({12, 1});
constexpr Point bottom_corridor = centre_of({4, 5});

/// Ann and Cat are Blue, and Bob is Orange. All start well away from the flags.
struct FlagStage : test::Stage {
    explicit FlagStage(const MatchRules& rules = {}, Role anns_role = Role::Sphere)
        : Stage(horseshoe(), rules_of("flag", rules)) {
        place(ann, centre_of({18, 2}), 0, anns_role, Team::Blue);
        place(bob, centre_of({18, 3}), 0, Role::Sphere, Team::Orange);
        place(cat, centre_of({18, 4}), 0, Role::Sphere, Team::Blue);
        run(Tick(1));
    }

    void go(PlayerId id, Point position) {
        self(id).body.position = position;
        run(Tick(1));
    }

    /// Bob hits whoever stands in the bottom corridor.
    void bob_shoots() {
        go(bob, bottom_corridor + Point{2_fx, {}});
        held[bob].heading = Angle::degrees(180);
        fire({bob});
        run(Tick(10));
    }

    FlagReport flag(Team team) const {
        return flags_in(sim::perceive_all(world)).at(index_of(team) - 1);
    }

    std::optional<bots::Objective> plan_of(PlayerId id, const std::vector<PlayerId>& allies) {
        const Team team = find_player(world, id)->team;
        return make_strategy({world.maze, world.rules, id, team})->choose(shown(id), allies);
    }
};

TEST_CASE_METHOD(FlagStage, "an enemy flag is carried from a touch, and captured at home") {
    go(ann, blue_base);
    CHECK(flag(Team::Blue).state == State::Home);
    go(ann, orange_base + Point{0.51_fx, {}});
    CHECK(flag(Team::Orange).state == State::Home);
    go(ann, orange_base);
    CHECK(flag(Team::Orange).carrier == ann);
    go(ann, blue_base);
    CHECK(flag(Team::Orange).state == State::Home);
    CHECK(scores.of(Team::Blue).score == 1);
    CHECK(scores.of(ann).awards[Captured] == 1);
}

TEST_CASE_METHOD(FlagStage, "the first team to three captures wins") {
    for (int capture = 0; capture < 3; ++capture) {
        REQUIRE_FALSE(simulation.ended_by());
        go(ann, orange_base);
        go(ann, blue_base);
    }
    CHECK(simulation.ended_by() == EndedBy::Goal);
    CHECK(simulation.winners() == Winners{side_of(Team::Blue)});
}

TEST_CASE_METHOD(FlagStage, "nobody captures while their own flag is away") {
    go(ann, orange_base);
    go(bob, blue_base);
    go(bob, top_corridor);
    go(ann, blue_base);
    CHECK(scores.of(Team::Blue).score == 0);
    REQUIRE(simulation.give_order(bob, {.verb = Drop}).ok());
    go(ann, top_corridor);
    CHECK(flag(Team::Blue).state == State::Home);
    CHECK(scores.of(Team::Blue).score == 0);
    go(ann, blue_base);
    CHECK(scores.of(Team::Blue).score == 1);
}

TEST_CASE("a hit drops the flag, and a team-mate's touch or 20 seconds returns it") {
    FlagStage field({.respawn = GENERATE(true, false)});
    field.go(ann, orange_base);
    field.go(ann, bottom_corridor);
    field.bob_shoots();
    REQUIRE(field.flag(Team::Orange).state == State::Dropped);
    CHECK(field.flag(Team::Orange).position == bottom_corridor);
    CHECK(field.score(bob) == for_hitting_carrier.player);
    CHECK_FALSE(field.self(ann).body.ability_locked);
    field.go(ann, top_corridor);
    SECTION("by a touch") {
        field.go(bob, bottom_corridor);
        CHECK(field.scores.of(bob).awards[Returned] == 1);
    }
    SECTION("by itself") {
        field.run(field.hits.at(0).at + 20s - field.world.now - Tick(1));
        CHECK(field.flag(Team::Orange).seconds_left == 1);
        field.run(Tick(1));
    }
    CHECK(field.flag(Team::Orange).state == State::Home);
    CHECK(field.scores.of(Team::Orange).score == 0);
}

TEST_CASE("a carrier can neither shrink nor hide, until the flag is gone") {
    FlagStage field({}, GENERATE(Role::Sphere, Role::Cube));
    field.go(ann, orange_base);
    field.go(ann, bottom_corridor);
    field.held[ann].ability = true;
    field.run(1s);
    CHECK(field.self(ann).body.form == BodyForm::Plain);
    REQUIRE(field.simulation.give_order(ann, {.verb = Drop}).ok());
    field.run(Tick(2));
    CHECK(field.self(ann).body.form != BodyForm::Plain);
}

TEST_CASE_METHOD(FlagStage,
                 "opponents out of sight know a carrier only by a blip every 3 seconds") {
    go(bob, top_corridor);
    go(ann, orange_base);
    go(ann, bottom_corridor);
    run(3s - Tick(2));
    CHECK_FALSE(flags_in(told(bob))[1].in_sight);
    CHECK(flags_in(told(bob))[1].position == orange_base);
    CHECK(flags_in(told(cat))[1].position == bottom_corridor);
    run(Tick(1));
    CHECK(flags_in(told(bob))[1].position == bottom_corridor);
    go(bob, centre_of({9, 5}));
    CHECK(flags_in(told(bob))[1].in_sight);
}

TEST_CASE_METHOD(FlagStage, "a flag can be handed on, and stays behind when its carrier leaves") {
    CHECK_THAT(simulation.give_order(ann, {.verb = Drop}).error().message, mentions("no flag"));
    go(ann, orange_base);
    go(ann, bottom_corridor);
    CHECK_FALSE(simulation.give_order(ann, {.verb = 9}).ok());
    REQUIRE(simulation.give_order(ann, {.verb = Drop}).ok());
    run(1s);
    CHECK(flag(Team::Orange).state == State::Dropped);
    go(cat, bottom_corridor);
    CHECK(flag(Team::Orange).carrier == cat);
    CHECK(score(cat) == 0);
    simulation.remove_player(cat);
    CHECK(flag(Team::Orange).state == State::Dropped);
}

TEST_CASE("teams that are level on captures draw, whoever was hit more") {
    FlagStage field({.time_limit = 2s});
    field.go(ann, bottom_corridor);
    field.bob_shoots();
    field.run(2s);
    REQUIRE(field.hits.size() == 1);
    CHECK(field.simulation.ended_by() == EndedBy::Time);
    CHECK(field.simulation.winners().empty());
}

TEST_CASE("players appear on their own side of the maze, but not beside their flag") {
    test::Stage stage(horseshoe(), rules_of("flag"), GENERATE(1, 2, 3));
    for (std::uint8_t number = 0; number < 8; ++number) {
        const bool blue = number % 2 == 0;
        stage.simulation.add_player(
            {PlayerId{number}, Role::Cube, blue ? Team::Blue : Team::Orange});
        const Cell cell = cell_at(stage.self(PlayerId{number}).body.position);
        CHECK(((blue ? cell.y < 3 : cell.y > 3) && cell.x >= 6));
    }
}

TEST_CASE_METHOD(FlagStage, "bots attack, defend, escort and recover") {
    constexpr PlayerId fourth{9};
    place(fourth, top_corridor, 0, Role::Cube, Team::Blue);
    const std::vector blue{ann, cat, PlayerId{3}, fourth};
    run(Tick(1));
    go(ann, bottom_corridor);
    CHECK(plan_of(ann, blue) == bots::Objective{cell_at(orange_base), true});
    CHECK(plan_of(fourth, blue)->cell.x <= 4);
    CHECK(plan_of(fourth, blue)->cell.y == 1);

    go(ann, orange_base);
    go(ann, bottom_corridor);
    CHECK(plan_of(ann, blue) == bots::Objective{cell_at(blue_base), true});
    CHECK(plan_of(cat, blue)->cell == cell_at(bottom_corridor));

    go(bob, blue_base);
    go(bob, centre_of({7, 1}));
    REQUIRE(simulation.give_order(bob, {.verb = Drop}).ok());
    run(Tick(1));
    CHECK(plan_of(cat, blue)->cell == Cell{7, 1});
    CHECK(plan_of(fourth, blue)->cell == Cell{7, 1});
}

TEST_CASE("bots in two, three or four teams play until one has its captures") {
    const int teams = GENERATE(2, 3, 4);
    std::vector<bench::BotSetup> entrants(2 * teams);
    for (int place = 0; place < 2 * teams; ++place) {
        entrants[place] = {.role = role_in_turn(place / teams),
                           .character = place,
                           .team = static_cast<Team>(1 + place % teams)};
    }
    bench::BotMatch match(generate_maze(Difficulty::Normal, 2 * teams, 1), entrants,
                          rules_of("flag", {.time_limit = 20min, .teams = teams}), 1);
    CHECK(match.play_to_the_end() == EndedBy::Goal);
    CHECK(match.stuck_for() == 0s);
}

TEST_CASE("two Cubes who hold each other's flag do not wait for ever to hide") {
    const int seed = GENERATE(1, 7);
    const std::array<bench::BotSetup, 2> cubes{
        {{.role = Role::Cube, .character = seed, .team = Team::Blue},
         {.role = Role::Cube, .character = seed, .team = Team::Orange}}};
    bench::BotMatch match(generate_maze(Difficulty::Normal, 2, seed), cubes, rules_of("flag"),
                          seed);
    CHECK(match.play_to_the_end() == EndedBy::Goal);
}

TEST_CASE("a carrier is predicted with no correction, and the match replays with its flags") {
    server::Config config = test::hosted(horseshoe());
    config.settings = {.rules = rules_of("flag", {.options = {{"captures", 1}}}), .record = true};
    test::SimulatedSession session(config, {.delay = 30ms});
    Bytes recording;
    test::record(session, recording);
    test::SimulatedClient& host = test::join_as_host(session);
    host.bot.emplace(Skill::Hard, 1);
    test::start_match(session);
    REQUIRE(
        session.run_until([&] { return host.client.snapshot()->view.self->body.ability_locked; }));
    const Tick carrying_at = host.client.snapshot()->view.now;
    session.run_for(500ms);
    const std::uint64_t corrections = host.client.health().corrections;
    REQUIRE(session.run_until([&] { return host.client.room().outcome.has_value(); }));
    CHECK(host.client.health().corrections == corrections);

    replay::Playback playback = *replay::Playback::open(recording);
    CHECK((playback.summary().outcome == host.client.room().outcome));
    CHECK(winner_of(playback.summary().outcome) == "Blue team");
    playback.go_to(carrying_at);
    CHECK(flags_in(playback.view()).at(1).carrier == host.client.me()->id);
}

TEST_CASE_METHOD(FlagStage,
                 "the HUD tells each side what became of a flag, in words and in sound") {
    go(ann, orange_base);
    const bool carrier = GENERATE(true, false);
    const PlayerId me = carrier ? ann : bob;
    test::HudStage screen(world.maze, {"Ann", "Bob"}, world.rules);
    screen.room.members[0].team = Team::Blue;
    screen.room.members[1].team = Team::Orange;
    screen.subject = me;
    screen.shown = {.now = world.now,
                    .view = told(me),
                    .eye = client::Eye{client::to_vec(self(me).body.position)}};
    screen.events = {awards.back()};

    screen.show();
    CHECK(screen.times_heard(carrier ? audio::Sound::FlagTaken : audio::Sound::FlagStolen) == 1);
    screen.show(300ms);
    const hud::HudFrame& frame = screen.display.frame();
    CHECK(frame.mode->use(frame).has_value() == carrier);
    CHECK_THAT(screen.text(),
               mentions(carrier ? "You took the Orange flag" : "Ann took your flag"));
    CHECK_THAT(screen.text(), mentions(carrier ? "F drops it" : "Hit whoever has your flag"));
    CHECK_THAT(screen.text(), mentions("Home Taken"));
}

TEST_CASE("entities that make no sense are no flags") {
    const View view{.entities = {{.kind = BasePad, .state = 0},
                                 {.kind = BasePad, .state = 200},
                                 {.kind = FlagCarried, .state = 1},
                                 {.kind = BasePad, .state = 2},
                                 {.kind = 77, .state = 2}}};
    REQUIRE(flags_in(view).size() == 1);
    CHECK(flags_in(view)[0].state == State::Home);
}

} // namespace
} // namespace mazewars::modes::flag
