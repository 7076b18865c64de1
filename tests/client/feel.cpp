// How a match feels from a Client, against the real Server over simulated links.

#include "client/duel.hpp"
#include "mazewars/bench/net_bench.hpp"
#include "mazewars/maze/generator.hpp"

#include <glm/geometric.hpp>

using namespace mazewars;
using namespace mazewars::test;

namespace {

const net::LinkConditions slow{.delay = 50ms};

const Body& true_body(const SimulatedSession& session, const SimulatedClient& peer) {
    return sim::find_player(*session.server.world(), peer.client.me()->id)->self.body;
}

/// Walks in a circle, so that it never stops moving.
void circle(SimulatedClient& peer) {
    peer.client.steer({.forward = 3, .heading = peer.client.heading() + Angle::degrees(3)});
}

/// The server's time less the client's.
double lag_of(const SimulatedSession& session, const SimulatedClient& peer) {
    return in_seconds(session.server.world()->now - peer.client.interpolated()->now);
}

} // namespace

TEST_CASE("prediction shows a step, a turn and a shot long before the server knows") {
    Duel duel({.delay = 150ms});
    client::Client& client = duel.ada.client;
    const glm::vec2 start = client.interpolated()->eye.value().position;
    const Point true_start = true_body(duel.session, duel.ada).position;
    const Angle turned = client.heading() + Angle::degrees(1);
    client.steer({.forward = 3, .fire = true, .heading = turned});
    CHECK(client.interpolated()->eye.value().heading == turned);
    duel.session.run_for(51ms);
    CHECK(glm::distance(client.interpolated()->eye.value().position, start) > 0.04F);
    CHECK(client.interpolated()->tracers.size() == 1);
    CHECK(true_body(duel.session, duel.ada).position == true_start);
}

TEST_CASE("a shot flies at its speed on the shooter's screen and ends at the wall") {
    Duel duel(slow);
    duel.ada.client.steer({.heading = duel.ada.client.heading() + Angle::degrees(3)});
    Duel::tap_fire(duel.ada);
    duel.session.run_for(300ms);
    const client::InterpolatedView& interpolated = *duel.ada.client.interpolated();
    REQUIRE(interpolated.tracers.size() == 1);
    CHECK(interpolated.tracers[0].flown ==
          Approx(0.28 * tuning::shot_speed.to_float()).margin(0.3));
    duel.session.run_for(500ms);
    CHECK(interpolated.tracers.empty());
    REQUIRE(interpolated.impacts.size() == 1);
    CHECK(interpolated.impacts[0].on_wall);
    duel.session.run_for(1s);
    CHECK(interpolated.impacts.empty());
}

TEST_CASE("a shot that counts ends on its victim on the shooter's screen, though they vanish") {
    Duel duel({.delay = GENERATE(5ms, 50ms)});
    // Each wait has it land in another part of a frame and a tick.
    duel.session.run_for(GENERATE(0ms, 17ms));
    duel.ada.client.steer({.forward = 3, .heading = duel.ada.client.heading()});
    duel.session.run_for(GENERATE(50ms, 100ms, 150ms));
    Duel::tap_fire(duel.ada);
    duel.session.run_for(900ms);
    REQUIRE(duel.tally(duel.ada).hits == 1);
    const client::InterpolatedView& interpolated = *duel.ada.client.interpolated();
    REQUIRE(interpolated.impacts.size() == 1);
    CHECK(interpolated.impacts[0].victim == duel.bo.client.me()->id);
}

TEST_CASE("a tap of the trigger scores although the packets that first carried it were lost") {
    Duel duel(slow);
    duel.ada.up.set_conditions({.loss = 1});
    Duel::tap_fire(duel.ada);
    duel.session.run_for(100ms);
    duel.ada.up.set_conditions(slow);
    duel.session.run_for(1500ms);
    CHECK(duel.tally(duel.ada).shots == 1);
    CHECK(duel.ada.client.room().scores.of(duel.ada.client.me()->id).score == 10);
    CHECK(duel.ada.client.room().scores.of(duel.bo.client.me()->id).score == -5);
}

TEST_CASE("a shot that the victim sidesteps on their own screen misses") {
    Duel duel(slow);
    Duel::tap_fire(duel.ada);
    REQUIRE(
        duel.session.run_until([&] { return !duel.bo.client.interpolated()->tracers.empty(); }));
    duel.bo.client.steer({.strafe = 3, .heading = duel.bo.client.heading()});
    duel.session.run_for(2s);
    CHECK(duel.tally(duel.ada).shots == 1);
    CHECK(duel.tally(duel.ada).hits == 0);
}

