// Badges, the table of wins and the vote on the next game.
#include "mazewars/maze/analysis.hpp"
#include "mazewars/maze/catalogue.hpp"
#include "mazewars/maze/generator.hpp"
#include "server/next_game_draw.hpp"
#include "server/win_ledger.hpp"
#include "support/session.hpp"

#include <set>

using namespace mazewars;
using protocol::Phase;

namespace {

Level arena(int side) {
    return {.maze = test::room(side, side), .name = fmt::format("Arena {}", side)};
}

server::Config with_vote(server::Config config) {
    config.settings.next_game_vote = true;
    config.spare_levels = {arena(13), arena(14), arena(40)};
    return config;
}

/// Ada and Zoe on a server whose matches are ended by hand.
struct Evening {
    explicit Evening(const server::Config& config)
        : session(config), ada(test::join(session, {.name = "Ada"}).client),
          zoe(test::join(session, {.name = "Zoe"}).client) {}

    [[nodiscard]] const protocol::Room& room() const { return session.server.room(); }

    void order(const protocol::AdminCommand& command) {
        REQUIRE(session.server.administer(command).ok());
        session.run_for(200ms);
    }

    /// Gives the mode and level that were played.
    std::pair<ModeId, Level> play() {
        order(protocol::StartMatch{});
        REQUIRE(room().phase == Phase::Playing);
        std::pair played{room().match_rules.mode, room().level};
        session.run_for(3s);
        order(protocol::EndMatch{});
        return played;
    }

    void vote(client::Client& voter, int game) {
        voter.request(protocol::VoteNextGame{voter.room().ballot.number, game});
        session.run_for(200ms);
    }

    test::SimulatedSession session;
    client::Client& ada;
    client::Client& zoe;
};

protocol::Room room_of(int players) {
    protocol::Room room;
    for (int id = 0; id < players; ++id) {
        room.members.push_back({.id = static_cast<PlayerId>(id), .name = fmt::format("P{}", id)});
    }
    return room;
}

net::PublicKey key_numbered(int number) {
    return harness::numbered_identity(number).public_key();
}

/// "P0 1/2" for one win in two matches.
std::string wins_in(const protocol::WinTable& table) {
    std::string text;
    for (const auto& row : table.rows) {
        text += fmt::format("{}{} {}/{}", text.empty() ? "" : ", ", row.name, row.wins, row.played);
    }
    return text;
}

} // namespace

TEST_CASE("no two players wear the same badge while one is free, whatever they ask for") {
    server::Config config = test::dedicated();
    config.settings.max_players = 80;
    config.settings.bots = 77;
    test::SimulatedSession session(config);
    const Badge of_bot = session.server.room().members.front().badge;
    const BadgeWish wish{of_bot.colour, of_bot.mark};
    const client::Client& first = test::join(session, {.name = "Ada", .badge = wish}).client;
    client::Client& second = test::join(session, {.name = "Zoe", .badge = wish}).client;
    CHECK(first.me()->badge == of_bot);
    CHECK(second.me()->badge.colour == of_bot.colour);

    second.request(protocol::ChooseBadge{{Hue::Red, Mark::Moon}});
    session.run_for(200ms);
    CHECK(first.room().member(second.me()->id)->badge == Badge{Hue::Red, Mark::Moon});
    std::set<std::pair<Hue, Mark>> worn;
    for (const protocol::Member& member : first.room().members) {
        worn.emplace(member.badge.colour, member.badge.mark);
    }
    CHECK(worn.size() == 79);
}

TEST_CASE("a colour is given twice only when all have been given") {
    std::vector<Badge> worn;
    for (std::size_t count = 0; count < 3 * hues.size(); ++count) {
        worn.push_back(badge_for({}, worn));
        CHECK(std::ranges::count(worn, worn.back().colour, &Badge::colour) ==
              static_cast<int>(1 + count / hues.size()));
    }
}

TEST_CASE("the table of wins counts teams, draws and bots sensibly") {
    protocol::Room room = room_of(3);
    room.members[0].team = room.members[2].team = Team::Blue;
    room.members[1].team = Team::Orange;
    room.members[2].bot = true;
    room.match_rules.teams = 2;
    server::WinLedger ledger;
    ledger.enter(room.members[0], key_numbered(0));
    ledger.enter(room.members[1], key_numbered(1));
    ledger.enter(room.members[2], std::nullopt);

    ledger.record(outcome_of(room, 5s, {side_of(Team::Blue)}, EndedBy::Goal));
    ledger.record(outcome_of(room, 5s, {}, EndedBy::Time));
    ledger.record(outcome_of(room, 5s, {side_of(Team::Orange)}, EndedBy::Desertion));
    CHECK(wins_in(ledger.table(room)) == "P0 1/2, P2 1/2, P1 0/2");

    ledger.leave(PlayerId{0});
    ledger.leave(PlayerId{2});
    CHECK(wins_in(ledger.table(room)) == "P0 1/2, P1 0/2");
    // Whoever takes a leaver's id does not take their wins, which come back with the key.
    room.members[0].name = "Other";
    ledger.enter(room.members[0], key_numbered(9));
    room.members[2] = {.id = PlayerId{2}, .name = "Renamed"};
    ledger.enter(room.members[2], key_numbered(0));
    CHECK(wins_in(ledger.table(room)) == "Renamed 1/2, P1 0/2");

    ledger.reset();
    CHECK(ledger.table(room) == protocol::WinTable{});
}

