// Datagrams before and after decryption, and the game's messages, in both directions.

#include "fuzz/hostile.hpp"
#include "mazewars/base/log.hpp"
#include "mazewars/harness/bot_player.hpp"
#include "mazewars/protocol/command_batch.hpp"
#include "mazewars/protocol/snapshot.hpp"
#include "mazewars/protocol/status.hpp"
#include "mazewars/server/server.hpp"
#include "mazewars/sim/perceive.hpp"
#include "mazewars/sim/simulation.hpp"
#include "net/dialer.hpp"
#include "net/packets.hpp"
#include "support/sketch.hpp"
#include "support/typed_messages.hpp"

#include <ranges>

namespace mazewars::fuzz {
namespace {

using net::Delivery;

constexpr net::Address peer = net::Address::v4({192, 0, 2, 1}, 1);
constexpr Instant start{1h};
const Bytes token{1, 2, 3};

const net::Identity& identity() {
    static const net::Identity only({});
    return only;
}

/// The low bit of a segment's mode is its class, and the rest the time that passes after it.
Delivery delivery_of(const Piece& segment) {
    return segment.mode % 2 == 0 ? Delivery::Reliable : Delivery::Unreliable;
}

Duration wait_after(const Piece& segment) {
    return (1 + segment.mode / 2) * 33ms;
}

template <typename Receiver>
void deliver(const std::vector<net::Datagram>& datagrams, Receiver& receiver, Instant now) {
    for (const net::Datagram& datagram : datagrams) {
        receiver.receive({peer, datagram.bytes}, now);
    }
}

net::Endpoint advertising_listener() {
    net::Endpoint listener(identity(), {});
    listener.set_status({Bytes(300, 1), Bytes(3000, 2)});
    return listener;
}

/// Each message has only one encoding.
bool read_typed(ByteView input) {
    const auto message = test::Post::decode(input);
    const auto encode = [](const auto& any) { return test::Post::encode(any); };
    insist(!message || std::ranges::equal(std::visit(encode, *message), input));
    return message.has_value();
}

bool plain_to_server(ByteView input) {
    net::Endpoint listener = advertising_listener();
    Instant now = start;
    std::size_t sent = 0;
    std::size_t answered = 0;
    for (const Piece& segment : pieces_of(input)) {
        std::ignore = listener.packet_filter().classify(segment.bytes);
        listener.receive({peer, segment.bytes}, now);
        sent += segment.bytes.size();
        for (const net::Datagram& answer : listener.flush(now += wait_after(segment))) {
            answered += answer.bytes.size();
        }
        insist(answered <= sent);
    }
    return answered > 0;
}

/// What a stranger sends to connect and to ask for a status, and what the server answers.
std::pair<std::vector<Piece>, std::vector<Piece>> plain_conversation() {
    net::Endpoint listener = advertising_listener();
    net::Dialer dialer(identity(), 0, {{peer}});
    net::DetailsQuery details({peer});
    std::pair<std::vector<Piece>, std::vector<Piece>> said;
    for (int round = 0; round < 3; ++round) {
        std::vector<net::Datagram> questions = details.flush(start + round * 1s);
        questions.push_back({peer, net::SummaryQuery().ask({}, start)});
        std::ranges::move(dialer.flush(start + round * 1s), std::back_inserter(questions));
        deliver(questions, listener, start + round * 1s);
        const std::vector<net::Datagram> answers = listener.flush(start + round * 1s);
        deliver(answers, dialer, start + round * 1s);
        for (const net::Datagram& question : questions) {
            said.first.push_back({0, question.bytes});
        }
        for (const net::Datagram& answer : answers) {
            said.second.push_back({0, answer.bytes});
        }
    }
    return said;
}

/// The random number that a question carries and its answer must echo.
std::uint64_t& echo_in(net::PlaintextPacket& packet) {
    return std::visit(
        [](auto& kind) -> std::uint64_t& {
            if constexpr (requires { kind.attempt; }) {
                return kind.attempt;
            } else if constexpr (requires { kind.cookie; }) {
                return kind.cookie.attempt;
            } else if constexpr (requires { kind.echo; }) {
                return kind.echo.token;
            } else {
                return kind.token;
            }
        },
        packet);
}

/// `segment` with the right echo, as a hostile server would give it, if it is a packet at all.
net::Datagram in_answer(const Bytes& question, const Piece& segment) {
    auto asked = net::decode_plain(question);
    auto answer = net::decode_plain(segment.bytes);
    if (!asked || !answer) {
        return {peer, segment.bytes};
    }
    echo_in(*answer) = echo_in(*asked);
    return {peer, net::encode(*answer)};
}

template <typename Asker>
void answer_with(const std::vector<Piece>& pieces, Asker& asker) {
    Instant now = start;
    Bytes question;
    for (const Piece& segment : pieces) {
        for (const net::Datagram& datagram : asker.flush(now += wait_after(segment))) {
            question = datagram.bytes;
        }
        asker.receive(in_answer(question, segment), now);
    }
}

bool plain_to_client(ByteView input) {
    const std::vector<Piece> pieces = pieces_of(input);
    net::Dialer dialer(identity(), 0, {{peer}});
    answer_with(pieces, dialer);
    net::DetailsQuery details({peer});
    answer_with(pieces, details);
    std::ignore = details.answer();
    const net::SummaryQuery summaries;
    return std::ranges::count_if(pieces, [&](const Piece& segment) {
               return summaries.read(in_answer(summaries.ask({}, start), segment), start)
                   .has_value();
           }) > 0;
}

bool read_status(ByteView input) {
    const bool summary = protocol::decode_summary(input).has_value();
    return protocol::decode_details(input) || summary;
}

/// Seals each segment as a peer with the keys would, so that the frames inside are read.
bool sealed_to(net::Perspective side, ByteView input) {
    const net::Perspective sender =
        side == net::Perspective::Server ? net::Perspective::Client : net::Perspective::Server;
    const std::size_t header = net::sealed_header_bytes(sender);
    net::start_sodium();
    net::Connection connection(side, {}, 0, start);
    connection.send(Delivery::Reliable, Bytes(5000));
    Instant now = start;
    std::uint8_t counter = 0;
    for (const Piece& segment : pieces_of(input)) {
        Bytes packet(header + segment.bytes.size());
        packet[0] = net::sealed_flag >> 8;
        packet[1] = counter;
        std::ranges::copy(segment.bytes, packet.data() + header);
        net::seal(packet, header, counter++, {});
        connection.receive(packet, now);
        std::ignore = connection.take_messages();
        for (const Bytes& reply : connection.flush(now += wait_after(segment))) {
            insist(reply.size() <= net::max_datagram_bytes);
        }
    }
    return connection.stats().packets_received > 0;
}

std::vector<Bytes> sealed_seeds() {
    net::start_sodium();
    net::Connection connection(net::Perspective::Server, {}, 0, start);
    connection.send(Delivery::Reliable, Bytes(1500));
    connection.send(Delivery::Unreliable, Bytes(1500));
    connection.send(Delivery::Unreliable, Bytes(5));
    std::vector<Bytes> packets = connection.flush(start);
    packets.push_back(connection.challenge(1));
    connection.close({.text = "Bye"});
    std::ranges::move(connection.flush(start + 1s), std::back_inserter(packets));
    std::vector<Piece> pieces(packets.size());
    for (std::size_t counter = 0; counter < packets.size(); ++counter) {
        insist(net::unseal(packets[counter], net::sealed_header_bytes(net::Perspective::Server),
                           counter, {}, pieces[counter].bytes));
    }
    return {series(pieces)};
}

bool hostile_client(ByteView input) {
    log::set_level(log::Severity::Off);
    server::Server server({.levels = {{test::room(6, 6)}}, .host_token = token}, identity());
    net::Dialer dialer(identity(), protocol::protocol_id, {{peer}});
    Instant now = start;
    const auto exchange = [&](Duration wait) {
        deliver(dialer.flush(now), server, now);
        deliver(server.tick(now += wait).datagrams, dialer, now);
        std::ignore = dialer.poll_messages();
    };
    while (dialer.state() == net::DialerState::Connecting) {
        exchange(33ms);
    }
    for (const Piece& segment : pieces_of(input)) {
        dialer.send(delivery_of(segment), segment.bytes);
        exchange(wait_after(segment));
        // A Hello is answered only once the maze has been acknowledged.
        for (int round = 0; round < 6 && server.room().members.empty(); ++round) {
            exchange(33ms);
        }
        while (server.world() != nullptr && server.world()->now < Tick(0)) {
            exchange(33ms);
        }
    }
    return server.world() != nullptr && server.dropped() == 0;
}

std::vector<Bytes> hostile_client_seeds() {
    using namespace protocol;
    std::vector<Piece> pieces;
    for (const ClientMessage& message :
         std::vector<ClientMessage>{Hello{.name = "Eve", .host_token = token},
                                    Say{"hi", true},
                                    Order{0, {EntityId{1}}, Cell{1, 1}, EntityId{2}},
                                    ChooseRole{Role::Cube},
                                    ChooseTeam{Team::Blue},
                                    SetReady{true},
                                    SetSpectating{false},
                                    SetPaused{true},
                                    ChangeSettings{{.rules = {.teams = 2},
                                                    .max_players = 4,
                                                    .bots = 2,
                                                    .record = true,
                                                    .next_game_vote = true}},
                                    SetPassword{"x"},
                                    ChooseLevel{Level{test::room(5, 4)}},
                                    Kick{PlayerId{1}},
                                    Mute{PlayerId{0}},
                                    ChooseBadge{{Hue::Red, Mark::Moon}},
                                    StartMatch{},
                                    EndMatch{},
                                    VoteNextGame{254, 1},
                                    ResetWins{},
                                    Say{"/vote kick #1"},
                                    Say{"/status"},
                                    Unban{"Eve"},
                                    ConsoleLine{"status"},
                                    StartMatch{}}) {
        pieces.push_back({0, encode(message)});
    }
    const Command command{3, -1, 1, true, true, Angle::degrees(30), Subtick(0)};
    pieces.push_back({1, encode(CommandBatch{0, 0, {{.forward = 1}, command, command}}, 1)});
    return {series(pieces)};
}

/// Each piece is an order, or else a player's coming or going, and then some ticks.
bool give_orders(ModeId mode, ByteView input) {
    constexpr std::size_t most_pieces = 40;
    const MatchRules rules{
        .mode = mode,
        .options = {{"start_tanks", 3}, {"build_seconds", 1}, {"factory_health", 10}},
        .teams = spec_of(mode).least_teams};
    Scores scores;
    sim::Simulation simulation(test::sketch({"############", "#..........#", "#.########.#",
                                             "#....#.....#", "#..........#", "############"}),
                               rules, 1, sim::scoreboard_of(scores));
    const auto add = [&](int number) {
        simulation.add_player({static_cast<PlayerId>(number), Role::Cube,
                               static_cast<Team>(rules.teams > 0 ? 1 + number % 2 : 0)});
    };
    add(0);
    add(1);
    const sim::World& world = simulation.world();
    simulation.world().now = {};
    bool obeyed = false;
    for (const Piece& piece : pieces_of(input) | std::views::take(most_pieces)) {
        const int who = piece.mode % 3;
        const auto message = protocol::decode_client_message(piece.bytes);
        if (const Order* order = message ? std::get_if<Order>(&*message) : nullptr) {
            obeyed = simulation.give_order(static_cast<PlayerId>(who), *order).ok() || obeyed;
        } else if (piece.bytes.size() % 2 == 0) {
            add(who);
        } else {
            simulation.remove_player(static_cast<PlayerId>(who));
        }
        for (int tick = 0; tick < piece.mode / 8; ++tick) {
            simulation.step({});
        }
        insist(std::ranges::adjacent_find(world.entities, std::greater_equal{}, &Entity::id) ==
               world.entities.end());
        insist(std::ranges::all_of(world.entities, [&](const Entity& entity) {
            return world.maze.is_floor(cell_at(entity.position));
        }));
    }
    return obeyed;
}

bool orders_to_every_mode(ByteView input) {
    bool obeyed = false;
    for (std::size_t mode = 0; mode < mode_names.size(); ++mode) {
        obeyed = give_orders(static_cast<ModeId>(mode), input) || obeyed;
    }
    return obeyed;
}

/// Every verb from each player, for the first units of a match.
std::vector<Bytes> order_seeds() {
    std::vector<Piece> pieces{{24, {}}};
    for (std::uint8_t turn = 0; turn < 16; ++turn) {
        Order order{
            static_cast<std::uint8_t>(turn / 2), {}, Cell{1 + turn % 10, 4}, EntityId{65'533}};
        for (const int id : {65'535, 16, 17, 18, 19, 20, 21, 22}) {
            order.units.push_back(static_cast<EntityId>(id));
        }
        pieces.push_back(
            {static_cast<std::uint8_t>(120 + turn % 2), encode(protocol::ClientMessage(order))});
    }
    return {series(pieces)};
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
    for (const RoomEvent& event : catch_up_events(room)) {
        tell(event);
    }
    tell(Welcome{});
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
    tell(LevelChanged{{test::room(3, 2)}});
    tell(MemberLeft{PlayerId{2}});
    tell(MatchEnded{standings(room)});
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
    for (const Piece& segment : pieces_of(input)) {
        listener.send(net::ConnectionHandle{1}, delivery_of(segment), segment.bytes);
        exchange(wait_after(segment));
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

std::vector<Target> network_targets() {
    const auto statuses = [] {
        const auto details = protocol::details_of({.members = {{.name = "Ada"}}});
        return std::vector{encode(details), encode(details.summary)};
    };
    return {
        {"plain-to-server", plain_to_server,
         [] { return std::vector<Bytes>{series(plain_conversation().first)}; }},
        {"plain-to-client", plain_to_client,
         [] { return std::vector<Bytes>{series(plain_conversation().second)}; }},
        {"status", read_status, statuses},
        {"sealed-to-server",
         [](ByteView input) { return sealed_to(net::Perspective::Server, input); }, sealed_seeds},
        {"sealed-to-client",
         [](ByteView input) { return sealed_to(net::Perspective::Client, input); }, sealed_seeds},
        {"typed", read_typed,
         [] { return std::vector<Bytes>{test::Post::encode(test::full_parcel())}; }},
        {"hostile-client", hostile_client, hostile_client_seeds},
        {"orders", orders_to_every_mode, order_seeds},
        {"hostile-server", hostile_server, hostile_server_seeds},
    };
}

} // namespace mazewars::fuzz
