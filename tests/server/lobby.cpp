#include "mazewars/maze/generator.hpp"
#include "server/networked_match.hpp"
#include "support/session.hpp"

using namespace mazewars;
using namespace mazewars::test;
using protocol::Phase;

namespace {

std::string last_line(const SimulatedClient& guest) {
    return guest.client.room().chat.empty() ? "" : guest.client.room().chat.back().text;
}

std::array<int, max_teams + 1> team_sizes(const protocol::Room& room) {
    std::array<int, max_teams + 1> sizes{};
    for (const protocol::Member& member : room.members) {
        ++sizes.at(index_of(member.team));
    }
    return sizes;
}

void await_phase(SimulatedSession& table, Phase phase, Duration limit = 30s) {
    REQUIRE(table.run_until([&] { return table.server.room().phase == phase; }, limit));
}

} // namespace

TEST_CASE("only the host changes settings, starts, kicks and mutes") {
    SimulatedSession table(hosted());
    SimulatedClient& host = join_as_host(table);
    SimulatedClient& guest = join(table, {.name = "Eve"});
    const MatchSettings settings{.name = "Changed", .rules = {.options = {{"win_score", 50}}}};
    for (const protocol::AdminCommand& command : std::vector<protocol::AdminCommand>{
             protocol::ChangeSettings{settings}, protocol::StartMatch{}, protocol::SetPassword{"x"},
             protocol::ChooseLevel{}, protocol::Mute{host.client.me()->id},
             protocol::Kick{host.client.me()->id}}) {
        guest.client.administer(command);
    }
    table.run_for(200ms);
    const protocol::Room& seen = guest.client.room();
    CHECK(last_line(guest) == "Only the host can do that.");
    CHECK(seen.settings == MatchSettings{});
    CHECK(seen.phase == Phase::Lobby);
    CHECK_FALSE((seen.has_password || seen.generated || host.client.me()->muted));

    host.client.administer(protocol::ChangeSettings{settings});
    host.client.administer(protocol::StartMatch{});
    table.run_for(200ms);
    CHECK(seen.settings == settings);
    CHECK(seen.phase == Phase::Playing);
}

TEST_CASE("a generated maze is sized for the limit until two are present, then for those present") {
    SimulatedSession table(dedicated());
    const SimulatedClient& first = join(table, {.name = "Ada"});
    const Maze& maze = first.client.room().level.maze;
    CHECK(maze == generate_maze(Difficulty::Normal, 30, 0));
    join(table, {.name = "Bo"});
    table.run_for(100ms);
    CHECK(maze == generate_maze(Difficulty::Normal, 2, 0));
    REQUIRE(table.server.administer(protocol::ChangeSettings{{.fill_to = 12}}).ok());
    table.run_for(100ms);
    CHECK(first.client.room().player_count() == 12);
    CHECK(maze == generate_maze(Difficulty::Normal, 12, 0));
    REQUIRE(table.server.administer(protocol::RerollMaze{}).ok());
    table.run_for(100ms);
    CHECK(maze == generate_maze(Difficulty::Normal, 12, Random(0).next()));
}

TEST_CASE("nothing that a client is told depends on the seed of spawns and bots") {
    const auto told_with = [](std::uint64_t seed) {
        server::Config config = hosted();
        config.seed = config.play_seed = seed;
        const SimulatedSession table(config);
        std::vector<Bytes> told;
        for (const protocol::RoomEvent& event : catch_up_events(table.server.room())) {
            told.push_back(encode(protocol::ServerMessage(event)));
        }
        return told;
    };
    CHECK((told_with(1) == told_with(2)));
}

TEST_CASE("a match in which nobody scores ends in a draw") {
    server::Config config = hosted();
    config.settings.rules = {.time_limit = 2s, .teams = GENERATE(0, 2)};
    SimulatedSession table(config);
    const SimulatedClient& host = join_as_host(table);
    join(table, {.name = "Bo"});
    start_match(table);
    REQUIRE(table.run_until([&] { return host.client.room().outcome.has_value(); }));
    CHECK(host.client.room().outcome->winners.empty());
    CHECK(host.client.room().outcome->ended_by == EndedBy::Time);
}

