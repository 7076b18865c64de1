#include "mazewars/bots/bot.hpp"
#include "support/session.hpp"

using namespace mazewars;
using namespace mazewars::test;
using harness::numbered_identity;
using protocol::DisconnectReason;

namespace {

client::Ending refusal(SimulatedSession& session, protocol::Hello hello,
                       const std::optional<net::Identity>& identity = {}) {
    return settled(session, session.add(std::move(hello), identity)).client.ending().value();
}

const client::Ending& await_ending(SimulatedSession& session, const SimulatedClient& peer) {
    REQUIRE(session.run_until([&] { return peer.client.ending().has_value(); }));
    return peer.client.ending().value();
}

/// Someone who has scored in a match against bots.
SimulatedClient& scorer(SimulatedSession& session, const net::Identity& identity) {
    SimulatedClient& peer = join(session, {.name = "Ada"}, identity);
    peer.bot.emplace(Skill::Hard, 1);
    start_match(session);
    const PlayerId id = peer.client.me()->id;
    REQUIRE(session.run_until([&] { return session.server.room().scores.of(id).hits >= 2; }, 2min));
    return peer;
}

server::Config with_easy_bots() {
    server::Config config = dedicated();
    config.levels = {{.maze = room(12, 12)}};
    config.settings = {
        .rules = {.options = {{"win_score", 10'000}}}, .bots = 2, .bot_skill = Skill::Easy};
    return config;
}

} // namespace

TEST_CASE("a joiner is given the maze, a number and everyone who is there") {
    SimulatedSession session(hosted());
    const SimulatedClient& host = join_as_host(session);
    const SimulatedClient& peer = join(session, {.name = " Ada ", .role = Role::Cube});
    session.run_for(100ms);
    CHECK(peer.client.room().level.maze == room(12, 12));
    CHECK(peer.client.me()->name == "Ada");
    CHECK(peer.client.me()->role == Role::Cube);
    CHECK(peer.client.me()->id != host.client.me()->id);
    CHECK(peer.client.room().members == host.client.room().members);
    CHECK(host.client.room().chat.back().text == "Ada joined");
}

TEST_CASE("the host is whoever has the token, not whoever comes first") {
    SimulatedSession session(hosted());
    CHECK_FALSE(join(session, {.name = "Early"}).client.me()->host);
    CHECK_FALSE(join(session, {.name = "Guesser", .host_token = {1, 2, 3}}).client.me()->host);
    CHECK(join_as_host(session).client.me()->host);

    SimulatedSession hostless(dedicated());
    CHECK_FALSE(join(hostless, {.name = "Empty token"}).client.me()->host);
}

TEST_CASE("a name that is empty, too long, taken or a look-alike is refused with the cause") {
    SimulatedSession session(hosted());
    join(session, {.name = "Ada"});
    CHECK_THAT(refusal(session, {.name = ""}).text, mentions("empty"));
    CHECK_THAT(refusal(session, {.name = std::string(5000, 'x')}).text, mentions("too long"));
    CHECK(refusal(session, {.name = "a\x1b"}).reason == DisconnectReason::BadName);
    CHECK(refusal(session, {.name = "ada"}).reason == DisconnectReason::NameTaken);
    CHECK(refusal(session, {.name = "Аdа"}).reason == DisconnectReason::NameTaken);
    CHECK(session.server.room().members.size() == 1);
}

TEST_CASE("bots give up their places and names to people, and then the server is full") {
    server::Config config = hosted();
    config.settings = {.max_players = 2, .bots = 2};
    SimulatedSession session(config);
    const std::string bot_name = session.server.room().members.front().name;
    join(session, {.name = bot_name});
    CHECK(session.server.room().player_count() == 2);
    SimulatedClient& second = join(session, {.name = "Bo"});
    const client::Ending ending = refusal(session, {.name = "Cy"});
    CHECK(ending.reason == DisconnectReason::Full);
    CHECK_THAT(ending.text, mentions("all 2 places"));

    second.client.leave();
    REQUIRE(session.run_until([&] { return session.server.room().members.back().bot; }, 1s));
    CHECK(session.server.room().members.back().name != bot_name);
}

TEST_CASE("of 300 clients at a server for 128, the rest are told that it is full") {
    server::Config config = dedicated();
    config.settings.max_players = 128;
    SimulatedSession session(config);
    for (int number = 0; number < 300; ++number) {
        session.add({.name = fmt::format("Guest {}", number)});
    }
    session.run_for(1s);
    CHECK(std::ranges::count_if(session.guests, [](const SimulatedClient& peer) {
              return peer.client.ending() && peer.client.ending()->reason == DisconnectReason::Full;
          }) == 172);
    CHECK(session.server.room().player_count() == 128);
}

TEST_CASE("thirty clients behind one address join at the same moment, with a password") {
    server::Config config = dedicated();
    config.password = "swordfish";
    SimulatedSession session(config);
    for (std::uint16_t number = 0; number < 30; ++number) {
        session.add({.name = fmt::format("Pupil {}", number), .password = "swordfish"}).address =
            net::Address::v4({203, 0, 113, 1}, static_cast<std::uint16_t>(5000 + number));
    }
    CHECK(session.run_until([&] { return session.server.room().player_count() == 30; }, 1s));
}

TEST_CASE("guesses at a password run out, even for the right one, and come back with time") {
    server::Config config = hosted();
    config.password = "swordfish";
    SimulatedSession session(config);
    const auto key = numbered_identity(9);
    CHECK(refusal(session, {.name = "Eve"}, key).reason == DisconnectReason::PasswordNeeded);
    for (int guess = 0; guess < 5; ++guess) {
        CHECK(refusal(session, {.name = "Eve", .password = "no"}, key).reason ==
              DisconnectReason::WrongPassword);
    }
    CHECK(refusal(session, {.name = "Eve", .password = "swordfish"}, key).reason ==
          DisconnectReason::TooManyGuesses);
    join_as_host(session);
    session.run_for(15s);
    join(session, {.name = "Eve", .password = "swordfish"}, key);
}

TEST_CASE("new keys do not get one source prefix more password guesses") {
    server::Config config = dedicated();
    config.password = "swordfish";
    SimulatedSession session(config);
    for (std::uint16_t port = 1; port <= 60; ++port) {
        session.add({.name = "Eve", .password = "no"}).address =
            net::Address::v4({203, 0, 113, 1}, port);
    }
    session.run_for(1s);
    CHECK(std::ranges::count_if(session.guests, [](const SimulatedClient& peer) {
              return peer.client.ending().value().reason == DisconnectReason::WrongPassword;
          }) == 40);
}

TEST_CASE("a kicked player may come back, and a banned one may not until the ban is lifted") {
    SimulatedSession session(hosted());
    SimulatedClient& host = join_as_host(session);
    const auto key = numbered_identity(9);
    std::vector<server::Ban> stored;
    session.on_tick = [&](const server::TickOutput& output) {
        stored = output.bans.value_or(stored);
    };

    SimulatedClient& first = join(session, {.name = "Eve"}, key);
    host.client.administer(protocol::Kick{first.client.me()->id});
    CHECK(await_ending(session, first).reason == DisconnectReason::Kicked);

    session.run_for(1min);
    SimulatedClient& second = join(session, {.name = "Eve"}, key);
    host.client.administer(protocol::Kick{second.client.me()->id, protocol::Kick::Ban::ByKey});
    CHECK(await_ending(session, second).reason == DisconnectReason::Banned);
    CHECK(refusal(session, {.name = "Other"}, key).reason == DisconnectReason::Banned);
    REQUIRE(stored == std::vector<server::Ban>{{key.public_key(), std::nullopt, "Eve"}});

    server::Config restarted = dedicated();
    restarted.bans = stored;
    SimulatedSession again(restarted);
    CHECK(refusal(again, {.name = "Eve"}, key).reason == DisconnectReason::Banned);
    CHECK_FALSE(again.server.administer(protocol::Unban{"Bo"}).ok());
    CHECK(again.server.administer(protocol::Unban{"eve"}).ok());
    join(again, {.name = "Eve"}, key);
}

TEST_CASE("a ban covers an address only if the host asks") {
    using Ban = protocol::Kick::Ban;
    const Ban kind = GENERATE(Ban::ByKey, Ban::ByKeyAndAddress);
    SimulatedSession session(dedicated());
    const SimulatedClient& eve = join(session, {.name = "Eve"});
    REQUIRE(session.server.administer(protocol::Kick{eve.client.me()->id, kind}).ok());
    SimulatedClient& sibling = session.add({.name = "Sibling"});
    sibling.address = eve.address.with_port(1);
    CHECK(settled(session, sibling).client.ending().has_value() == (kind == Ban::ByKeyAndAddress));
}

TEST_CASE("spectators need the host's leave, but for the host, and take no player's place") {
    server::Config config = hosted();
    config.settings.max_players = 1;
    SimulatedSession session(config);
    CHECK(refusal(session, {.name = "Eve", .spectate = true}).reason ==
          DisconnectReason::NoSpectators);
    SimulatedClient& host =
        join(session, {.name = "Host", .spectate = true, .host_token = host_token});
    SimulatedClient& player = join(session, {.name = "Ada"});
    player.client.request(protocol::SetSpectating{true});
    session.run_for(200ms);
    CHECK_FALSE(player.client.me()->spectator);

    config.settings.allow_spectators = true;
    host.client.administer(protocol::ChangeSettings{config.settings});
    session.run_for(200ms);
    const SimulatedClient& watcher = join(session, {.name = "Eve", .spectate = true});
    start_match(session);
    CHECK_FALSE(watcher.client.interpolated()->eye);
    CHECK(watcher.client.interpolated()->view.avatars.size() == 1);
}

TEST_CASE("after a crash the same key and name take up their score") {
    const Duration away = GENERATE(Duration(0s), Duration(20s), Duration(2min));
    SimulatedSession session(with_easy_bots());
    const auto key = numbered_identity(9);
    SimulatedClient& before = scorer(session, key);
    const int hits = session.server.room().scores.of(before.client.me()->id).hits;
    before.frozen = true;
    session.run_for(away);
    const SimulatedClient& after = join(session, {.name = "Ada"}, key);
    CHECK(after.client.room().phase == protocol::Phase::Playing);
    CHECK(after.client.room().scores.of(after.client.me()->id).hits >= hits);
    CHECK(session.server.room().player_count() == 3);
}

TEST_CASE("a score is not taken up by another key, or in another match") {
    SimulatedSession session(with_easy_bots());
    join(session, {.name = "Stays"});
    const auto key = numbered_identity(9);
    scorer(session, key).frozen = true;
    const bool late = GENERATE(false, true);
    session.run_for(15s);
    if (late) {
        REQUIRE(session.server.administer(protocol::EndMatch{}).ok());
        session.run_for(100ms);
        start_match(session);
    }
    const SimulatedClient& after =
        join(session, {.name = "Ada"}, late ? key : numbered_identity(10));
    CHECK(after.client.room().scores.of(after.client.me()->id).hits == 0);
}

TEST_CASE("a second window with a live player's key and name does not take their place") {
    SimulatedSession session(dedicated());
    const auto key = numbered_identity(9);
    const SimulatedClient& first = join(session, {.name = "Ada"}, key);
    CHECK(refusal(session, {.name = "Ada"}, key).reason == DisconnectReason::NameTaken);
    join(session, {.name = "Bo"}, key);
    CHECK(first.client.stage() == client::Stage::Joined);
}

TEST_CASE("players learn why the server stopped, or that it died") {
    SimulatedSession session(hosted());
    const SimulatedClient& peer = join(session, {.name = "Ada"});
    start_match(session);
    if (GENERATE(true, false)) {
        session.server.shut_down("The host has quit.");
        CHECK(await_ending(session, peer).text == "The host has quit.");
        CHECK(peer.client.ending()->reason == DisconnectReason::ServerStopped);
        CHECK(session.run_until([&] { return session.server.idle(); }, 2s));
    } else {
        session.suspended = true;
        CHECK(await_ending(session, peer).cause == net::CloseCause::TimedOut);
    }
}