TEST_CASE("a stream of visitors neither grows the table of wins nor pushes its leader out") {
    protocol::Room room = room_of(2);
    server::WinLedger ledger;
    const auto visit = [&](int number, Winners winners) {
        room.members[0].name = fmt::format("V{}", number);
        ledger.enter(room.members[0], key_numbered(number));
        ledger.record(outcome_of(room, 5s, std::move(winners), EndedBy::Time));
        ledger.leave(PlayerId{0});
    };
    visit(0, {room.members[0].solo});
    for (int number = 1; number < int{server::WinLedger::capacity} + 10; ++number) {
        visit(number, {});
    }
    const protocol::WinTable table = ledger.table(room);
    CHECK(table.rows.size() == protocol::WinTable::max_rows);
    CHECK(table.rows.front().name == "V0");
}

TEST_CASE("a late joiner sees the last result, the wins and the vote") {
    Evening evening(with_vote(test::hosted()));
    evening.play();
    evening.vote(evening.ada, 2);
    evening.order(protocol::EndMatch{});
    REQUIRE(evening.room().phase == Phase::Lobby);

    const protocol::Room& seen = test::join(evening.session, {.name = "Late"}).client.room();
    evening.session.run_for(200ms);
    CHECK(seen.phase == Phase::Lobby);
    CHECK(seen.outcome.value() == evening.room().outcome.value());
    CHECK(wins_in(seen.wins) == "Ada 0/1, Zoe 0/1");
    CHECK(seen.ballot == evening.room().ballot);

    evening.zoe.administer(protocol::ResetWins{});
    evening.session.run_for(200ms);
    CHECK(seen.wins.matches == 1);
    evening.order(protocol::ResetWins{});
    CHECK(seen.wins == protocol::WinTable{});
}

TEST_CASE("wins outlast a reconnect under another name, but not an hour of an empty server") {
    Evening evening(test::dedicated());
    const net::Identity identity = harness::numbered_identity(7);
    client::Client& eve = test::join(evening.session, {.name = "Eve"}, identity).client;
    evening.play();
    eve.leave();
    evening.session.run_for(1s);
    client::Client& back = test::join(evening.session, {.name = "Evelyn"}, identity).client;
    evening.session.run_for(200ms);
    CHECK(wins_in(back.room().wins) == "Ada 0/1, Zoe 0/1, Evelyn 0/1");

    for (client::Client* client : {&evening.ada, &evening.zoe, &back}) {
        client->leave();
    }
    evening.session.run_for(1s);
    static_cast<void>(evening.session.server.tick(evening.session.now() + 59min));
    CHECK(evening.room().wins.matches == 1);
    static_cast<void>(evening.session.server.tick(evening.session.now() + 61min));
    CHECK(evening.room().wins.matches == 0);
}

TEST_CASE("the game with the most votes is played, on the maze that its picture showed") {
    Evening evening(with_vote(test::hosted()));
    CHECK_FALSE(evening.room().ballot.open());
    std::set<ModeId> modes{evening.play().first};
    for (const int place : {1, 1, 2, 0}) {
        evening.vote(evening.ada, (place + 1) % 3);
        evening.vote(evening.ada, place);
        const protocol::NextGameBallot ballot = evening.zoe.room().ballot;
        REQUIRE(ballot.games.size() == 3);
        CHECK(ballot.votes.size() == 1);
        const auto [mode, level] = evening.play();
        CHECK(mode == ballot.games[place].mode);
        CHECK(level.maze == ballot.games[place].picture);
        CHECK(evening.room().ballot.games.at(0).mode == mode);
        modes.insert(mode);
    }
    CHECK(modes.size() >= 3);
}

TEST_CASE("a vote counts for nothing once its voter or its ballot has gone") {
    Evening evening(with_vote(test::hosted()));
    evening.play();
    const std::uint8_t first = evening.room().ballot.number;
    evening.play();
    evening.ada.request(protocol::VoteNextGame{first, 1});
    evening.vote(evening.zoe, 2);
    CHECK(evening.room().ballot.votes.size() == 1);
    evening.zoe.leave();
    evening.session.run_for(200ms);
    CHECK(evening.room().ballot.votes.empty());
}