TEST_CASE("after a respawn the player faces the way that the server chose") {
    Duel duel(slow);
    duel.bo.client.steer({.heading = Angle::degrees(45)});
    Duel::tap_fire(duel.ada);
    duel.session.run_for(1500ms);
    const Self& self = duel.bo.client.interpolated()->view.self.value();
    // The count begins at 255.
    REQUIRE(self.life == 0);
    CHECK(duel.bo.client.heading() == self.spawn_heading);
    CHECK(true_body(duel.session, duel.bo).heading == self.spawn_heading);
}

TEST_CASE("nobody moves in the countdown, on their own screen or on the server") {
    SimulatedSession session(hosted(), slow);
    SimulatedClient& peer = join(session, {.name = "Ada"});
    REQUIRE(session.server.administer(protocol::StartMatch{}).ok());
    session.run_for(500ms);
    const Point start = true_body(session, peer).position;
    session.on_frame = circle;
    session.run_for(2400ms);
    CHECK(peer.client.interpolated()->view.self.value().body.position == start);
    session.run_for(1s);
    CHECK(true_body(session, peer).position != start);
    CHECK(peer.client.health().corrections == 0);
}

TEST_CASE("another player is interpolated smoothly through jitter and loss, at any frame rate") {
    SimulatedSession session(hosted(room(9, 9)), {.delay = 50ms, .jitter = 15ms, .loss = 0.05});
    SimulatedClient& walker = join(session, {.name = "Walker"});
    SimulatedClient& watcher = join(session, {.name = "Watcher"});
    watcher.frame = GENERATE(Duration(20ms), Duration(6944us));
    start_match(session);
    std::vector<glm::vec2> path;
    session.on_frame = [&](SimulatedClient& peer) {
        if (&peer == &walker) {
            circle(peer);
        } else {
            path.push_back(client::to_vec(peer.client.interpolated()->view.avatars.at(0).position));
        }
    };
    session.run_for(5s);
    path.clear();
    session.run_for(10s);
    const double stride = tuning::walking_speed.to_float() * in_seconds(watcher.frame);
    int jerks = 0;
    for (std::size_t frame = 1; frame < path.size(); ++frame) {
        jerks += glm::distance(path[frame], path[frame - 1]) > 1.7 * stride ? 1 : 0;
    }
    CHECK(jerks < std::ssize(path) / 50);
    CHECK(walker.client.health().corrections == 0);
}

TEST_CASE(
    "the others see a player walk on through a short gap in commands, and stall in a long one") {
    SimulatedSession session(hosted(room(9, 9)), slow);
    SimulatedClient& walker = join(session, {.name = "Walker"});
    start_match(session);
    session.on_frame = circle;
    session.run_for(5s);
    int ticks_still = 0;
    session.on_tick = [&](const server::TickOutput&) {
        const sim::World& world = *session.server.world();
        const sim::PoseHistory& poses = world.players.at(0).poses;
        ticks_still += poses.at(world.now).position == poses.at(world.now - Tick(1)).position;
    };
    const std::uint64_t before = walker.client.health().stalls;
    const auto [gap, stalls] = GENERATE(std::pair(70ms, 0U), std::pair(300ms, 1U));
    walker.up.set_conditions({.loss = 1});
    session.run_for(gap);
    walker.up.set_conditions(slow);
    session.run_for(2s);
    CHECK((ticks_still > 0) == (stalls > 0));
    CHECK(walker.client.health().stalls - before == stalls);
    CHECK(walker.client.health().corrections == 0);
}

TEST_CASE("a screen that runs out of snapshots counts a stall") {
    Duel duel(slow);
    const std::uint64_t before = duel.ada.client.health().stalls;
    duel.ada.down.set_conditions({.loss = 1});
    duel.session.run_for(300ms);
    duel.ada.down.set_conditions(slow);
    duel.session.run_for(1s);
    CHECK(duel.ada.client.health().stalls - before == 1);
}

TEST_CASE("a shot is rewound by the round trip and under 80 ms more, on another continent too") {
    const Duration round_trip = GENERATE(20ms, 100ms, 300ms);
    Duel duel({.delay = round_trip / 2});
    duel.session.run_for(5s);
    Duel::tap_fire(duel.ada);
    const sim::World& world = *duel.session.server.world();
    REQUIRE(duel.session.run_until([&] { return !world.projectiles.empty(); }));
    CHECK(world.projectiles[0].rewound >= round_trip);
    CHECK(world.projectiles[0].rewound < round_trip + 80ms);
}

