#include "mazewars/maze/generator.hpp"
#include "server/networked_match.hpp"
#include "support/session.hpp"

using namespace mazewars;
using namespace mazewars::test;
using protocol::Phase;

namespace {

std::string last_line(const SimulatedClient& peer) {
    return peer.client.room().chat.empty() ? "" : peer.client.room().chat.back().text;
}

std::array<int, max_teams + 1> team_sizes(const protocol::Room& room) {
    std::array<int, max_teams + 1> sizes{};
    for (const protocol::Member& member : room.members) {
        ++sizes.at(index_of(member.team));
    }
    return sizes;
}

void await_phase(SimulatedSession& session, Phase phase, Duration limit = 30s) {
    REQUIRE(session.run_until([&] { return session.server.room().phase == phase; }, limit));
}

} // namespace

TEST_CASE("only the host changes settings, starts, kicks and mutes") {
    SimulatedSession session(hosted());
    SimulatedClient& host = join_as_host(session);
    SimulatedClient& peer = join(session, {.name = "Eve"});
    const MatchSettings settings{.name = "Changed", .rules = {.options = {{"win_score", 50}}}};
    for (const protocol::AdminCommand& command : std::vector<protocol::AdminCommand>{
             protocol::ChangeSettings{settings}, protocol::StartMatch{}, protocol::SetPassword{"x"},
             protocol::ChooseLevel{}, protocol::Mute{host.client.me()->id},
             protocol::Kick{host.client.me()->id}}) {
        peer.client.administer(command);
    }
    session.run_for(200ms);
    const protocol::Room& seen = peer.client.room();
    CHECK(last_line(peer) == "Only the host can do that.");
    CHECK(seen.settings == MatchSettings{});
    CHECK(seen.phase == Phase::Lobby);
    CHECK_FALSE((seen.has_password || seen.generated || host.client.me()->muted));

    host.client.administer(protocol::ChangeSettings{settings});
    host.client.administer(protocol::StartMatch{});
    session.run_for(200ms);
    CHECK(seen.settings == settings);
    CHECK(seen.phase == Phase::Playing);
}

TEST_CASE("a generated maze is sized for the limit until two are present, then for those present") {
    SimulatedSession session(dedicated());
    const SimulatedClient& first = join(session, {.name = "Ada"});
    const Maze& maze = first.client.room().level.maze;
    CHECK(maze == generate_maze(Difficulty::Normal, 30, 0));
    join(session, {.name = "Bo"});
    session.run_for(100ms);
    CHECK(maze == generate_maze(Difficulty::Normal, 2, 0));
    REQUIRE(session.server.administer(protocol::ChangeSettings{{.fill_to = 12}}).ok());
    session.run_for(100ms);
    CHECK(first.client.room().player_count() == 12);
    CHECK(maze == generate_maze(Difficulty::Normal, 12, 0));
    REQUIRE(session.server.administer(protocol::RerollMaze{}).ok());
    session.run_for(100ms);
    CHECK(maze == generate_maze(Difficulty::Normal, 12, Random(0).next()));
}

TEST_CASE("a generated maze grows when the mode is changed to siege") {
    SimulatedSession session(dedicated());
    const SimulatedClient& first = join(session, {.name = "Ada"});
    const MatchSettings siege{.rules = {.mode = *mode_named("siege")}, .bots = 3};
    REQUIRE(session.server.administer(protocol::ChangeSettings{siege}).ok());
    session.run_for(100ms);
    CHECK(first.client.room().level.maze == generate_maze(Difficulty::Normal, 12, 0));
}

TEST_CASE("nothing that a client is told depends on the seed of spawns and bots") {
    const auto told_with = [](std::uint64_t seed) {
        server::Config config = hosted();
        config.seed = config.play_seed = seed;
        const SimulatedSession session(config);
        std::vector<Bytes> told;
        for (const protocol::RoomEvent& event : catch_up_events(session.server.room())) {
            told.push_back(encode(protocol::ServerMessage(event)));
        }
        return told;
    };
    CHECK((told_with(1) == told_with(2)));
}

TEST_CASE("a match in which nobody scores ends in a draw") {
    server::Config config = hosted();
    config.settings.rules = {.time_limit = 2s, .teams = GENERATE(0, 2)};
    SimulatedSession session(config);
    const SimulatedClient& host = join_as_host(session);
    join(session, {.name = "Bo"});
    start_match(session);
    REQUIRE(session.run_until([&] { return host.client.room().outcome.has_value(); }));
    CHECK(host.client.room().outcome->winners.empty());
    CHECK(host.client.room().outcome->ended_by == EndedBy::Time);
}

TEST_CASE("a sender is told of a refused order, and once of exceeding a rate limit") {
    SimulatedSession session(hosted());
    SimulatedClient& peer = join(session, {.name = "Bo"});
    const auto times_told = [&](std::string_view words) {
        session.run_for(500ms);
        return std::ranges::count_if(peer.client.room().chat, [&](const protocol::ChatLine& line) {
            return line.text.starts_with(words);
        });
    };
    peer.client.give_order({});
    CHECK(times_told("No match is running") == 1);
    const bool orders = GENERATE(true, false);
    for (int sent = 0; sent < 100; ++sent) {
        orders ? peer.client.give_order({}) : peer.client.request(protocol::SetReady{});
    }
    CHECK(times_told("You are sending too fast") == 1);
    CHECK(times_told("No match is running") == (orders ? 41 : 1));
}