TEST_CASE("a host who sets the mode or the level overrules the vote, for one match") {
    Evening evening(with_vote(test::hosted()));
    evening.play();
    evening.vote(evening.ada, 1);
    MatchSettings settings = evening.room().settings;
    settings.bot_skill = Skill::Hard;
    evening.order(protocol::ChangeSettings{settings});
    CHECK(evening.room().ballot.votes.size() == 1);

    if (GENERATE(true, false)) {
        settings.rules.mode = evening.room().ballot.games.at(2).mode;
        evening.order(protocol::ChangeSettings{settings});
    } else {
        evening.order(protocol::ChooseLevel{arena(9)});
    }
    CHECK_FALSE(evening.ada.room().ballot.open());
    CHECK(evening.play().first == settings.rules.mode);
    CHECK(evening.room().ballot.open());
}

TEST_CASE("a dedicated server offers only its own levels, and goes back to its mode and rotation") {
    server::Config config = with_vote(test::dedicated());
    config.levels = {arena(10), arena(11), arena(12)};
    config.settings.next_game_vote = GENERATE(true, false);
    Evening evening(config);
    CHECK(evening.play() == std::pair(ModeId{}, arena(10)));
    CHECK(evening.play() == std::pair(ModeId{}, arena(11)));
    const protocol::NextGameBallot ballot = evening.room().ballot;
    REQUIRE(ballot.open() == config.settings.next_game_vote);
    for (const protocol::NextGame& game : ballot.games) {
        CHECK(std::ranges::count(config.levels, game.level, &Level::name) == 1);
    }
    evening.vote(evening.ada, 1);
    CHECK((evening.play().first != ModeId{}) == ballot.open());
    CHECK(evening.play() == std::pair(ModeId{}, arena(10)));
}

TEST_CASE("the games on offer suit the players, vary, and follow from the seed") {
    server::Config config = test::hosted();
    config.levels.clear();
    for (const CatalogueEntry& entry : list_levels("no such folder", "maps")) {
        config.spare_levels.push_back(entry.level);
    }
    const int players = GENERATE(2, 6, 30);
    const protocol::Room room = room_of(players);
    server::NextGameDraw draw(config);
    server::NextGameDraw twin(config);
    std::set<std::string> levels;
    for (int round = 0; round < 4; ++round) {
        const protocol::NextGameBallot ballot = draw.ballot_for(room, {});
        CHECK(ballot == twin.ballot_for(room, {}));
        std::set<ModeId> modes;
        for (const protocol::NextGame& game : ballot.games) {
            const PlayerRange suited = analyse(game.picture).players;
            const int crowd = players * spec_of(game.mode).maze_scale;
            CHECK((game.level == "New maze" || (crowd >= suited.fewest && crowd <= suited.most)));
            CHECK(players >= spec_of(game.mode).best_from_players);
            modes.insert(game.mode);
            levels.insert(game.level);
        }
        CHECK(modes.size() == 3);
    }
    CHECK(levels.size() >= 3);
}

TEST_CASE("a ballot is drawn again when a crowd arrives, and a tie can fall either way") {
    server::NextGameDraw draw(with_vote(test::hosted()));
    protocol::Room room = room_of(3);
    room.ballot = draw.ballot_for(room, {});
    room.ballot.votes = {{PlayerId{0}, 0}, {PlayerId{1}, 2}};
    CHECK(draw.ballot_for(room, {}) == room.ballot);
    std::set<bool> planned_won;
    for (int lot = 0; lot < 20; ++lot) {
        planned_won.insert(!draw.winner(room.ballot));
    }
    CHECK(planned_won.size() == 2);

    room.members = room_of(30).members;
    const protocol::NextGameBallot ballot = draw.ballot_for(room, {});
    CHECK(ballot.number != room.ballot.number);
    CHECK(ballot.votes.empty());
}

TEST_CASE("three pictures of the largest level take under 8 KB") {
    const Maze largest = generate_maze(Difficulty::Hard, {max_maze_side, max_maze_side}, 1);
    const protocol::NextGame game{.picture = protocol::ballot_picture(largest)};
    const Bytes bytes =
        encode(protocol::ServerMessage(protocol::NextGamesOffered{{.games = {game, game, game}}}));
    CHECK(bytes.size() < 8000);
    CHECK(protocol::decode_server_message(bytes).has_value());
    CHECK_FALSE(protocol::decode_server_message(encode(
        protocol::ServerMessage(protocol::NextGamesOffered{{.games = {{.picture = largest}}}}))));
}
