// Many clients, many ticks and bad links, from seeds.

#include "mazewars/sim/perceive.hpp"
#include "support/session.hpp"

#include <map>

using namespace mazewars;
using namespace mazewars::test;

namespace {

void seat_bots(SimulatedSession& session, int count) {
    for (int number = 0; number < count; ++number) {
        session.add({.name = fmt::format("Guest {}", number), .role = role_in_turn(number)})
            .bot.emplace(Skill::Normal, number);
    }
    REQUIRE(session.run_until([&] { return session.server.room().player_count() == count; }));
}

void check_same_scores(const protocol::Room& seen, const protocol::Room& truth) {
    for (const protocol::Member& member : truth.members) {
        REQUIRE(seen.scores.of(member.id).hits == truth.scores.of(member.id).hits);
        REQUIRE(seen.scores.of(member.id).times_hit == truth.scores.of(member.id).times_hit);
    }
}

} // namespace

TEST_CASE("thirty clients play to a win over a bad link, and all end with the server's scores") {
    server::Config config = dedicated();
    config.settings.rules.options["win_score"] = 60;
    SimulatedSession session(config,
                             {.delay = 60ms, .jitter = 30ms, .loss = 0.1, .duplicates = 0.1});
    seat_bots(session, 30);
    start_match(session);
    REQUIRE(session.run_until([&] { return session.server.room().outcome.has_value(); }, 10min));
    REQUIRE(session.run_until([&] {
        return std::ranges::all_of(session.guests, [&](const SimulatedClient& peer) {
            return peer.client.room().outcome &&
                   peer.client.room().members == session.server.room().members;
        });
    }));
    const protocol::Outcome& outcome = session.server.room().outcome.value();
    CHECK(outcome.players.size() == 30);
    CHECK(outcome.players[0].tally.score >= 60);
    CHECK(outcome.players[1].tally.score < 60);
    for (const SimulatedClient& peer : session.guests) {
        REQUIRE(peer.client.stage() == client::Stage::Joined);
        REQUIRE(peer.client.room().outcome == outcome);
        check_same_scores(peer.client.room(), session.server.room());
    }
}

TEST_CASE("a seed plays the same match again") {
    const auto state_after = [](std::uint64_t seed) {
        SimulatedSession session(dedicated(), {.delay = 30ms, .jitter = 20ms, .loss = 0.1}, seed);
        seat_bots(session, 4);
        start_match(session);
        session.run_for(10s);
        return std::pair(sim::perceive_all(*session.server.world()), session.server.room().scores);
    };
    CHECK((state_after(1) == state_after(1)));
    CHECK((state_after(1) != state_after(2)));
}

TEST_CASE("at 25% loss, 25% duplicates and 300 ms nobody is dropped and all chat is in order") {
    server::Config config = dedicated();
    config.settings.rules.options["win_score"] = 10'000;
    SimulatedSession session(config,
                             {.delay = 150ms, .jitter = 50ms, .loss = 0.25, .duplicates = 0.25});
    seat_bots(session, 30);
    start_match(session);
    constexpr int rounds = 5;
    for (int round = 0; round < rounds; ++round) {
        for (SimulatedClient& peer : session.guests) {
            peer.client.request(protocol::Say{std::to_string(round)});
        }
        session.run_for(2s);
    }
    session.run_for(10s);
    const auto spoken = [](const protocol::Room& room) {
        std::vector<protocol::ChatLine> lines;
        std::ranges::copy_if(room.chat, std::back_inserter(lines),
                             [](const protocol::ChatLine& line) { return !line.name.empty(); });
        return lines;
    };
    std::map<std::string, std::string> by_speaker;
    for (const protocol::ChatLine& line : spoken(session.server.room())) {
        by_speaker[line.name] += line.text;
    }
    for (const SimulatedClient& peer : session.guests) {
        REQUIRE(peer.client.stage() == client::Stage::Joined);
        REQUIRE(by_speaker[peer.client.me()->name] == "01234");
        REQUIRE(spoken(peer.client.room()) == spoken(session.server.room()));
    }
}

TEST_CASE("the match's number wraps without losing anyone") {
    SimulatedSession session(hosted(room(4, 4)));
    const SimulatedClient& peer = join(session, {.name = "Ada"});
    for (int match = 1; match <= 260; ++match) {
        REQUIRE(session.server.administer(protocol::StartMatch{}).ok());
        session.run_for(150ms);
        REQUIRE(peer.client.interpolated() != nullptr);
        REQUIRE(session.server.administer(protocol::EndMatch{}).ok());
        session.run_for(50ms);
    }
    // The first was number 254.
    CHECK(peer.client.room().match_number == 1);
}