TEST_CASE("a player's side outlasts a reconnect, though their id has gone to another") {
    SimulatedSession session(hosted());
    join_as_host(session);
    SimulatedClient& ada = join(session, {.name = "Ada"}, harness::numbered_identity(5));
    start_match(session);
    const protocol::Member before = *ada.client.me();
    ada.client.leave();
    session.run_for(200ms);
    const protocol::Member other = *join(session, {.name = "Bo"}).client.me();
    const protocol::Member after =
        *join(session, {.name = "Ada"}, harness::numbered_identity(5)).client.me();
    REQUIRE(other.id == before.id);
    CHECK(other.side() != before.side());
    CHECK(after.side() == before.side());
}

TEST_CASE("a level that cannot be played is refused, and the old one stays") {
    SimulatedSession session(hosted());
    SimulatedClient& host = join_as_host(session);
    host.client.administer(protocol::ChooseLevel{Level{sketch({"###", "#..", "###"})}});
    session.run_for(200ms);
    CHECK_THAT(last_line(host), mentions("border"));
    CHECK(host.client.room().level.name == "Test");
}

TEST_CASE("a level or rules changed in a match wait for the next one") {
    SimulatedSession session(hosted());
    const SimulatedClient& host = join_as_host(session);
    start_match(session);
    REQUIRE(session.server.administer(protocol::ChooseLevel{Level{room(5, 5), "Next"}}).ok());
    REQUIRE(
        session.server.administer(protocol::ChangeSettings{{.rules = {.time_limit = 1s}}}).ok());
    session.run_for(3s);
    CHECK(host.client.room().phase == Phase::Playing);
    CHECK(host.client.room().level.name == "Test");
    REQUIRE(session.server.administer(protocol::EndMatch{}).ok());
    await_phase(session, Phase::Finished);
    start_match(session);
    CHECK(host.client.room().level.name == "Next");
    await_phase(session, Phase::Finished, 2s);
}

TEST_CASE("a match goes from countdown to result to lobby, and the levels take turns") {
    server::Config config = dedicated();
    config.levels = {{room(5, 5), "One"}, {room(6, 6), "Two"}};
    config.settings.rules.time_limit = 2s;
    SimulatedSession session(config);
    SimulatedClient& peer = join(session, {.name = "Ada"});
    std::vector<std::string> played;
    session.on_tick = [&](const server::TickOutput& output) {
        if (output.outcome) {
            played.push_back(output.outcome->map);
            CHECK(output.outcome->length == 2s);
        }
    };
    for (int match = 0; match < 3; ++match) {
        peer.client.request(protocol::SetReady{true});
        await_phase(session, Phase::Playing, 1s);
        session.run_for(5s - 100ms);
        CHECK(session.server.room().phase == Phase::Playing);
        await_phase(session, Phase::Finished, 200ms);
        await_phase(session, Phase::Lobby, 11s);
        CHECK(peer.client.room().outcome.value().players.at(0).member.name == "Ada");
    }
    CHECK(played == std::vector<std::string>{"One", "Two", "One"});
}

TEST_CASE("with no host a match waits for enough people, and most of them, to be ready") {
    server::Config config = dedicated();
    config.ready_to_start = 2;
    SimulatedSession session(config);
    join(session, {.name = "Ada"}).client.request(protocol::SetReady{true});
    SimulatedClient& bo = join(session, {.name = "Bo"});
    SimulatedClient& cy = join(session, {.name = "Cy"});
    join(session, {.name = "Di"});
    bo.client.request(protocol::SetReady{true});
    session.run_for(1s);
    CHECK(session.server.room().phase == Phase::Lobby);
    cy.client.request(protocol::SetReady{true});
    await_phase(session, Phase::Playing, 1s);
}

TEST_CASE("a server that everyone has left goes idle, unless it was told to play") {
    server::Config config = dedicated();
    config.settings.bots = 2;
    config.start_at_once = GENERATE(false, true);
    SimulatedSession session(config);
    SimulatedClient& peer = join(session, {.name = "Ada"});
    peer.client.request(protocol::SetReady{true});
    await_play(session);
    peer.client.leave();
    CHECK(session.run_until([&] { return session.server.idle(); }, 5s) == !config.start_at_once);
}

TEST_CASE("a host who asked to start at once finds the match begun, and afterwards the lobby") {
    server::Config config = hosted();
    config.start_at_once = true;
    SimulatedSession session(config);
    session.run_for(1s);
    CHECK(session.server.room().phase == Phase::Lobby);
    join_as_host(session);
    await_play(session);
    REQUIRE(session.server.administer(protocol::EndMatch{}).ok());
    session.run_for(15s);
    CHECK(session.server.room().phase == Phase::Lobby);
}

