#include "mazewars/bots/bot.hpp"
#include "support/session.hpp"

using namespace mazewars;
using namespace mazewars::test;
using harness::numbered_identity;
using protocol::DisconnectReason;

namespace {

client::Ending refusal(SimulatedSession& table, protocol::Hello hello,
                       const std::optional<net::Identity>& identity = {}) {
    return settled(table, table.add(std::move(hello), identity)).client.ending().value();
}

const client::Ending& await_ending(SimulatedSession& table, const SimulatedClient& guest) {
    REQUIRE(table.run_until([&] { return guest.client.ending().has_value(); }));
    return guest.client.ending().value();
}

/// Someone who has scored in a match against bots.
SimulatedClient& scorer(SimulatedSession& table, const net::Identity& identity) {
    SimulatedClient& guest = join(table, {.name = "Ada"}, identity);
    guest.bot.emplace(Skill::Hard, 1);
    start_match(table);
    const PlayerId id = guest.client.me()->id;
    REQUIRE(table.run_until([&] { return table.server.room().scores.of(id).hits >= 2; }, 2min));
    return guest;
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
    SimulatedSession table(hosted());
    const SimulatedClient& host = join_as_host(table);
    const SimulatedClient& guest = join(table, {.name = " Ada ", .role = Role::Cube});
    table.run_for(100ms);
    CHECK(guest.client.room().level.maze == room(12, 12));
    CHECK(guest.client.me()->name == "Ada");
    CHECK(guest.client.me()->role == Role::Cube);
    CHECK(guest.client.me()->id != host.client.me()->id);
    CHECK(guest.client.room().members == host.client.room().members);
    CHECK(host.client.room().chat.back().text == "Ada joined");
}

TEST_CASE("the host is whoever has the token, not whoever comes first") {
    SimulatedSession table(hosted());
    CHECK_FALSE(join(table, {.name = "Early"}).client.me()->host);
    CHECK_FALSE(join(table, {.name = "Guesser", .host_token = {1, 2, 3}}).client.me()->host);
    CHECK(join_as_host(table).client.me()->host);

    SimulatedSession hostless(dedicated());
    CHECK_FALSE(join(hostless, {.name = "Empty token"}).client.me()->host);
}

TEST_CASE("a name that is empty, too long, taken or a look-alike is refused with the cause") {
    SimulatedSession table(hosted());
    join(table, {.name = "Ada"});
    CHECK_THAT(refusal(table, {.name = ""}).text, mentions("empty"));
    CHECK_THAT(refusal(table, {.name = std::string(5000, 'x')}).text, mentions("too long"));
    CHECK(refusal(table, {.name = "a\x1b"}).reason == DisconnectReason::BadName);
    CHECK(refusal(table, {.name = "ada"}).reason == DisconnectReason::NameTaken);
    CHECK(refusal(table, {.name = "Аdа"}).reason == DisconnectReason::NameTaken);
    CHECK(table.server.room().members.size() == 1);
}

TEST_CASE("bots give up their places and names to people, and then the server is full") {
    server::Config config = hosted();
    config.settings = {.max_players = 2, .bots = 2};
    SimulatedSession table(config);
    const std::string bot_name = table.server.room().members.front().name;
    join(table, {.name = bot_name});
    CHECK(table.server.room().player_count() == 2);
    SimulatedClient& second = join(table, {.name = "Bo"});
    const client::Ending ending = refusal(table, {.name = "Cy"});
    CHECK(ending.reason == DisconnectReason::Full);
    CHECK_THAT(ending.text, mentions("all 2 places"));

    second.client.leave();
    REQUIRE(table.run_until([&] { return table.server.room().members.back().bot; }, 1s));
    CHECK(table.server.room().members.back().name != bot_name);
}

TEST_CASE("of 300 clients at a server for 128, the rest are told that it is full") {
    server::Config config = dedicated();
    config.settings.max_players = 128;
    SimulatedSession table(config);
    for (int number = 0; number < 300; ++number) {
        table.add({.name = fmt::format("Guest {}", number)});
    }
    table.run_for(1s);
    CHECK(std::ranges::count_if(table.guests, [](const SimulatedClient& guest) {
              return guest.client.ending() &&
                     guest.client.ending()->reason == DisconnectReason::Full;
          }) == 172);
    CHECK(table.server.room().player_count() == 128);
}

TEST_CASE("thirty clients behind one address join at the same moment, with a password") {
    server::Config config = dedicated();
    config.password = "swordfish";
    SimulatedSession table(config);
    for (std::uint16_t number = 0; number < 30; ++number) {
        table.add({.name = fmt::format("Pupil {}", number), .password = "swordfish"}).address =
            net::Address::v4({203, 0, 113, 1}, static_cast<std::uint16_t>(5000 + number));
    }
    CHECK(table.run_until([&] { return table.server.room().player_count() == 30; }, 1s));
}

TEST_CASE("guesses at a password run out, even for the right one, and come back with time") {
    server::Config config = hosted();
    config.password = "swordfish";
    SimulatedSession table(config);
    const auto key = numbered_identity(9);
    CHECK(refusal(table, {.name = "Eve"}, key).reason == DisconnectReason::PasswordNeeded);
    for (int guess = 0; guess < 5; ++guess) {
        CHECK(refusal(table, {.name = "Eve", .password = "no"}, key).reason ==
              DisconnectReason::WrongPassword);
    }
    CHECK(refusal(table, {.name = "Eve", .password = "swordfish"}, key).reason ==
          DisconnectReason::TooManyGuesses);
    join_as_host(table);
    table.run_for(15s);
    join(table, {.name = "Eve", .password = "swordfish"}, key);
}

TEST_CASE("new keys do not buy one household more guesses") {
    server::Config config = dedicated();
    config.password = "swordfish";
    SimulatedSession table(config);
    for (std::uint16_t port = 1; port <= 60; ++port) {
        table.add({.name = "Eve", .password = "no"}).address =
            net::Address::v4({203, 0, 113, 1}, port);
    }
    table.run_for(1s);
    CHECK(std::ranges::count_if(table.guests, [](const SimulatedClient& guest) {
              return guest.client.ending().value().reason == DisconnectReason::WrongPassword;
          }) == 40);
}

TEST_CASE("a kicked player may come back, and a banned one may not until the ban is lifted") {
    SimulatedSession table(hosted());
    SimulatedClient& host = join_as_host(table);
    const auto key = numbered_identity(9);
    std::vector<server::Ban> stored;
    table.on_tick = [&](const server::TickOutput& output) {
        stored = output.bans.value_or(stored);
    };

    SimulatedClient& first = join(table, {.name = "Eve"}, key);
    host.client.administer(protocol::Kick{first.client.me()->id});
    CHECK(await_ending(table, first).reason == DisconnectReason::Kicked);

    SimulatedClient& second = join(table, {.name = "Eve"}, key);
    host.client.administer(protocol::Kick{second.client.me()->id, protocol::Kick::Ban::ByKey});
    CHECK(await_ending(table, second).reason == DisconnectReason::Banned);
    CHECK(refusal(table, {.name = "Other"}, key).reason == DisconnectReason::Banned);
    REQUIRE(stored == std::vector<server::Ban>{{key.public_key(), std::nullopt, "Eve"}});

    server::Config restarted = dedicated();
    restarted.bans = stored;
    SimulatedSession again(restarted);
    CHECK(refusal(again, {.name = "Eve"}, key).reason == DisconnectReason::Banned);
    CHECK_FALSE(again.server.unban("Bo").ok());
    CHECK(again.server.unban("eve").ok());
    join(again, {.name = "Eve"}, key);
}

TEST_CASE("a ban covers an address only if the host asks") {
    using Ban = protocol::Kick::Ban;
    const Ban kind = GENERATE(Ban::ByKey, Ban::ByKeyAndAddress);
    SimulatedSession table(dedicated());
    const SimulatedClient& eve = join(table, {.name = "Eve"});
    REQUIRE(table.server.administer(protocol::Kick{eve.client.me()->id, kind}).ok());
    SimulatedClient& sibling = table.add({.name = "Sibling"});
    sibling.address = eve.address.with_port(1);
    CHECK(settled(table, sibling).client.ending().has_value() == (kind == Ban::ByKeyAndAddress));
}

TEST_CASE("spectators need the host's leave, but for the host, and take no player's place") {
    server::Config config = hosted();
    config.settings.max_players = 1;
    SimulatedSession table(config);
    CHECK(refusal(table, {.name = "Eve", .spectate = true}).reason ==
          DisconnectReason::NoSpectators);
    SimulatedClient& host =
        join(table, {.name = "Host", .spectate = true, .host_token = host_token});
    SimulatedClient& player = join(table, {.name = "Ada"});
    player.client.request(protocol::SetSpectating{true});
    table.run_for(200ms);
    CHECK_FALSE(player.client.me()->spectator);

    config.settings.allow_spectators = true;
    host.client.administer(protocol::ChangeSettings{config.settings});
    table.run_for(200ms);
    const SimulatedClient& watcher = join(table, {.name = "Eve", .spectate = true});
    start_match(table);
    CHECK_FALSE(watcher.client.interpolated()->eye);
    CHECK(watcher.client.interpolated()->view.avatars.size() == 1);
}

TEST_CASE("after a crash the same key and name take up their score") {
    const Duration away = GENERATE(Duration(0s), Duration(20s), Duration(2min));
    SimulatedSession table(with_easy_bots());
    const auto key = numbered_identity(9);
    SimulatedClient& before = scorer(table, key);
    const int hits = table.server.room().scores.of(before.client.me()->id).hits;
    before.frozen = true;
    table.run_for(away);
    const SimulatedClient& after = join(table, {.name = "Ada"}, key);
    CHECK(after.client.room().phase == protocol::Phase::Playing);
    CHECK(after.client.room().scores.of(after.client.me()->id).hits >= hits);
    CHECK(table.server.room().player_count() == 3);
}

TEST_CASE("a score is not taken up by another key, or after two minutes") {
    SimulatedSession table(with_easy_bots());
    join(table, {.name = "Stays"});
    const auto key = numbered_identity(9);
    scorer(table, key).frozen = true;
    const bool late = GENERATE(false, true);
    table.run_for(late ? 135s : 15s);
    const SimulatedClient& after = join(table, {.name = "Ada"}, late ? key : numbered_identity(10));
    CHECK(after.client.room().scores.of(after.client.me()->id).hits == 0);
}

TEST_CASE("a second window with a live player's key and name does not take their place") {
    SimulatedSession table(dedicated());
    const auto key = numbered_identity(9);
    const SimulatedClient& first = join(table, {.name = "Ada"}, key);
    CHECK(refusal(table, {.name = "Ada"}, key).reason == DisconnectReason::NameTaken);
    join(table, {.name = "Bo"}, key);
    CHECK(first.client.stage() == client::Stage::Joined);
}

TEST_CASE("players learn why the server stopped, or that it died") {
    SimulatedSession table(hosted());
    const SimulatedClient& guest = join(table, {.name = "Ada"});
    start_match(table);
    if (GENERATE(true, false)) {
        table.server.shut_down("The host has quit.");
        CHECK(await_ending(table, guest).text == "The host has quit.");
        CHECK(guest.client.ending()->reason == DisconnectReason::ServerStopped);
        CHECK(table.run_until([&] { return table.server.idle(); }, 2s));
    } else {
        table.suspended = true;
        CHECK(await_ending(table, guest).cause == net::CloseCause::TimedOut);
    }
}
