// A main thread that stops, as it does on Windows while the window is dragged.

#include "support/loopback.hpp"
#include "support/session.hpp"

using namespace mazewars;

TEST_CASE("a client that stalls for minutes keeps its place, and then hears all that it missed") {
    server::Config config = test::hosted();
    config.settings.bots = 5;
    config.settings.rules.options["win_score"] = 100'000;
    test::SimulatedSession session(config, {.delay = 40ms, .loss = 0.05});
    test::SimulatedClient& host = test::join_as_host(session);
    test::start_match(session);

    const auto hits_on_host = [&](const protocol::Room& room) {
        return room.scores.of(host.client.me()->id).times_hit;
    };
    host.stalled = true;
    session.run_for(3min);
    REQUIRE(hits_on_host(host.client.room()) < hits_on_host(session.server.room()));
    host.stalled = false;
    CHECK(session.run_until(
        [&] { return hits_on_host(host.client.room()) == hits_on_host(session.server.room()); }));
    CHECK(host.client.stage() == client::Stage::Joined);

    const std::uint64_t shots = host.client.health().shots_fired;
    host.client.steer({.fire = true});
    session.run_for(5s);
    CHECK(host.client.health().shots_fired > shots);
    CHECK(host.client.snapshot()->view.now > 3min);
}

TEST_CASE("an ack from before a stall is not taken for the tick that has the same low bits") {
    test::SimulatedSession session(test::hosted());
    test::SimulatedClient& host = test::join_as_host(session);
    test::start_match(session);
    // In turn, so that the first frame after the stall comes both with a snapshot and without.
    for (const Duration extra : {200ms, 217ms, 230ms, 245ms}) {
        host.stalled = true;
        session.run_for(std::chrono::ceil<Duration>(Tick(1 << protocol::SnapshotReader::ack_bits)) +
                        extra);
        host.stalled = false;
        session.run_for(3s);
        REQUIRE(session.server.world()->now.count() - host.client.snapshot()->view.now.count() < 3);
    }
    CHECK(host.client.health().malformed == 0);
}

TEST_CASE("a link that is not pumped goes on with its handshake", "[threads]") {
    log::set_level(log::Severity::Off);
    server::Hosting hosting = test::host(test::on_loopback());
    client::Link link(net::Identity({1}), net::HostPort{"127.0.0.1", hosting.listen_address().port},
                      {.name = "Ada"});
    REQUIRE(test::eventually([&] {
        link.pump();
        return link.client() != nullptr;
    }));
    // Its Hello leaves with the first pump, and waits for the handshake.
    CHECK(test::eventually([&] {
        // What a screen may do at any time.
        link.client()->request(protocol::Say{"Hello"});
        return link.client()->health().snapshots == 0 &&
               hosting
                   .run([](const server::Server& server) -> Status {
                       return server.room().members.empty() ? Status{fail("empty")} : Status{};
                   })
                   .ok();
    }));
    CHECK(test::pump_until(link, client::Stage::Joined));
}