TEST_CASE("a refused order is told, and so is a flood of orders or requests, once") {
    SimulatedSession table(hosted());
    SimulatedClient& guest = join(table, {.name = "Bo"});
    const auto times_told = [&](std::string_view words) {
        table.run_for(500ms);
        return std::ranges::count_if(guest.client.room().chat, [&](const protocol::ChatLine& line) {
            return line.text.starts_with(words);
        });
    };
    guest.client.give_order({});
    CHECK(times_told("No match is running") == 1);
    const bool orders = GENERATE(true, false);
    for (int sent = 0; sent < 100; ++sent) {
        orders ? guest.client.give_order({}) : guest.client.request(protocol::SetReady{});
    }
    CHECK(times_told("You are sending too fast") == 1);
    CHECK(times_told("No match is running") == (orders ? 41 : 1));
}

TEST_CASE("a player's side outlasts a reconnect, though their id has gone to another") {
    SimulatedSession table(hosted());
    join_as_host(table);
    SimulatedClient& ada = join(table, {.name = "Ada"}, harness::numbered_identity(5));
    start_match(table);
    const protocol::Member before = *ada.client.me();
    ada.client.leave();
    table.run_for(200ms);
    const protocol::Member other = *join(table, {.name = "Bo"}).client.me();
    const protocol::Member after =
        *join(table, {.name = "Ada"}, harness::numbered_identity(5)).client.me();
    REQUIRE(other.id == before.id);
    CHECK(other.side() != before.side());
    CHECK(after.side() == before.side());
}

TEST_CASE("a level that cannot be played is refused, and the old one stays") {
    SimulatedSession table(hosted());
    SimulatedClient& host = join_as_host(table);
    host.client.administer(protocol::ChooseLevel{Level{sketch({"###", "#..", "###"})}});
    table.run_for(200ms);
    CHECK_THAT(last_line(host), mentions("border"));
    CHECK(host.client.room().level.name == "Test");
}

TEST_CASE("a level or rules changed in a match wait for the next one") {
    SimulatedSession table(hosted());
    const SimulatedClient& host = join_as_host(table);
    start_match(table);
    REQUIRE(table.server.administer(protocol::ChooseLevel{Level{room(5, 5), "Next"}}).ok());
    REQUIRE(table.server.administer(protocol::ChangeSettings{{.rules = {.time_limit = 1s}}}).ok());
    table.run_for(3s);
    CHECK(host.client.room().phase == Phase::Playing);
    CHECK(host.client.room().level.name == "Test");
    REQUIRE(table.server.administer(protocol::EndMatch{}).ok());
    await_phase(table, Phase::Finished);
    start_match(table);
    CHECK(host.client.room().level.name == "Next");
    await_phase(table, Phase::Finished, 2s);
}

TEST_CASE("a match goes from countdown to result to lobby, and the levels take turns") {
    server::Config config = dedicated();
    config.levels = {{room(5, 5), "One"}, {room(6, 6), "Two"}};
    config.settings.rules.time_limit = 2s;
    SimulatedSession table(config);
    SimulatedClient& guest = join(table, {.name = "Ada"});
    std::vector<std::string> played;
    table.on_tick = [&](const server::TickOutput& output) {
        if (output.outcome) {
            played.push_back(output.outcome->map);
            CHECK(output.outcome->length == 2s);
        }
    };
    for (int match = 0; match < 3; ++match) {
        guest.client.request(protocol::SetReady{true});
        await_phase(table, Phase::Playing, 1s);
        table.run_for(5s - 100ms);
        CHECK(table.server.room().phase == Phase::Playing);
        await_phase(table, Phase::Finished, 200ms);
        await_phase(table, Phase::Lobby, 11s);
        CHECK(guest.client.room().outcome.value().players.at(0).member.name == "Ada");
    }
    CHECK(played == std::vector<std::string>{"One", "Two", "One"});
}

