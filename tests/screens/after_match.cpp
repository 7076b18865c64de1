// The slow replay, the final leaderboard, and the playback of a replay.
#include "mazewars/screens/playback_screen.hpp"
#include "mazewars/screens/results_screen.hpp"
#include "mazewars/screens/slow_replay_screen.hpp"
#include "screens/cockpit.hpp"

using namespace mazewars;
using ui::Key;

namespace {

/// Player n is named "Pn" and came n-th from 0.
protocol::Outcome outcome_of(int players) {
    protocol::Outcome outcome{.map = "Citadel", .length = 125s};
    for (int i = 0; i < players; ++i) {
        outcome.players.push_back({{.id = static_cast<PlayerId>(i), .name = fmt::format("P{}", i)},
                                   {.hits = players - i, .shots = 4 * (players - i)}});
    }
    for (protocol::Standing& row : outcome.players) {
        row.tally.score = 10 * row.tally.hits;
    }
    outcome.winners = {outcome.players[0].member.side()};
    return outcome;
}

/// Half a minute of three bots.
const Bytes& recorded_match() {
    static const Bytes file = [] {
        server::Config config = test::hosted();
        config.host_token = {};
        config.start_at_once = true;
        config.settings = {.rules = {.options = {{"win_score", 10'000}}, .time_limit = 30s},
                           .bots = 3,
                           .record = true};
        test::SimulatedSession table(config);
        replay::Recorder recorder({});
        Bytes bytes;
        bool ended = false;
        table.on_tick = [&](server::TickOutput& output) {
            if (output.frame) {
                replay::RecordedTick& frame = *output.frame;
                ended = frame.last;
                std::ranges::copy(recorder.add(std::move(frame)), std::back_inserter(bytes));
            }
        };
        REQUIRE(table.run_until([&] { return ended; }, 40s));
        return bytes;
    }();
    return file;
}

/// Where the view from above has its first player: by the pupil, which alone is black.
std::optional<ui::Vec> first_player_from_above(const screens::Screen& screen) {
    ui::DrawList list(test::block_fonts);
    list.start(ui::smallest_window, 1);
    screen.draw(list);
    for (const ui::DrawList::Item& item : list.items()) {
        if (const auto* disc = std::get_if<ui::shapes::Circle>(&item.shape);
            disc != nullptr && disc->colour == Colour{0, 0, 0}) {
            return disc->centre;
        }
    }
    return std::nullopt;
}

struct Results {
    Results(const protocol::Room& room, PlayerId me)
        : screen(test::block_fonts, room, last, chat, me, {}), driver(screen) {}

    client::LastMatch last;
    hud::ChatBox chat;
    screens::ResultsScreen screen;
    test::ScreenDriver driver;
};

struct Viewing {
    explicit Viewing(const Bytes& file = recorded_match())
        : screen(test::block_fonts, *replay::Playback::open(file), settings), driver(screen) {}

    void wait(Duration duration) {
        for (; duration > 0s; duration -= 50ms) {
            driver.update(50ms);
        }
        // The controls hide when they are left alone.
        driver.point_at({1, 1});
    }

    profile::Settings settings;
    screens::PlaybackScreen screen;
    test::ScreenDriver driver;
};

} // namespace

TEST_CASE("the final leaderboard tells the winner, a loser and a spectator apart") {
    const auto [me, words] = GENERATE(std::pair{0, "Victory You came 1st of 4 with 40 points"},
                                      std::pair{2, "P0 wins You came 3rd of 4 with 20 points"},
                                      std::pair{9, "P0 wins with 40 points"});
    const protocol::Room room{.outcome = outcome_of(4)};
    Results results(room, static_cast<PlayerId>(me));
    const test::ScreenDriver& driver = results.driver;
    CHECK(driver.shows(words));
    CHECK(driver.shows("2:05"));
    CHECK(driver.shows("25%"));
}

TEST_CASE("in a draw nobody is told that they won or lost") {
    protocol::Room room{.outcome = outcome_of(2)};
    room.outcome->winners.clear();
    Results results(room, PlayerId{0});
    const test::ScreenDriver& driver = results.driver;
    CHECK(driver.shows("A draw"));
    CHECK_FALSE((driver.shows("Victory") || driver.shows("wins")));
}

TEST_CASE("the last player of the winning team has won") {
    protocol::Outcome outcome = outcome_of(2);
    outcome.players[0].member.team = Team::Blue;
    outcome.players[1].member.team = Team::Orange;
    outcome.teams = {{Team::Orange, {.score = 90}}, {Team::Blue, {.score = 20}}};
    outcome.winners = {side_of(Team::Orange)};
    const protocol::Room room{.outcome = outcome};
    Results results(room, PlayerId{1});
    CHECK(results.driver.shows("Victory for Orange"));
}

TEST_CASE("a long final leaderboard opens at the player's own row") {
    const protocol::Room room{.outcome = outcome_of(128)};
    Results results(room, PlayerId{100});
    test::ScreenDriver& driver = results.driver;
    CHECK(driver.shows("P100"));
    CHECK_FALSE(driver.shows("P65"));
    driver.tap(Key::PageUp);
    CHECK(driver.shows("P65"));
}

TEST_CASE("the final leaderboard leads to the lobby or the main menu, even if nobody played") {
    const protocol::Room room{.outcome = protocol::Outcome{}};
    Results results(room, PlayerId{0});
    test::ScreenDriver& driver = results.driver;
    CHECK(driver.shows("Nobody played"));
    driver.tap(Key::Escape);
    CHECK(driver.yielded<screens::Back>() != nullptr);
    driver.click("Main menu");
    CHECK(driver.yielded<screens::Leave>() != nullptr);
}

TEST_CASE("a host with guests is asked before the final leaderboard closes the game") {
    const protocol::Room room{.members = {{.id = PlayerId{0}, .host = true}, {.id = PlayerId{1}}},
                              .outcome = outcome_of(2)};
    Results results(room, PlayerId{0});
    test::ScreenDriver& driver = results.driver;
    driver.click("Main menu");
    driver.tap(Key::Escape);
    CHECK(driver.intents.empty());
    driver.click("Main menu");
    driver.click("Close the game");
    CHECK(driver.yielded<screens::Leave>() != nullptr);
}

TEST_CASE("one key plays again: a host starts the match, and a guest becomes ready") {
    protocol::Room room{.members = {{.id = PlayerId{0}, .host = true}, {.id = PlayerId{1}}},
                        .outcome = outcome_of(2)};
    Results host(room, PlayerId{0});
    host.driver.shortcut('r');
    CHECK(host.driver.sent<protocol::AdminCommand, protocol::StartMatch>() != nullptr);

    Results guest(room, PlayerId{1});
    guest.driver.shortcut('r');
    REQUIRE(guest.driver.yielded<protocol::Request>() != nullptr);
    CHECK(std::get<protocol::SetReady>(*guest.driver.yielded<protocol::Request>()).ready);
    room.members[1].ready = true;
    guest.driver.update();
    host.driver.update();
    CHECK(guest.driver.shows("You are ready"));
    CHECK(host.driver.shows("1 of 1 ready for another"));
}

TEST_CASE("the keys for chat open it on the results too, where an R is only a letter") {
    const protocol::Room room{.members = {{.id = PlayerId{0}, .host = true}, {.id = PlayerId{1}}},
                              .outcome = outcome_of(2)};
    Results results(room, PlayerId{0});
    test::ScreenDriver& driver = results.driver;
    driver.tap(GENERATE(Key::Enter, Key::T));
    driver.shortcut('r');
    driver.type("rematch?");
    driver.tap(Key::Enter);
    REQUIRE(driver.intents.size() == 1);
    CHECK(std::get<protocol::Say>(*driver.yielded<protocol::Request>()).text == "rematch?");
    driver.shortcut('r');
    CHECK(driver.yielded<protocol::AdminCommand>() != nullptr);
}

TEST_CASE("the results show the accolades, and offer the replay") {
    const protocol::Room room{.outcome = outcome_of(3)};
    Results results(room, PlayerId{0});
    results.last.accolades = {{protocol::Accolade::Kind::BestAmbush, "P1", 20, "P0"},
                              {protocol::Accolade::Kind::Nemesis, "P2", 4}};
    results.driver.click("Watch replay");
    CHECK(results.driver.shows("Best ambush P1 on P0 Your nemesis P2 hit you 4 times"));
    CHECK(*results.driver.yielded<screens::UseLastMatch>() == screens::UseLastMatch::Watch);
    results.driver.click("Save replay");
    CHECK(*results.driver.yielded<screens::UseLastMatch>() == screens::UseLastMatch::Save);
}

TEST_CASE("what won a match is replayed slowly in each mode, and can be skipped") {
    const auto [mode, title] =
        GENERATE(std::pair{"deathmatch", "The winning "}, std::pair{"flag", "The winning capture"},
                 std::pair{"siege", "The last blow"});
    server::Config config = test::dedicated();
    config.start_at_once = true;
    config.settings = {
        .rules = {*mode_named(mode), {{"win_score", 20}, {"captures", 1}, {"factory_health", 10}}},
        .bots = 2,
        .allow_spectators = true};
    test::SimulatedSession session(config);
    const client::Client& client = test::join(session, {.name = "Ada", .spectate = true}).client;
    REQUIRE(session.run_until([&] { return client.last_match().ending.complete(); }, 10min));

    const profile::Settings settings;
    const Bytes& ending = client.last_match().ending.bytes();
    screens::SlowReplayScreen screen(test::block_fonts, *replay::Playback::open(ending), settings);
    test::ScreenDriver driver(screen);
    CHECK(driver.shows(title));
    const Instant began = driver.now;
    while (!screen.over() && driver.now - began < 10s) {
        driver.update(50ms);
    }
    CHECK(in_seconds(driver.now - began) == Approx(4.5).margin(0.5));

    screens::SlowReplayScreen skipped(test::block_fonts, *replay::Playback::open(ending), settings);
    test::ScreenDriver impatient(skipped);
    impatient.tap(Key::F12);
    CHECK_FALSE(skipped.over());
    impatient.tap(Key::W);
    CHECK(skipped.over());
}

TEST_CASE("a winning shot is shown from above if its shooter did not see it land") {
    const bool turns_away = GENERATE(false, true);
    test::Cockpit cockpit(test::with_rules({.options = {{"win_score", 10}}}));
    const Angle aim = cockpit.aim(*cockpit.host, *cockpit.ann);
    cockpit.face(aim);
    cockpit.driver.tap(Key::MouseLeft);
    cockpit.play(100ms);
    cockpit.face(aim + Angle::degrees(turns_away ? 90 : 0));
    const client::Download& ending = cockpit.client->last_match().ending;
    REQUIRE(cockpit.play_until([&] { return ending.complete(); }, 10s));

    screens::SlowReplayScreen screen(test::block_fonts, *replay::Playback::open(ending.bytes()),
                                     cockpit.settings);
    const test::ScreenDriver driver(screen);
    CHECK(driver.shows("Host hits Ann"));
    CHECK(first_player_from_above(screen).has_value() == turns_away);
}

TEST_CASE("a replay plays from its countdown, pauses and changes speed") {
    Viewing viewing;
    viewing.wait(5200ms);
    CHECK(viewing.driver.shows("0:02 / 0:30"));
    viewing.driver.tap(Key::Space);
    viewing.wait(5s);
    CHECK(viewing.driver.shows("0:02 / 0:30"));
    CHECK_FALSE(viewing.screen.needs().full_rate);

    viewing.driver.click("Faster");
    viewing.driver.tap(Key::Up);
    viewing.driver.click("Play");
    viewing.wait(2s);
    CHECK(viewing.driver.shows("4× "));
    CHECK(viewing.driver.shows("0:10 / 0:30"));
}

TEST_CASE("a replay seeks either way, by its bar and by keys") {
    Viewing viewing;
    viewing.driver.tap(Key::Space);
    viewing.driver.click_at(viewing.driver.control("Seek")->rect.centre());
    CHECK(viewing.driver.shows("0:13 / 0:30"));
    viewing.driver.tap(Key::Left);
    CHECK(viewing.driver.shows("0:08 / 0:30"));
    viewing.driver.tap(Key::Home);
    CHECK(viewing.driver.shows("0:00 / 0:30"));
    viewing.driver.tap(Key::Escape);
    CHECK(viewing.driver.yielded<screens::Back>() != nullptr);
}

TEST_CASE("a replay ends with its winner, and plays again from the start") {
    Viewing viewing;
    viewing.driver.tap(Key::End);
    const protocol::Outcome outcome = replay::Playback::open(recorded_match())->summary().outcome;
    CHECK(viewing.driver.shows(protocol::winner_of(outcome) + " wins"));
    viewing.wait(3s);
    CHECK(viewing.driver.shows("Hits"));
    viewing.driver.click("Play");
    CHECK_FALSE(viewing.driver.shows(" wins"));
    CHECK(viewing.driver.shows("0:00 / 0:30"));
}

TEST_CASE("a replay that was cut short names no winner") {
    Bytes half = recorded_match();
    half.resize(half.size() / 2);
    Viewing viewing(half);
    viewing.driver.tap(Key::End);
    CHECK(viewing.driver.shows("The recording ends here"));
    CHECK_FALSE(viewing.driver.shows(" wins"));
}

TEST_CASE("the view from above zooms about the pointer, pans, and goes back to the whole maze") {
    Viewing viewing;
    test::ScreenDriver& driver = viewing.driver;
    driver.tap(Key::Space);
    const auto first_player = [&] { return first_player_from_above(viewing.screen).value(); };
    const auto apart = [](ui::Vec a, ui::Vec b) { return std::hypot(a.x - b.x, a.y - b.y); };
    const ui::Vec fitted = first_player();
    const ui::Vec middle = driver.control("Maze")->rect.centre();

    driver.point_at(middle);
    driver.input.wheel.y = 3;
    driver.update();
    const ui::Vec zoomed = first_player();
    CHECK(apart(zoomed, middle) == Approx(1.95 * apart(fitted, middle)).epsilon(0.1));

    driver.hold(Key::MouseLeft);
    driver.point_at(middle + ui::Vec{30, -20});
    driver.let_go(Key::MouseLeft);
    CHECK(apart(first_player(), zoomed + ui::Vec{30, -20}) < 1.5);

    driver.click("Whole maze");
    CHECK(first_player() == fitted);
    driver.tap(Key::PadRightTrigger);
    CHECK(apart(first_player(), middle) > 1.3 * apart(fitted, middle));
}

TEST_CASE("a replay is watched through a player's eyes, with their score") {
    Viewing viewing;
    viewing.driver.tap(Key::Space);
    viewing.driver.click_at(viewing.driver.control("Seek")->rect.centre());
    CHECK_FALSE(viewing.driver.shows(" of 3"));
    viewing.driver.tap(Key::M);
    CHECK(viewing.driver.shows("1st of 3"));
    viewing.driver.click("Next player");
    CHECK(viewing.driver.shows(" of 3"));
    CHECK_FALSE(viewing.driver.shows("1st of 3"));
    viewing.driver.click("From above");
    CHECK_FALSE(viewing.driver.shows(" of 3"));
}
