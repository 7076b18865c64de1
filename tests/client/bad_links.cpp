// Links that narrow, stall, shrink packets or die in one direction.

#include "mazewars/maze/generator.hpp"
#include "support/session.hpp"

using namespace mazewars;
using namespace mazewars::test;
using client::Stage;

namespace {

net::LinkConditions bloated(int kilobits_per_second) {
    return {.delay = 30ms, .bytes_per_second = kilobits_per_second * 125, .queue = 10s};
}

server::Config endless(int bots, Maze maze = room(24, 24)) {
    server::Config config = hosted(std::move(maze));
    config.settings.max_players = max_players;
    config.settings.bots = bots;
    config.settings.allow_spectators = true;
    config.settings.rules.options["win_score"] = 100'000;
    return config;
}

Duration ping_of(const SimulatedClient& peer) {
    return peer.client.health().stats.round_trip;
}

Maze large_maze(int side) {
    return generate_maze(Difficulty::Hard, MazeSize{side, side}, 1);
}

} // namespace

TEST_CASE("after a stall on a thin link with a deep queue, the ping comes down and stays down") {
    const int kilobits = GENERATE(64, 48);
    const bool by_bot = GENERATE(false, true);
    SimulatedSession session(endless(8), bloated(kilobits));
    SimulatedClient& ada = join(session, {.name = "Ada"});
    start_match(session);
    Random mouse(1);
    if (by_bot) {
        ada.bot.emplace(Skill::Normal, 1);
    } else {
        session.on_frame = [&](SimulatedClient& peer) {
            peer.client.steer(
                {.heading = peer.client.heading() + Angle::units(mouse.between(-900, 900))});
        };
    }
    CAPTURE(kilobits, by_bot);
    session.run_for(5s);
    const Instant stall_end = session.now() + 2s;
    ada.up.stall_until(stall_end);
    ada.down.stall_until(stall_end);
    Instant last_high = stall_end;
    session.on_tick = [&](server::TickOutput&) {
        last_high = ping_of(ada) >= 300ms ? session.now() : last_high;
    };
    session.run_for(20s);
    const std::uint64_t snapshots = ada.client.health().snapshots;
    const std::int64_t applied = ada.client.snapshot()->applied;
    session.run_for(10s);
    CHECK(in_seconds(last_high - stall_end) < 10);
    CHECK(ada.client.health().snapshots - snapshots > 295);
    CHECK(ada.client.snapshot()->applied - applied > 590);
}

TEST_CASE("snapshots that a link cannot carry come less often, and not later") {
    net::LinkConditions link = bloated(48);
    link.queue = GENERATE(Duration(10s), Duration(300ms));
    SimulatedSession session(endless(40), link);
    const SimulatedClient& watcher = join(session, {.name = "Ada", .spectate = true});
    start_match(session);
    session.run_for(10s);
    const std::uint64_t snapshots = watcher.client.health().snapshots;
    Duration worst{};
    Duration sum{};
    session.on_tick = [&](server::TickOutput&) {
        worst = std::max(worst, ping_of(watcher));
        sum += ping_of(watcher);
    };
    session.run_for(20s);
    CHECK(in_seconds(sum / Tick(20s).count()) < 0.3);
    CHECK(in_seconds(worst) < 0.5);
    CHECK(watcher.client.health().snapshots - snapshots > 100);
    CHECK(watcher.client.health().stats.loss < 0.05);
}

TEST_CASE("a path that drops large datagrams carries a maze and a match") {
    const net::LinkConditions link{.delay = 30ms, .largest_datagram = GENERATE(1000U, 576U, 548U)};
    const Maze maze = large_maze(128);
    SimulatedSession session(endless(4, maze), link);
    const Instant start = session.now();
    const SimulatedClient& ada = join(session, {.name = "Ada"});
    CHECK(in_seconds(session.now() - start) < 2);
    CHECK(ada.client.room().level.maze == maze);
    start_match(session);
}

TEST_CASE("an empty room of the largest size loads within 3 s at 64 kbit/s") {
    SimulatedSession session(hosted(room(510, 510)), bloated(64));
    const Instant start = session.now();
    const SimulatedClient& ada = join(session, {.name = "Ada"});
    CHECK(in_seconds(session.now() - start) < 3);
    CHECK(ada.client.health().stats.bytes_received < 4000);
}

TEST_CASE("a joiner sees the maze come, and is in the match only once it has") {
    const Maze maze = large_maze(256);
    SimulatedSession session(endless(1, maze), bloated(48));
    join(session, {.name = "Bob"});
    start_match(session);
    const SimulatedClient& ada = session.add({.name = "Ada"});
    std::vector<float> shares;
    session.on_tick = [&](server::TickOutput&) {
        shares.push_back(ada.client.loaded());
        REQUIRE((session.server.room().player_count() == 2 || ada.client.loaded() == 1));
        REQUIRE(session.server.room().phase != protocol::Phase::Lobby);
    };
    REQUIRE(session.run_until([&] { return ada.client.stage() == Stage::Joined; }));
    CHECK(ada.client.room().level.maze == maze);
    CHECK(std::ranges::is_sorted(shares));
    CHECK(std::ranges::count_if(shares, [](float share) { return share > 0.3 && share < 0.7; }) >
          0);
}

TEST_CASE("a joiner whose maze is replaced on the way is given the new one") {
    SimulatedSession session(hosted(large_maze(256)), bloated(48));
    SimulatedClient& ada = session.add({.name = "Ada"});
    REQUIRE(session.run_until([&] { return ada.client.loaded() > 0; }));
    REQUIRE(session.server.administer(protocol::ChooseLevel{Level{room(9, 9)}}).ok());
    CHECK(settled(session, ada).client.room().level.maze == room(9, 9));
}

TEST_CASE("loading that gets nowhere, or takes too long, ends with the cause") {
    const auto [link, words] = GENERATE(table<net::LinkConditions, std::string>(
        {{{.largest_datagram = 300}, "dropping packets"},
         {{.bytes_per_second = 600, .queue = 1s}, "too slow"}}));
    SimulatedSession session(hosted(large_maze(512)), link);
    const SimulatedClient& ada = session.add({.name = "Ada"});
    session.on_tick = [&](server::TickOutput&) { REQUIRE(session.server.room().members.empty()); };
    REQUIRE(session.run_until([&] { return ada.client.stage() == Stage::Ended; }, 70s));
    CHECK(ada.client.ending()->reason == protocol::DisconnectReason::LoadingTooSlow);
    CHECK_THAT(ada.client.ending()->text, mentions(words));
}

TEST_CASE("a member whose maze is not there when the countdown ends joins once it is") {
    SimulatedSession session(endless(1), bloated(48));
    session.reconnecting = true;
    const SimulatedClient& ada = join(session, {.name = "Ada"});
    const Maze maze = large_maze(512);
    REQUIRE(session.server.administer(protocol::ChooseLevel{Level{maze}}).ok());
    REQUIRE(session.server.administer(protocol::StartMatch{}).ok());
    session.on_tick = [&](server::TickOutput&) {
        if (session.server.world()->now >= Tick(0) && session.server.room().player_count() > 1) {
            REQUIRE(ada.client.room().level.maze.width() == maze.width());
        }
    };
    REQUIRE(session.run_until([&] { return ada.client.interruption().has_value(); }));
    CHECK(ada.client.interruption()->reason == protocol::DisconnectReason::MazeLate);
    CHECK(session.run_until([&] { return ada.client.interpolated() != nullptr; }));
}