TEST_CASE("with no host a match waits for enough people, and most of them, to be ready") {
    server::Config config = dedicated();
    config.ready_to_start = 2;
    SimulatedSession table(config);
    join(table, {.name = "Ada"}).client.request(protocol::SetReady{true});
    SimulatedClient& bo = join(table, {.name = "Bo"});
    SimulatedClient& cy = join(table, {.name = "Cy"});
    join(table, {.name = "Di"});
    bo.client.request(protocol::SetReady{true});
    table.run_for(1s);
    CHECK(table.server.room().phase == Phase::Lobby);
    cy.client.request(protocol::SetReady{true});
    await_phase(table, Phase::Playing, 1s);
}

TEST_CASE("a server that everyone has left goes idle, unless it was told to play") {
    server::Config config = dedicated();
    config.settings.bots = 2;
    config.start_at_once = GENERATE(false, true);
    SimulatedSession table(config);
    SimulatedClient& guest = join(table, {.name = "Ada"});
    guest.client.request(protocol::SetReady{true});
    await_play(table);
    guest.client.leave();
    CHECK(table.run_until([&] { return table.server.idle(); }, 5s) == !config.start_at_once);
}

TEST_CASE("a host who asked to start at once finds the match begun, and afterwards the lobby") {
    server::Config config = hosted();
    config.start_at_once = true;
    SimulatedSession table(config);
    table.run_for(1s);
    CHECK(table.server.room().phase == Phase::Lobby);
    join_as_host(table);
    await_play(table);
    REQUIRE(table.server.administer(protocol::EndMatch{}).ok());
    table.run_for(15s);
    CHECK(table.server.room().phase == Phase::Lobby);
}

TEST_CASE("kicking a bot leaves one bot fewer") {
    server::Config config = hosted();
    config.settings = {.bots = 3, .fill_to = GENERATE(0, 3)};
    SimulatedSession table(config);
    REQUIRE(table.server.administer(protocol::Kick{PlayerId{1}}).ok());
    table.run_for(1s);
    CHECK(table.server.room().player_count() == 2);
    CHECK(table.server.room().member(PlayerId{1}) == nullptr);
}

TEST_CASE("people get the team they ask for, and bots even the teams out") {
    server::Config config = hosted();
    config.settings = {.rules = {.teams = 3}, .fill_to = 9};
    SimulatedSession table(config);
    SimulatedClient& ada = join(table, {.name = "Ada"});
    SimulatedClient& bo = join(table, {.name = "Bo"});
    table.run_for(100ms);
    CHECK(ada.client.me()->team != bo.client.me()->team);
    ada.client.request(protocol::ChooseTeam{Team::Pink});
    bo.client.request(protocol::ChooseTeam{Team::Pink});
    table.run_for(200ms);
    CHECK(ada.client.me()->team == Team::Pink);
    CHECK(bo.client.me()->team == Team::Pink);
    CHECK(team_sizes(ada.client.room()) == std::array{0, 3, 3, 3, 0});

    start_match(table);
    for (const char* name : {"Cy", "Di", "Ed"}) {
        CHECK(join(table, {.name = name}).client.me()->team != Team::Pink);
        CHECK(team_sizes(table.server.room()) == std::array{0, 3, 3, 3, 0});
    }
}

TEST_CASE("each team gets its share of each role") {
    server::Config config = hosted();
    config.settings = {.rules = {.teams = 2}, .bots = 12};
    const SimulatedSession table(config);
    CHECK(std::ranges::count_if(table.server.room().members, [](const protocol::Member& member) {
              return member.team == Team::Blue && member.role == Role::Cube;
          }) == 3);
}

TEST_CASE("team chat reaches the team alone") {
    server::Config config = hosted();
    config.settings.rules.teams = 2;
    SimulatedSession table(config);
    SimulatedClient& ada = join(table, {.name = "Ada"});
    const SimulatedClient& foe = join(table, {.name = "Foe"});
    const SimulatedClient& mate = join(table, {.name = "Mate"});
    ada.client.request(protocol::Say{"go left", true});
    table.run_for(200ms);
    CHECK(last_line(ada) == "go left");
    CHECK(last_line(mate) == "go left");
    CHECK(last_line(foe) == "Mate joined");
}

