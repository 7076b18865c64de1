// What a server may say to a real client.

#include "fuzz/hostile.hpp"
#include "fuzz/peer.hpp"
#include "mazewars/harness/bot_player.hpp"
#include "mazewars/sim/perceive.hpp"
#include "mazewars/sim/simulation.hpp"
#include "support/sketch.hpp"

namespace mazewars::fuzz {
namespace {

/// A piece of this mode that is a client's `ChooseLevel` is sent as the server's `LevelChanged`,
/// whose compression and checksum would keep a fuzzer from varying the maze.
constexpr std::uint8_t uncompressed_level = 2;

Bytes message_in(const Piece& piece) {
    using namespace protocol;
    const auto message =
        piece.mode == uncompressed_level ? decode_client_message(piece.bytes) : std::nullopt;
    const auto* command = message ? std::get_if<AdminCommand>(&*message) : nullptr;
    const auto* choice = command != nullptr ? std::get_if<ChooseLevel>(command) : nullptr;
    return choice != nullptr && choice->level ? encode(ServerMessage(LevelChanged{*choice->level}))
                                              : piece.bytes;
}

bool hostile_server(ByteView input) {
    harness::BotPlayer bot(Skill::Hard, 1);
    return play_hostile_server(input, [&bot](client::Client& client, Instant now) {
        bot.steer(client, now);
        insist((client.me() != nullptr) == (client.stage() == client::Stage::Joined));
        std::ignore = protocol::winner_of(protocol::standings(client.room()));
    });
}

/// A whole visit, from the welcome through a few ticks of a match to the next lobby.
Bytes visit_as_pieces(ModeId mode, bool spectating) {
    using namespace protocol;
    const MatchRules rules{.mode = mode,
                           .options = {{"start_tanks", 1}},
                           .teams = spectating ? max_teams : spec_of(mode).least_teams,
                           .pickups = true};
    Room room{.level = {test::room(6, 6)}, .phase = Phase::Playing, .match_rules = rules};
    sim::Simulation simulation(room.level.maze, rules, 1, sim::scoreboard_of(room.scores));
    sim::World& world = simulation.world();
    world.now = {};
    for (const PlayerId id : {PlayerId{0}, PlayerId{1}, PlayerId{2}}) {
        const Team team = rules.teams == 0    ? Team::None
                          : id == PlayerId{1} ? Team::Blue
                                              : static_cast<Team>(rules.teams);
        const bool spectator = spectating && id == PlayerId{0};
        room.members.push_back({.id = id, .name = "Ada", .team = team, .spectator = spectator});
        if (!spectator) {
            simulation.add_player({id, id == PlayerId{2} ? Role::Sphere : Role::Cube, team});
            find_player(world, id)->power_spans.fill({.until = 10s});
        }
    }
    std::vector<Piece> pieces;
    const auto tell = [&](const ServerMessage& message, std::uint8_t kind = 0) {
        pieces.push_back({kind, encode(message)});
    };
    tell(LevelFollows{100});
    for (const RoomEvent& event : catch_up_events(room)) {
        tell(event);
    }
    tell(Welcome{});
    tell(BansListed{{{"Eve", "3f2a", "192.0.2.9", "spam"}}});
    SnapshotWriter writer(0);
    const std::array<Command, 2> commands{{{.forward = 3, .fire = true}, {.ability = true}}};
    for (std::uint32_t tick = 1; tick < 6; ++tick) {
        simulation.step(std::array{sim::PlayerInput{PlayerId{1}, commands}});
        pieces.push_back(
            {1, *writer.write({spectating ? sim::perceive_all(world)
                                          : sim::perceive(world, simulation.pvs_cache(),
                                                          PlayerId{0}, 1s, {})})});
        writer.acknowledge(tick);
    }
    // Far outside the maze, where no honest server would put the player.
    for (int tick = 6; tick < 12 && !spectating; ++tick) {
        const Self lost{.body = {.position = centre_of({500, 500})}, .life = 1};
        pieces.push_back({1, *writer.write({{.now = Tick(tick), .self = lost}})});
    }
    tell(Hit{.victim = PlayerId{1}});
    tell(Award{.player = PlayerId{1}, .team = Team::Blue, .against = side_of(Team::Orange)});
    tell(ChatLine{"Ada", "hi"});
    tell(PauseChanged{true});
    tell(MemberChanged{{.id = PlayerId{1}, .name = "Bo", .admin = true}});
    pieces.push_back(
        {uncompressed_level, encode(ClientMessage(ChooseLevel{{{test::room(3, 2)}}}))});
    tell(MemberLeft{PlayerId{2}});
    tell(MatchEnded{standings(room)});
    tell(Accolades{{{Accolade::Kind::BestAmbush, "Ada", 7, "Bo"}}});
    const Bytes ending = recorded_match(mode, Tick(3));
    tell(ReplayPiece{ReplayPiece::Of::Ending, ending.size(), 0, ending});
    tell(WinsChanged{{2, {{"Ada", {}, PlayerId{1}, 2, 2}, {"Zoe", {Hue::Pine, Mark::Moon}}}}});
    tell(NextGamesOffered{
        {1, {{{}, "One", test::room(3, 2)}, {{}, "Two", {}}}, {{PlayerId{0}, 1}}}});
    tell(NextGameVoted{{PlayerId{9}, 2}});
    tell(PingsMeasured{{{PlayerId{1}, 40}}}, 254);
    tell(LobbyOpened{});
    return series(pieces);
}

} // namespace

bool play_hostile_server(ByteView input,
                         const std::function<void(client::Client&, Instant)>& look) {
    net::Endpoint listener(identity(), {protocol::protocol_id});
    client::Client client(identity(), {.server = {{peer}}});
    Instant now = start;
    const auto exchange = [&](Duration wait) {
        deliver(listener.flush(now), client, now);
        client.steer({.forward = 3, .peek = 1, .fire = true, .heading = Angle::degrees(20)});
        deliver(client.update(now += wait), listener, now);
        return listener.poll_events();
    };
    while (exchange(33ms).empty()) {
    }
    bool saw_match = false;
    for (const Piece& piece : pieces_of(input)) {
        listener.send(net::ConnectionHandle{1}, delivery_of(piece), message_in(piece));
        exchange(wait_after(piece));
        look(client, now);
        saw_match = saw_match || client.interpolated() != nullptr;
    }
    return saw_match && client.health().malformed == 0;
}

std::vector<Bytes> hostile_server_seeds() {
    std::vector<Bytes> seeds;
    seeds.reserve(2 * mode_names.size());
    for (std::size_t mode = 0; mode < 2 * mode_names.size(); ++mode) {
        seeds.push_back(visit_as_pieces(static_cast<ModeId>(mode / 2), mode % 2 == 1));
    }
    return seeds;
}

std::vector<Target> hostile_server_targets() {
    return {{"hostile-server", hostile_server, hostile_server_seeds}};
}

} // namespace mazewars::fuzz