TEST_CASE("the interpolation delay grows with jitter and shrinks again") {
    Duel duel(slow);
    const auto delay_after = [&](const net::LinkConditions& conditions) {
        duel.ada.set_conditions(conditions);
        duel.session.run_for(7s);
        // At each tick, the screen is behind by the trip, the delay, and part of a frame.
        double lag = 0;
        duel.session.on_tick = [&](const auto&) { lag += lag_of(duel.session, duel.ada) / 30; };
        duel.session.run_for(1s);
        duel.session.on_tick = {};
        return from_seconds(lag) - conditions.delay - duel.ada.frame / 2;
    };
    CHECK(delay_after(slow) < 35ms);
    CHECK(delay_after({.delay = 50ms, .jitter = 45ms}) > 50ms);
    CHECK(delay_after(slow) < 35ms);
}

TEST_CASE("a client whose clock drifts keeps the server's time and the server's speed") {
    SimulatedSession session(hosted(), slow);
    SimulatedClient& peer = session.add({.name = "Ada"});
    peer.drift = GENERATE(-0.01, 0.01);
    settled(session, peer);
    start_match(session);
    session.run_for(2min);
    CHECK(lag_of(session, peer) == Approx(0.09).margin(0.06));

    // A shot's age when the server hears of it is the whole of the loop.
    Duel::tap_fire(peer);
    REQUIRE(session.run_until([&] { return !session.server.world()->projectiles.empty(); }));
    CHECK(session.server.world()->now - session.server.world()->projectiles[0].shot.fired_at <
          240ms);
}

TEST_CASE("play goes on after an outage, a hang, a new address or a suspended server") {
    Duel duel(slow);
    SimulatedSession& session = duel.session;
    const Tick before = session.server.world()->now;
    SECTION("an outage of nine and a half seconds") {
        duel.ada.set_conditions({.loss = 1});
        session.run_for(9500ms);
        duel.ada.set_conditions(slow);
    }
    SECTION("a window dragged for five seconds, which does not hold up the match") {
        duel.ada.frozen = true;
        session.run_for(5s);
        duel.ada.frozen = false;
        CHECK(session.server.world()->now == before + 5s);
    }
    SECTION("a new address and port") {
        duel.ada.address = net::Address::v4({203, 0, 113, 9}, 1234);
    }
    SECTION("a server suspended for five seconds") {
        session.suspended = true;
        session.run_for(5s);
        session.suspended = false;
    }
    session.run_for(4s);
    REQUIRE(duel.ada.client.stage() == client::Stage::Joined);
    CHECK(lag_of(session, duel.ada) == Approx(0.09).margin(0.06));
    Duel::tap_fire(duel.ada);
    session.run_for(300ms);
    CHECK(duel.tally(duel.ada).shots == 1);
    CHECK(duel.ada.client.health().corrections == 0);
}

TEST_CASE("a client is not told of an opponent behind walls, nor who is in a false wall") {
    SimulatedSession session(hosted(sketch({"###########", "#S........#", "#########.#",
                                            "#########.#", "#S........#", "###########"})));
    const SimulatedClient& ada = join(session, {.name = "Ada"});
    join(session, {.name = "Bo"});
    start_match(session);
    CHECK(ada.client.interpolated()->view.avatars.empty());

    Duel duel(slow);
    REQUIRE(duel.session.server.administer(protocol::EndMatch{}).ok());
    duel.bo.client.request(protocol::ChooseRole{Role::Cube});
    duel.session.run_for(500ms);
    start_match(duel.session);
    CHECK(duel.ada.client.interpolated()->view.avatars.size() == 1);
    duel.bo.client.steer({.ability = true});
    duel.session.run_for(1s);
    CHECK(duel.ada.client.interpolated()->view.avatars.empty());
    CHECK(duel.ada.client.interpolated()->view.false_walls.size() == 1);
}

TEST_CASE("a joiner on a thin, lossy link loads the largest maze in mid-match") {
    const Maze maze = generate_maze(Difficulty::Hard, MazeSize{512, 512}, 1);
    SimulatedSession session(hosted(maze));
    join_as_host(session);
    start_match(session);
    SimulatedClient& late = session.add({.name = "Late"});
    late.set_conditions({.delay = 100ms, .loss = 0.1, .bytes_per_second = 30'000});
    await_play(session);
    CHECK(late.client.stage() == client::Stage::Joined);
    CHECK(late.client.room().level.maze == maze);
}

TEST_CASE("thirty players on a bad link get the promised responsiveness and bandwidth") {
    const bench::NetFigures figures = bench::measure_netcode({.jitter = 20ms, .length = 40s});
    REQUIRE(figures.touches > 50);
    CHECK(figures.hit_agreement >= 0.97);
    CHECK(figures.corrections_per_minute <= 1);
    CHECK(figures.stalls_per_minute < 2);
    CHECK(figures.pop_ins_per_minute <= 0.1);
    CHECK(figures.down_bytes_per_s <= 2000);
}
