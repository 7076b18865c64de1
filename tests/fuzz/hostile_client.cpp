// What reaches a server: a client's messages, orders to each mode, and lines for the console.

#include "dedicated/console.hpp"
#include "fuzz/peer.hpp"
#include "mazewars/base/log.hpp"
#include "mazewars/protocol/command_batch.hpp"
#include "mazewars/sim/simulation.hpp"
#include "net/dialer.hpp"
#include "support/loopback.hpp"
#include "support/scratch_folder.hpp"
#include "support/sketch.hpp"

#include <ranges>
#include <sstream>

namespace mazewars::fuzz {
namespace {

const Bytes host_token{1, 2, 3};

/// A real Server, and a connection to it that has yet to say anything.
class ConnectedPeer {
public:
    ConnectedPeer() {
        log::set_level(log::Severity::Off);
        while (dialer_.connection() == nullptr && !dialer_.close_reason()) {
            exchange();
        }
    }

    void send(const Piece& piece) {
        dialer_.send(delivery_of(piece), piece.bytes);
        exchange(wait_after(piece));
        // A Hello is answered only once the maze has been acknowledged.
        for (int round = 0; round < 6 && server.room().members.empty(); ++round) {
            exchange();
        }
    }

    void exchange(Duration wait = 33ms) {
        deliver(dialer_.flush(now_), server, now_);
        const server::TickOutput output = server.tick(now_ += wait);
        deliver(output.datagrams, dialer_, now_);
        std::ignore = dialer_.poll_messages();
        for (const server::RemoteLine& line : output.remote_lines) {
            server.answer(line.from, line.text);
        }
    }

    server::Server server{
        {.levels = {{test::room(6, 6)}}, .host_token = host_token, .match_age = tuning::countdown},
        identity()};

private:
    net::Dialer dialer_{identity(), protocol::protocol_id, {{peer}}};
    Instant now_ = start;
};

bool hostile_client(ByteView input) {
    ConnectedPeer admin;
    server::Config config = admin.server.config();
    config.admins = {fingerprint(identity().public_key())};
    admin.server.reconfigure(config);
    for (const Piece& piece : pieces_of(input)) {
        admin.send(piece);
    }
    return admin.server.world() != nullptr && admin.server.dropped() == 0;
}

/// Every message, and then a match of `mode`.
Bytes hostile_client_seed(ModeId mode) {
    using namespace protocol;
    const MatchRules rules{.mode = mode, .teams = 2, .pickups = true};
    std::vector<Piece> pieces;
    const auto say = [&](const std::vector<ClientMessage>& messages, std::uint8_t wait = 0) {
        for (const ClientMessage& message : messages) {
            pieces.push_back({wait, encode(message)});
        }
    };
    say({ConsoleLine{"status"},
         Hello{.name = "Eve", .host_token = host_token},
         Say{"hi", true},
         ChooseRole{Role::Cube},
         ChooseTeam{Team::Blue},
         SetReady{true},
         SetSpectating{false},
         SetPaused{true},
         ChangeSettings{
             {.rules = rules, .max_players = 4, .bots = 2, .record = true, .next_game_vote = true}},
         SetPassword{"x"},
         RerollMaze{},
         ChooseLevel{Level{test::room(5, 4)}},
         Kick{PlayerId{1}},
         Mute{PlayerId{0}},
         Mute{PlayerId{0}, false},
         ChooseBadge{{Hue::Red, Mark::Moon}},
         StartMatch{},
         EndMatch{},
         FetchReplay{},
         VoteNextGame{254, 1},
         ResetWins{},
         Unban{"Eve"}});
    // Slowly, since a newcomer must wait half a minute to call a vote.
    say({Say{"/help"}, Say{"/motd"}, Say{"/key"}, Say{"/status"}, Say{"//"}, Say{"/no"},
         Say{"/yes"}, Say{"/vote"}, Say{"/vote kick #1"}, Say{"/vote map none"},
         Say{"/vote mode none"}, Say{"/vote shuffle"}},
        254);
    say({StartMatch{}, Order{0, {EntityId{1}}, Cell{1, 1}, EntityId{2}}});
    const Command command{3, -1, 1, true, true, Angle::degrees(30), Subtick(0)};
    pieces.push_back({1, encode(CommandBatch{0, 0, {{.forward = 1}, command, command}}, 1)});
    return series(pieces);
}

/// The console reaches its Server through a Hosting, which would wait for a real tick each time. So
/// it is given one that has stopped, and a Server apart.
server::Hosting stopped_hosting() {
    server::Hosting hosting = test::host(test::on_loopback());
    hosting.finish();
    return hosting;
}

bool type_at_console(ByteView input) {
    // Names of files stay within the working folder, so that no device is read.
    if (text_of(input).find_first_of("/\\") != std::string_view::npos) {
        return false;
    }
    ConnectedPeer eve;
    eve.send({0, encode(protocol::ClientMessage(protocol::Hello{.name = "Eve"}))});
    static server::Hosting hosting = stopped_hosting();
    static const test::ScratchFolder data;
    const dedicated::Console console{.hosting = hosting,
                                     .data_folder = data.path(),
                                     .run = [&](const auto& job) { return job(eve.server); }};
    constexpr int most_lines = 24;
    std::istringstream lines{std::string(text_of(input))};
    bool obeyed = true;
    std::string line;
    for (int count = 0; count < most_lines && std::getline(lines, line); ++count) {
        obeyed = dedicated::obey(line, "Console", console).ok() && obeyed;
        eve.exchange();
    }
    return obeyed;
}

std::vector<Bytes> console_seeds() {
    std::vector<std::string> scripts{
        "set name Den\nset time-limit = 1.5\nset motd 'Hi'\nset admins []\npassword x\nsay hi\n"
        "set maps ['standoff', {map = 'citadel', mode = 'flag'}]\nmaps\nmap generated\n"
        "nextmap standoff\nhelp\ninvite\nmute Eve\nunmute #0\nkick Eve\nquit",
        "set teams 2\nbots 2\nmove Eve orange\nshuffle\nlock\nunlock\n"
        "banip Eve for 2h because spam\nbans\nunban Eve"};
    for (const std::string_view mode : mode_names) {
        scripts.push_back(
            fmt::format("set mode {}\nbots 1\nstart\npause\nresume\nstatus\nend\nresetwins", mode));
    }
    return texts(scripts)();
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

} // namespace

std::vector<Target> hostile_client_targets() {
    return {{"hostile-client", hostile_client, [] { return for_each_mode(hostile_client_seed); }},
            {"console", type_at_console, console_seeds},
            {"orders", orders_to_every_mode, order_seeds}};
}

} // namespace mazewars::fuzz
