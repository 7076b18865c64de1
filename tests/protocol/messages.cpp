#include "mazewars/protocol/messages.hpp"

#include "mazewars/base/random.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/maze/generator.hpp"
#include "mazewars/protocol/bits.hpp"
#include "mazewars/protocol/status.hpp"
#include "mazewars/protocol/words.hpp"
#include "support/catch.hpp"

using namespace mazewars;
using namespace mazewars::protocol;

namespace {

template <typename Kind>
Kind events_after_travel(const Kind& events) {
    return std::get<Kind>(
        std::get<RoomEvent>(decode_server_message(encode(ServerMessage(events))).value()));
}

Room busy_room() {
    Room room;
    const MatchRules rules{
        .options = {{"win_score", 100'000}}, .time_limit = 90s, .respawn = false, .teams = 2};
    apply(room, SettingsChanged{{.name = "Zoë's",
                                 .rules = rules,
                                 .max_players = 128,
                                 .bots = 3,
                                 .fill_to = 9,
                                 .bot_skill = Skill::Hard,
                                 .difficulty = Difficulty::Hard,
                                 .allow_spectators = true,
                                 .listed = false,
                                 .record = true},
                                true});
    apply(room, LevelChanged{{generate_maze(Difficulty::Easy, 4, 1), "Name", "Author"}, true});
    apply(room, MemberJoined{{.id = PlayerId{143}, .name = "Eve", .spectator = true}});
    apply(room, MemberJoined{{.id = PlayerId{7}, .name = "Bo", .team = Team::Orange, .bot = true}});
    apply(room, MemberJoined{{PlayerId{2}, "Ada", Role::Cube, Team::Blue, false, true}});
    apply(room, MatchBegan{200, rules});
    apply(room, Hit{Tick(40),
                    PlayerId{7},
                    Team::Orange,
                    PlayerId{2},
                    Team::Blue,
                    false,
                    {10, 10},
                    {-5, -5}});
    apply(room, Award{Tick(41), 7, PlayerId{143}, Team::Blue, Side{999}, {-Points::most, 0}});
    apply(room, PingsMeasured{{{PlayerId{2}, 1023}}});
    return room;
}

} // namespace

TEST_CASE("catch-up events sent over the wire rebuild the same room") {
    Room room = busy_room();
    if (GENERATE(false, true)) {
        apply(room, MatchEnded{outcome_of(room, 5s, {side_of(Team::Blue)}, EndedBy::Admin)});
    }
    Room copy;
    for (const RoomEvent& event : catch_up_events(room)) {
        protocol::apply(
            copy, std::get<RoomEvent>(decode_server_message(encode(ServerMessage(event))).value()));
    }
    CHECK(copy.settings == room.settings);
    CHECK(copy.has_password);
    CHECK(copy.level == room.level);
    CHECK(copy.members == room.members);
    CHECK(copy.phase == room.phase);
    CHECK(copy.match_number == 200);
    CHECK(copy.match_rules == room.match_rules);
    CHECK(copy.scores == room.scores);
    CHECK(copy.outcome == room.outcome);
}

TEST_CASE("an outcome names the winners that it was given, and puts them first") {
    const Room room = busy_room();
    const Outcome upset = outcome_of(room, 5s, {side_of(Team::Blue)}, EndedBy::Goal);
    CHECK(winner_of(upset) == "Blue team");
    CHECK(upset.teams[0].team == Team::Blue);
    CHECK(winner_of(outcome_of(room, 5s, {}, EndedBy::Time)).empty());
}

TEST_CASE("who has been firing is told only in the result") {
    Room room = busy_room();
    const Bytes status = encode(details_of(room));
    const std::vector<RoomEvent> before = catch_up_events(room);
    apply(room, ShotFired{PlayerId{7}, Team::Orange});
    CHECK(encode(details_of(room)) == status);
    const auto on_wire = [](const RoomEvent& event) { return encode(ServerMessage(event)); };
    CHECK(std::ranges::equal(catch_up_events(room), before, {}, on_wire, on_wire));
    CHECK(outcome_of(room, 5s, {}, EndedBy::Time).players[0].tally.shots == 1);
}

TEST_CASE("awards and orders cross the wire whole") {
    const Award award{Tick(9), 3, PlayerId{4}, Team::Pink, Side{700}, {50, 1}};
    CHECK(events_after_travel(award) == award);
    const Order order{200, {EntityId{1}, EntityId{65'535}}, Cell{511, 2}, EntityId{7}};
    CHECK(std::get<Order>(decode_client_message(encode(ClientMessage(order))).value()) == order);
}

TEST_CASE("standings leave out spectators, and a team keeps the score of a player who leaves") {
    Room room = busy_room();
    const Outcome outcome = standings(room);
    REQUIRE(outcome.players.size() == 2);
    CHECK(outcome.players[0].member.name == "Bo");
    CHECK(outcome.players[1].tally.score == -5);
    apply(room, MemberLeft{PlayerId{7}});
    CHECK(standings(room).teams[0].team == Team::Orange);
    CHECK(standings(room).teams[0].tally.score == 10);
}

TEST_CASE("the largest maze with every kind of tile arrives whole") {
    Random random(1);
    Maze maze(max_maze_side, max_maze_side);
    for (const Cell cell : maze.cells()) {
        maze.set(cell, static_cast<Tile>(random.between(0, static_cast<int>(Tile::LastWall))));
    }
    CHECK(events_after_travel(LevelChanged{{maze}}).level.maze == maze);
    CHECK(encode(ServerMessage(LevelChanged{{maze}})).size() < 200'000);
}

TEST_CASE("a maze is compressed, and one that is damaged on the way is refused") {
    CHECK(encode(ServerMessage(LevelChanged{{Maze(max_maze_side, max_maze_side)}})).size() < 1000);
    const Bytes bytes =
        encode(ServerMessage(LevelChanged{{generate_maze(Difficulty::Easy, 4, 1)}}));
    for (std::size_t place = 1; place < bytes.size(); ++place) {
        Bytes damaged = bytes;
        damaged[place] ^= 0xff;
        CHECK_FALSE(decode_server_message(damaged));
    }
}

TEST_CASE("a hit takes seven bytes, with its points") {
    const Hit hit{Tick(4000), PlayerId{29}, Team::None, PlayerId{3},
                  Team::None, true,         {10, 10},   {-5, -5}};
    CHECK(events_after_travel(hit) == hit);
    CHECK(encode(ServerMessage(hit)).size() == 7);
}

TEST_CASE("text is made printable and cut to its limit on the way out") {
    const ChatLine line = events_after_travel(ChatLine{"a\nb", std::string(399, 'x') + "é"});
    CHECK(line.name == "a b");
    CHECK(line.text == std::string(399, 'x'));
}

TEST_CASE("a message that is cut short or has bytes to spare is refused") {
    for (const RoomEvent& event : catch_up_events(busy_room())) {
        Bytes bytes = encode(ServerMessage(event));
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            REQUIRE_FALSE(decode_server_message(ByteView(bytes).first(size)));
        }
        bytes.push_back(0);
        CHECK_FALSE(decode_server_message(bytes));
    }
}

TEST_CASE("a message with a control character in its text is refused") {
    Bytes bytes = encode(ClientMessage(Say{"A"}));
    REQUIRE(decode_client_message(bytes));
    int refused = 0;
    for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit) {
        Bytes damaged = bytes;
        damaged[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
        const auto message = decode_client_message(damaged);
        refused += message ? 0 : 1;
        if (const auto* request = message ? std::get_if<Request>(&*message) : nullptr) {
            const std::string& text = std::get<Say>(*request).text;
            CHECK(printable(text) == text);
        }
    }
    CHECK(refused > 0);
}

TEST_CASE("whatever random bytes decode to encodes to a message that means the same") {
    Random random(2);
    int accepted = 0;
    for (int round = 0; round < 20'000; ++round) {
        Bytes bytes(random.between(1, 6));
        std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random.next()); });
        if (const auto message = decode_server_message(bytes)) {
            ++accepted;
            const Bytes again = encode(*message);
            REQUIRE(encode(decode_server_message(again).value()) == again);
        }
        if (const auto message = decode_client_message(bytes)) {
            REQUIRE(encode(*message) == bytes);
        }
    }
    CHECK(accepted > 10);
}

TEST_CASE("a status survives the wire, and the longest summary fits one small datagram") {
    const Details details = details_of(busy_room());
    CHECK(details.summary.people == 1);
    CHECK(details.summary.bots == 1);
    CHECK(decode_details(encode(details)) == details);
    const std::string endless(1000, 'x');
    CHECK(encode(Summary{endless, endless, endless}).size() <= 360);
}

TEST_CASE("numbers near a guess are short, and far ones still arrive") {
    for (const int sent : {0, 1, -1, 1000, -70'000, 500'000'000}) {
        BitWriter writer;
        int value = sent;
        code_near(writer, value, 0, 1, INT32_MIN, INT32_MAX);
        const Bytes bytes = writer.finish();
        CHECK((bytes.size() == 1) == (std::abs(sent) <= 1));
        BitReader reader(bytes);
        int received = 7;
        code_near(reader, received, 0, 1, INT32_MIN, INT32_MAX);
        CHECK(reader.finish());
        CHECK(received == sent);
    }
}

TEST_CASE("low bits widen to the nearest number across a wrap") {
    CHECK(widen(2, 8, 254) == 258);
    CHECK(widen(254, 8, 258) == 254);
    CHECK(widen(255, 8, 0) == -1);
}

TEST_CASE("a name is tidied") {
    CHECK(*clean_name("  Ada   Lovelace\t") == "Ada Lovelace");
    CHECK(*clean_name("Ａｄａ\u00A0e\u0301") == "Ada é");
    CHECK(*clean_name("迷路の王") == "迷路の王");
    CHECK(clean_name(std::string(20, 'x')).ok());
}

TEST_CASE("a name that is empty, too long or deceitful is refused with the cause") {
    const auto refusal = [](std::u32string_view name) {
        return clean_name(from_code_points(name)).error().message;
    };
    CHECK_THAT(refusal(U"  "), mentions("empty"));
    CHECK_THAT(refusal(U"\u200D"), mentions("empty"));
    CHECK_THAT(refusal(std::u32string(21, U'x')), mentions("at most 20"));
    CHECK_THAT(refusal(std::u32string(100'000, U'x')), mentions("at most 20"));
    CHECK_THAT(refusal(U"a\x1b[2J"), mentions("U+001B"));
    CHECK_THAT(refusal(std::u32string{'a', 0x202E, 'b'}), mentions("U+202E"));
    CHECK_THAT(refusal(U"a\u200Bb"), mentions("U+200B"));
    CHECK_THAT(refusal(U"\u3164"), mentions("invisible"));
    CHECK_THAT(clean_name("\xff").error().message, mentions("UTF-8"));
}

TEST_CASE("names that a reader could confuse look alike") {
    for (const char* forged : {"mallory", "MALLORY", "Маllоrу", "Ma11ory", "MaIIory", "Mall0ry",
                               "rnallory", "Mal lory", "Mallóry", "Mal\u200Dlory"}) {
        INFO(forged);
        CHECK(look_alike("Mallory", forged));
    }
    CHECK(look_alike("Νίκος", "νίκος"));
    CHECK_FALSE(look_alike("Mallory", "Malory"));
    CHECK_FALSE(look_alike("Guest 1", "Guest 11"));
    CHECK_FALSE(look_alike("かぎ", "かき"));
}