TEST_CASE("kicking a bot leaves one bot fewer") {
    server::Config config = hosted();
    config.settings = {.bots = 3, .fill_to = GENERATE(0, 3)};
    SimulatedSession session(config);
    REQUIRE(session.server.administer(protocol::Kick{PlayerId{1}}).ok());
    session.run_for(1s);
    CHECK(session.server.room().player_count() == 2);
    CHECK(session.server.room().member(PlayerId{1}) == nullptr);
}

TEST_CASE("people get the team they ask for, and bots even the teams out") {
    server::Config config = hosted();
    config.settings = {.rules = {.teams = 3}, .fill_to = 9};
    SimulatedSession session(config);
    SimulatedClient& ada = join(session, {.name = "Ada"});
    SimulatedClient& bo = join(session, {.name = "Bo"});
    session.run_for(100ms);
    CHECK(ada.client.me()->team != bo.client.me()->team);
    ada.client.request(protocol::ChooseTeam{Team::Pink});
    bo.client.request(protocol::ChooseTeam{Team::Pink});
    session.run_for(200ms);
    CHECK(ada.client.me()->team == Team::Pink);
    CHECK(bo.client.me()->team == Team::Pink);
    CHECK(team_sizes(ada.client.room()) == std::array{0, 3, 3, 3, 0});

    start_match(session);
    for (const char* name : {"Cy", "Di", "Ed"}) {
        CHECK(join(session, {.name = name}).client.me()->team != Team::Pink);
        CHECK(team_sizes(session.server.room()) == std::array{0, 3, 3, 3, 0});
    }
}

TEST_CASE("each team gets its share of each role") {
    server::Config config = hosted();
    config.settings = {.rules = {.teams = 2}, .bots = 12};
    const SimulatedSession session(config);
    CHECK(std::ranges::count_if(session.server.room().members, [](const protocol::Member& member) {
              return member.team == Team::Blue && member.role == Role::Cube;
          }) == 3);
}

TEST_CASE("team chat reaches the team alone") {
    server::Config config = hosted();
    config.settings.rules.teams = 2;
    SimulatedSession session(config);
    SimulatedClient& ada = join(session, {.name = "Ada"});
    const SimulatedClient& foe = join(session, {.name = "Foe"});
    const SimulatedClient& mate = join(session, {.name = "Mate"});
    ada.client.request(protocol::Say{"go left", true});
    session.run_for(200ms);
    CHECK(last_line(ada) == "go left");
    CHECK(last_line(mate) == "go left");
    CHECK(last_line(foe) == "Mate joined");
}

TEST_CASE("a flood of chat is cut short, and its sender is told") {
    SimulatedSession session(hosted());
    const SimulatedClient& reader = join_as_host(session);
    SimulatedClient& eve = join(session, {.name = "Eve"});
    for (int line = 1; line <= 100; ++line) {
        eve.client.request(protocol::Say{std::to_string(line)});
    }
    session.run_for(500ms);
    CHECK(last_line(reader) == "8");
    CHECK_THAT(last_line(eve), mentions("too fast"));
}

TEST_CASE("a player whom the host mutes stays muted after leaving and coming back") {
    SimulatedSession session(hosted());
    SimulatedClient& host = join_as_host(session);
    const auto key = harness::numbered_identity(9);
    SimulatedClient& eve = join(session, {.name = "Eve"}, key);
    host.client.administer(protocol::Mute{eve.client.me()->id});
    session.run_for(200ms);
    eve.client.leave();
    SimulatedClient& again = join(session, {.name = "Angel"}, key);
    again.client.request(protocol::Say{"hello"});
    session.run_for(200ms);
    CHECK_THAT(last_line(again), mentions("muted"));
    CHECK(last_line(host) == "Angel joined");
}

TEST_CASE("one player can stop hearing another without silencing them for the rest") {
    SimulatedSession session(hosted());
    const SimulatedClient& host = join_as_host(session);
    SimulatedClient& ada = join(session, {.name = "Ada"});
    ada.client.ignore("Eve", true);
    join(session, {.name = "Eve"}).client.request(protocol::Say{"hello"});
    session.run_for(200ms);
    CHECK(last_line(host) == "hello");
    CHECK(last_line(ada) == "Eve joined");
}

TEST_CASE("sending commands too fast is no speed hack") {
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
    CHECK(queue.applied() == 300 * steps_per_tick + server::CommandQueue::max_catch_up);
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

TEST_CASE("late commands are guessed from as many of the latest, and made up when they come") {
    const std::vector<Command> to_and_fro{{.forward = 3}, {.forward = -3}};
    server::CommandQueue queue;
    std::vector<Command> due;
    std::vector<Command> guessed;
    queue.receive({.first = 0, .commands = to_and_fro});
    queue.take(due);
    queue.take(due);
    queue.guess(guessed);
    CHECK(guessed == to_and_fro);
    queue.receive({.first = 2, .commands = std::vector<Command>(5)});
    queue.take(due);
    queue.guess(guessed);
    CHECK(due.size() == 4);
    CHECK(guessed.empty());
    CHECK(queue.backlog() == 1);
}
