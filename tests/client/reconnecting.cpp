// Getting back in after an outage, a restart of the server or a sleep.

#include "support/session.hpp"

using namespace mazewars;
using namespace mazewars::test;
using client::Stage;

namespace {

server::Config guarded_match() {
    server::Config config = dedicated();
    config.levels = {{.maze = room(12, 12)}};
    config.settings = {
        .rules = {.options = {{"win_score", 100'000}}}, .bots = 1, .bot_skill = Skill::Easy};
    config.password = "swordfish";
    config.start_at_once = true;
    return config;
}

/// A player who has scored, and who reconnects.
struct Stay {
    Stay() {
        session.reconnecting = true;
        ada = &join(session, {.name = "Ada", .password = "swordfish"});
        ada->bot.emplace(Skill::Hard, 1);
        REQUIRE(session.run_until([&] { return hits() > 0; }, 2min));
        ada->bot.reset();
        ada->client.steer({});
    }

    [[nodiscard]] int hits() const {
        return ada->client.room().scores.of(ada->client.me()->id).hits;
    }

    /// The seconds until snapshots come again.
    double time_to_play() {
        const Instant start = session.now();
        const std::uint64_t before = ada->client.health().snapshots;
        REQUIRE(session.run_until([&] { return ada->client.health().snapshots > before + 3; }));
        CHECK_FALSE(ada->client.interruption());
        CHECK(session.server.room().player_count() == 2);
        return in_seconds(session.now() - start);
    }

    static constexpr net::LinkConditions link{.delay = 30ms};
    SimulatedSession session{guarded_match(), link};
    SimulatedClient* ada = nullptr;
};

} // namespace

TEST_CASE_METHOD(Stay, "after an outage a player is back unasked, with their score") {
    const Duration outage = GENERATE(Duration(5s), Duration(20s), Duration(60s));
    const auto [up, down] =
        GENERATE(std::pair(true, true), std::pair(true, false), std::pair(false, true));
    CAPTURE(outage.count(), up, down);
    const int before = hits();
    ada->up.cut_until(session.now() + (up ? outage : 0s));
    ada->down.cut_until(session.now() + (down ? outage : 0s));
    bool interrupted = false;
    session.on_frame = [&](SimulatedClient&) {
        interrupted = interrupted || ada->client.interruption();
    };
    session.run_for(outage);
    CHECK(time_to_play() < 3);
    CHECK(hits() >= before);
    CHECK(interrupted == (outage > net::idle_timeout));
}

TEST_CASE_METHOD(Stay, "after a long sleep a player is back unasked, with their score") {
    const bool clock_stops = GENERATE(true, false);
    const int before = hits();
    ada->frozen = true;
    ada->down.cut_until(session.now() + 3min);
    session.run_for(3min);
    ada->frozen = false;
    ada->slept = clock_stops ? 3min : 0min;
    CHECK(time_to_play() < 5);
    CHECK(hits() >= before);
}

TEST_CASE_METHOD(Stay, "after a restart of the server a player is back unasked") {
    const bool clean = GENERATE(true, false);
    const Duration down_for = GENERATE(Duration(0s), Duration(30s));
    ada->client.request(protocol::ChooseRole{Role::Cube});
    session.run_for(200ms);
    if (clean) {
        session.server.shut_down("The server was shut down.");
        session.run_for(200ms);
        CHECK(ada->client.interruption().value().text == "The server was shut down.");
    }
    session.suspended = true;
    ada->up.cut_until(session.now() + down_for);
    session.run_for(down_for);
    session.restart_server(guarded_match());
    session.suspended = false;
    CHECK(time_to_play() < 5);
    CHECK(ada->client.me()->role == Role::Cube);
}

TEST_CASE_METHOD(Stay, "reconnecting ends") {
    session.server.shut_down("The server was shut down.");
    REQUIRE(session.run_until([&] { return ada->client.interruption().has_value(); }));
    SECTION("when the player cancels") {
        ada->client.leave();
        session.restart_server(guarded_match());
        session.run_for(3s);
        CHECK(session.server.room().player_count() == 1);
    }
    SECTION("after five minutes") {
        session.run_for(290s);
        REQUIRE(ada->client.stage() == Stage::Connecting);
        session.run_for(20s);
        CHECK_THAT(ada->client.ending().value().text, mentions("shut down"));
    }
    SECTION("at a server with another key") {
        session.server = server::Server(guarded_match(), harness::numbered_identity(5));
        session.run_for(3s);
        CHECK(ada->client.ending().value().cause == net::CloseCause::KeyChanged);
    }
    CHECK(ada->client.stage() == Stage::Ended);
    CHECK_FALSE(ada->client.interruption());
}

TEST_CASE("nobody reconnects after a kick, or when the host has left") {
    SimulatedSession session(hosted());
    session.reconnecting = true;
    join_as_host(session);
    const SimulatedClient& ada = join(session, {.name = "Ada"});
    if (GENERATE(true, false)) {
        REQUIRE(session.server.administer(protocol::Kick{ada.client.me()->id}).ok());
    } else {
        session.server.shut_down("The host has left.");
    }
    session.run_for(200ms);
    CHECK(ada.client.stage() == Stage::Ended);
}