TEST_CASE("a flood of chat is cut short, and its sender is told") {
    SimulatedSession table(hosted());
    const SimulatedClient& reader = join_as_host(table);
    SimulatedClient& eve = join(table, {.name = "Eve"});
    for (int line = 1; line <= 100; ++line) {
        eve.client.request(protocol::Say{std::to_string(line)});
    }
    table.run_for(500ms);
    CHECK(last_line(reader) == "8");
    CHECK_THAT(last_line(eve), mentions("too fast"));
}

TEST_CASE("a player whom the host mutes stays muted after leaving and coming back") {
    SimulatedSession table(hosted());
    SimulatedClient& host = join_as_host(table);
    const auto key = harness::numbered_identity(9);
    SimulatedClient& eve = join(table, {.name = "Eve"}, key);
    host.client.administer(protocol::Mute{eve.client.me()->id});
    table.run_for(200ms);
    eve.client.leave();
    SimulatedClient& again = join(table, {.name = "Angel"}, key);
    again.client.request(protocol::Say{"hello"});
    table.run_for(200ms);
    CHECK_THAT(last_line(again), mentions("muted"));
    CHECK(last_line(host) == "Angel joined");
}

TEST_CASE("one player can stop hearing another without silencing them for the rest") {
    SimulatedSession table(hosted());
    const SimulatedClient& host = join_as_host(table);
    SimulatedClient& ada = join(table, {.name = "Ada"});
    ada.client.ignore("Eve", true);
    join(table, {.name = "Eve"}).client.request(protocol::Say{"hello"});
    table.run_for(200ms);
    CHECK(last_line(host) == "hello");
    CHECK(last_line(ada) == "Eve joined");
}

TEST_CASE("commands that come too fast buy no speed") {
    server::CommandQueue queue;
    std::vector<Command> due;
    for (int tick = 0; tick < 100; ++tick) {
        queue.take(due);
    }
    for (int tick = 0; tick < 300; ++tick) {
        queue.receive({.first = queue.received(), .commands = std::vector<Command>(64)});
        REQUIRE(queue.received() - queue.applied() <= protocol::max_batch_commands);
        queue.take(due);
    }
    CHECK(queue.applied() == 300 * steps_per_tick + server::CommandQueue::max_arrears);
}

TEST_CASE("a player who was late before a hit cannot hurry through the wait after it") {
    constexpr PlayerId shooter{0};
    constexpr PlayerId victim{1};
    Scores scores;
    server::NetworkedMatch match(
        {.level = {room(4, 3)}, .members = {{.id = shooter}, {.id = victim}}}, 0, {},
        sim::scoreboard_of(scores));
    const sim::World& world = match.simulation().world();
    const auto hold_fire = [&](PlayerId id, std::int64_t first, int count) {
        const Command command{.fire = true, .heading = find_player(world, id)->self.spawn_heading};
        REQUIRE(match.receive(id, protocol::encode({{}, first, std::vector(count, command)}, 0)));
    };
    while (world.now < Tick(10)) {
        match.step();
    }
    hold_fire(shooter, 0, 1);
    while (scores.of(victim).times_hit == 0) {
        match.step();
        REQUIRE(world.now < 1s);
    }
    const Tick hit_at = world.now;
    hold_fire(victim, 0, 32);
    for (int sent = 32; scores.of(victim).shots == 0; sent += steps_per_tick) {
        hold_fire(victim, sent, steps_per_tick);
        match.step();
        REQUIRE(world.now < 5s);
    }
    CHECK((world.now - hit_at).count() == Tick(2s + Tick(1)).count());
}

TEST_CASE("a command is applied once however often it is repeated, and none is skipped") {
    const auto numbered = [](int first, int count) {
        protocol::CommandBatch batch{.first = first};
        for (int number = first; number < first + count; ++number) {
            batch.commands.push_back({.heading = Angle::units(number)});
        }
        return batch;
    };
    server::CommandQueue queue;
    queue.receive(numbered(0, 2));
    queue.receive(numbered(4, 2));
    queue.receive(numbered(1, 2));
    std::vector<Command> due;
    queue.take(due);
    CHECK(due == numbered(0, 2).commands);
    queue.take(due);
    CHECK(due == numbered(2, 1).commands);
    CHECK(queue.backlog() == -1);
}
