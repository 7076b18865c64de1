#include "hunt.hpp"
#include "mazewars/maze/generator.hpp"
#include "support/catch.hpp"
#include "support/stage.hpp"

#include <set>

namespace mazewars::modes::hunt {
namespace {

/// A hunt in its first tick, with 5 s to hide and 40 to seek.
class HuntStage : public test::Stage {
public:
    explicit HuntStage(int players, Maze maze = open_room({30, 9}), int round_count = 0)
        : Stage(std::move(maze),
                {.mode = *mode_named("hunt"),
                 .options = {{"hide_seconds", 5}, {"seek_seconds", 40}, {"rounds", round_count}},
                 .teams = 2}) {
        for (int place = 0; place < players; ++place) {
            simulation.add_player({static_cast<PlayerId>(place)});
        }
        run(Tick(1));
    }

    [[nodiscard]] Report report(std::optional<PlayerId> id = {}) {
        return report_of(id ? told(*id) : sim::perceive_all(world), id);
    }
    [[nodiscard]] std::vector<PlayerId> those(Role role) const {
        std::vector<PlayerId> ids;
        for (const sim::Player& player : world.players) {
            if (player.self.body.role == role) {
                ids.push_back(player.id);
            }
        }
        return ids;
    }
    void run_to(RoundPhase phase) {
        while (report().phase != phase) {
            run(Tick(1));
        }
    }
    void put(PlayerId id, Cell cell, int degrees = 0) {
        self(id).body.position = centre_of(cell);
        held[id] = {.heading = Angle::degrees(degrees)};
    }
    /// Lets the seekers go. They face west from (3, 1), (3, 3) and so on, and the hiders are walls
    /// at (7, 1), (7, 3) and so on.
    void line_up() {
        run_to(RoundPhase::Seeking);
        for (const Role role : roles) {
            int row = 1;
            for (const PlayerId id : those(role)) {
                put(id, {role == seeker ? 3 : 7, std::exchange(row, row + 2)}, 180);
                held[id].ability = role == hider;
            }
        }
        run(1s);
    }
    /// Lays the only pickup at their feet, and says whether they took it.
    bool takes(PlayerId id, Power power) {
        world.pads = {{cell_at(self(id).body.position), power, {}}};
        run(Tick(1));
        return pickups::held_at(told(id), id, power, world.now);
    }
    /// After `line_up`, a hider steps out of their disguise.
    void stand(PlayerId id) {
        held[id].ability = false;
        self(id).body = revealed(self(id).body);
    }
    void shoot(PlayerId id, int degrees) {
        held[id].heading = Angle::degrees(degrees);
        fire({id});
        run(Tick(15));
    }
};

TEST_CASE("in a hunt about a quarter seek first, and everyone does so exactly once") {
    const int players = GENERATE(2, 3, 4, 5, 7, 30, 41);
    HuntStage stage(players, generate_maze(Difficulty::Normal, players, 1));
    std::multiset<PlayerId> sought;
    for (int round = 1; round <= std::min(players, 4); ++round) {
        REQUIRE_FALSE(stage.simulation.ended_by());
        stage.run_to(RoundPhase::Hiding);
        const std::vector<PlayerId> seekers = stage.those(seeker);
        CHECK(std::abs(4 * std::ssize(seekers) - players) < 4);
        sought.insert(seekers.begin(), seekers.end());
        stage.run_to(RoundPhase::Seeking);
        stage.world.now += 39s;
        stage.run_to(RoundPhase::Interval);
    }
    CHECK(stage.simulation.ended_by() == EndedBy::Goal);
    CHECK(std::ssize(sought) == players);
    CHECK(std::ssize(std::set(sought.begin(), sought.end())) == players);
}

TEST_CASE("a seeker who is held back can neither move, see nor hear") {
    HuntStage stage(3);
    const PlayerId first = stage.those(seeker).front();
    const Point start = stage.self(first).body.position;
    stage.held[first] = {.forward = Command::full, .fire = true};
    stage.put(stage.those(hider)[0], cell_at(start));
    stage.held[stage.those(hider)[0]].forward = 1;
    stage.held[stage.those(hider)[1]].ability = true;
    stage.run(1s);
    const View view = stage.told(first);
    CHECK(view.self->body.position == start);
    CHECK((view.avatars.empty() && view.false_walls.empty() && view.footsteps.empty()));
    CHECK(stage.world.projectiles.empty());
    stage.run(4s);
    CHECK_FALSE(stage.self(first).body.down);
}

TEST_CASE("a hider cannot fire or choose a role, and the disguise does not wear off") {
    HuntStage stage(2);
    stage.line_up();
    const PlayerId id = stage.those(hider).front();
    stage.held[id].fire = true;
    stage.run(30s);
    CHECK(stage.scores.of(id).shots == 0);
    CHECK(stage.self(id).body.form == BodyForm::Disguised);
    CHECK_FALSE(shimmering(stage.self(id).body));
    stage.simulation.choose_role(id, seeker);
    CHECK(sim::find_player(stage.world, id)->next_role == hider);
}

TEST_CASE("a shot at a real wall locks the gun for 3 s") {
    HuntStage stage(2);
    stage.line_up();
    const PlayerId id = stage.those(seeker).front();
    stage.held[id] = {.fire = true, .heading = Angle::degrees(270)};
    stage.run(3s);
    CHECK(stage.scores.of(id).shots == 1);
    CHECK(stage.report(id).locked_for > 0s);
    stage.run(Tick(4));
    CHECK(stage.scores.of(id).shots == 2);
}

TEST_CASE(
    "a hider who is hit becomes a seeker, whom shots pass through, and the last ends the round") {
    HuntStage stage(3);
    stage.line_up();
    const PlayerId first = stage.those(seeker).front();
    const std::vector<PlayerId> hiders = stage.those(hider);
    stage.shoot(first, 0);
    CHECK(stage.score(first) == for_a_find);
    CHECK(stage.report(first).locked_for == 0s);
    CHECK(stage.those(hider) == std::vector{hiders[1]});

    stage.run(tuning::grace);
    stage.put(first, {3, 3});
    stage.put(hiders[0], {5, 3});
    stage.shoot(first, 0);
    CHECK(stage.hits.back().victim == hiders[1]);
    CHECK(stage.report().phase == RoundPhase::Interval);
    CHECK(stage.awards.back().cause == SeekersWon);
}

TEST_CASE("a hider scores by the second, and is paid for time in sight only at the end") {
    HuntStage stage(2);
    stage.line_up();
    const PlayerId id = stage.those(hider).front();
    const int before = stage.report(id).unpaid;
    stage.held[stage.those(seeker).front()].heading = {};
    stage.run(4s);
    CHECK(stage.score(id) == 5);
    CHECK(stage.report(id).unpaid == before + 4 * for_a_second_in_sight);
    stage.held[stage.those(seeker).front()].heading = Angle::degrees(180);
    stage.run_to(RoundPhase::Interval);
    CHECK(stage.score(id) == 40 + before + 4 * for_a_second_in_sight + for_surviving);
    CHECK(stage.awards.back().cause == HidersWon);
}

TEST_CASE("but for the wall itself, a seeker's View is the same wherever in a wedge the hider is") {
    const auto view_with_hider_at = [](Cell cell) {
        HuntStage stage(2);
        stage.line_up();
        stage.put(stage.those(hider).front(), cell);
        stage.run(first_call_after);
        View view = stage.told(stage.those(seeker).front());
        CHECK(std::exchange(view.false_walls, {}).size() == 1);
        CHECK(stage.report(stage.those(seeker).front()).calls.at(0).call.covers(cell));
        return view;
    };
    CHECK((view_with_hider_at({10, 1}) == view_with_hider_at({12, 3})));
}

TEST_CASE("a hider is not told where the others hide, since they may be seeking next") {
    HuntStage stage(3);
    stage.line_up();
    const View view = stage.told(stage.those(hider).front());
    CHECK(std::ranges::count(view.avatars, hider, &Avatar::role) == 0);
}

TEST_CASE("a taunt pays if a seeker hears it, and cannot be repeated at once") {
    HuntStage stage(2);
    const PlayerId id = stage.those(hider).front();
    const PlayerId first = stage.those(seeker).front();
    CHECK_FALSE(stage.simulation.give_order(id, {.verb = Taunt}).ok());
    stage.line_up();
    const bool near = GENERATE(true, false);
    stage.put(id, {near ? 7 : 25, 1});
    const int before = stage.report(id).unpaid;
    CHECK(stage.simulation.give_order(id, {.verb = Taunt}).ok());
    CHECK(stage.simulation.give_order(id, {.verb = Taunt}).ok());
    CHECK_FALSE(stage.simulation.give_order(first, {.verb = Taunt}).ok());
    stage.run(Tick(1));
    CHECK(stage.report(id).unpaid == before + (near ? for_a_taunt : 0));
    CHECK(stage.report(first).calls.size() == (near ? 1 : 0));
}

TEST_CASE("a find is worth less to one who was found, so that being found does not pay") {
    HuntStage stage(3);
    stage.line_up();
    const std::vector<PlayerId> hiders = stage.those(hider);
    stage.shoot(stage.those(seeker).front(), 0);
    stage.run(tuning::grace);
    const int before = stage.score(hiders[0]);
    stage.put(hiders[0], {5, 3});
    stage.shoot(hiders[0], 0);
    CHECK(stage.score(hiders[0]) == before + for_a_recruits_find);
}

TEST_CASE("a hider hears where the seekers near them are, but only as a wall") {
    HuntStage stage(2);
    stage.line_up();
    const PlayerId id = stage.those(hider).front();
    const PlayerId first = stage.those(seeker).front();
    CHECK(stage.report(id).seekers == std::vector<Cell>{{3, 1}});
    CHECK(std::ranges::count(stage.told(first).entities, SeekerHeard, &Entity::kind) == 0);
    SECTION("out of earshot") {
        stage.put(first, {18, 1});
    }
    SECTION("on their feet") {
        stage.stand(id);
    }
    stage.run(Tick(1));
    CHECK(stage.report(id).seekers.empty());
}

TEST_CASE("in a hunt a pickup is taken only during the seeking, and by a role that can use it") {
    HuntStage stage(2);
    const PlayerId id = stage.those(hider).front();
    const PlayerId first = stage.those(seeker).front();
    stage.run(1s);
    CHECK_FALSE(stage.takes(id, Power::Shield));
    stage.world.pads.clear();
    stage.line_up();
    stage.stand(id);
    CHECK_FALSE(stage.takes(id, Power::Bounce));
    CHECK_FALSE(stage.takes(first, Power::Shield));
    stage.run(30s);
    CHECK(stage.takes(first, Power::Bounce));
    CHECK(stage.takes(id, Power::Shield));

    stage.run_to(RoundPhase::Hiding);
    CHECK(pickups::holds_in(sim::perceive_all(stage.world)).empty());
    CHECK(pickups::pads_in(stage.told(id)).at(0).stocked());
}

TEST_CASE("a bouncing shot finds a hider off a wall, and never locks the gun") {
    HuntStage stage(3);
    stage.line_up();
    const PlayerId first = stage.those(seeker).front();
    REQUIRE(stage.takes(first, Power::Bounce));
    stage.held[first] = {.fire = true, .heading = Angle::degrees(270)};
    stage.run(5s);
    CHECK(stage.scores.of(first).shots == 10);
    stage.held[first].fire = false;
    stage.run(1s);
    stage.shoot(first, 180);
    stage.run(1s);
    CHECK(stage.score(first) == for_a_find);
}

TEST_CASE("a shield costs a hider their disguise and no more, and locks no gun") {
    HuntStage stage(2);
    stage.line_up();
    const PlayerId id = stage.those(hider).front();
    const PlayerId first = stage.those(seeker).front();
    stage.stand(id);
    REQUIRE(stage.takes(id, Power::Shield));
    stage.run(1s);
    stage.held[id].ability = true;
    stage.run(2s);
    REQUIRE(stage.self(id).body.form == BodyForm::Disguised);
    stage.shoot(first, 0);
    CHECK((stage.self(id).body.role == hider && stage.self(id).body.form == BodyForm::Plain));
    CHECK(stage.report(first).locked_for == 0s);
}

TEST_CASE("a radar shows only the other role on its feet, and a seeker's makes one hider call") {
    HuntStage stage(3);
    stage.line_up();
    const PlayerId first = stage.those(seeker).front();
    const std::vector<PlayerId> hiders = stage.those(hider);
    REQUIRE(stage.takes(first, Power::Radar));
    CHECK(pickups::echoes_in(stage.told(first)).empty());
    REQUIRE(stage.report(first).calls.size() == 1);
    CHECK(stage.report(first).calls[0].call.covers({7, 1}));
    CHECK(stage.report(hiders[0]).has(CallParity));
    CHECK_FALSE(stage.report(hiders[1]).has(CallParity));

    stage.stand(hiders[0]);
    stage.stand(hiders[1]);
    REQUIRE(stage.takes(hiders[0], Power::Radar));
    CHECK(pickups::echoes_in(stage.told(first)).size() == 2);
    const std::vector<pickups::Echo> echoes = pickups::echoes_in(stage.told(hiders[0]));
    CHECK((echoes.size() == 1 && echoes[0].player == first));
}

TEST_CASE("a late joiner hides while there is time, and afterwards seeks") {
    HuntStage stage(2);
    stage.simulation.add_player({PlayerId{2}});
    CHECK(stage.self(PlayerId{2}).body.role == hider);
    stage.run_to(RoundPhase::Seeking);
    stage.simulation.add_player({PlayerId{3}, hider});
    CHECK(stage.self(PlayerId{3}).body.role == seeker);
}

TEST_CASE("leaving a hunt gains nothing") {
    HuntStage stage(3);
    const PlayerId first = stage.those(seeker).front();
    const PlayerId other = stage.those(hider).front();
    SECTION("a first seeker comes back as one") {
        stage.simulation.remove_player(first);
        stage.run(1s);
        CHECK(stage.those(seeker).size() == 1);
        stage.simulation.add_player({first});
        CHECK(stage.self(first).body.down);
    }
    SECTION("one who is away for the draft still has their turn") {
        stage.run_to(RoundPhase::Interval);
        stage.simulation.remove_player(other);
        stage.run_to(RoundPhase::Hiding);
        stage.simulation.add_player({other});
        CHECK(stage.self(other).body.down);
    }
    SECTION("a hider who leaves under a seeker's eyes is their find") {
        stage.line_up();
        stage.held[first].heading = {};
        stage.run(Tick(1));
        stage.simulation.remove_player(other);
        CHECK(stage.score(first) == for_a_find);
    }
    SECTION("the hiders are paid in full if the seekers leave") {
        stage.line_up();
        stage.simulation.remove_player(first);
        stage.run(Tick(1));
        CHECK(stage.report().phase == RoundPhase::Interval);
        CHECK(stage.score(other) >= 40 + for_surviving);
    }
    SECTION("a gun is locked on coming back") {
        stage.line_up();
        stage.simulation.add_player({first});
        CHECK(Step(stage.self(first).body.reload) == lock_lasts);
    }
}

TEST_CASE("one player alone waits, and the round begins when another comes") {
    HuntStage stage(GENERATE(1, 2));
    stage.simulation.remove_player(PlayerId{1});
    stage.run(10s);
    CHECK(stage.report().phase == RoundPhase::Waiting);
    CHECK_FALSE(stage.self(PlayerId{0}).body.down);
    stage.simulation.add_player({PlayerId{1}});
    stage.run(Tick(1));
    CHECK((stage.report().phase == RoundPhase::Hiding && stage.report().round == 1));
}

TEST_CASE("on a vast maze a round begins on one patch of it") {
    HuntStage stage(4, open_room({300, 300}));
    stage.run_to(RoundPhase::Seeking);
    for (const sim::Player& player : stage.world.players) {
        CHECK(within(player.self.body.position, stage.self(test::ann).body.position, 40_fx));
    }
}

} // namespace
} // namespace mazewars::modes::hunt
