// The final leaderboard, and the playback of a replay.
#include "mazewars/screens/playback_screen.hpp"
#include "mazewars/screens/results_screen.hpp"
#include "support/screen_driver.hpp"
#include "support/session.hpp"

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

struct Viewing {
    explicit Viewing(const Bytes& file = recorded_match())
        : screen(fonts, *replay::Playback::open(file), settings), driver(screen) {}

    void wait(Duration duration) {
        for (; duration > 0s; duration -= 50ms) {
            driver.update(50ms);
        }
        // The controls hide when they are left alone.
        driver.point_at({1, 1});
    }

    test::BlockFonts fonts;
    profile::Settings settings;
    screens::PlaybackScreen screen;
    test::ScreenDriver driver;
};

} // namespace

TEST_CASE("the final leaderboard tells the winner, a loser and a spectator apart") {
    const test::BlockFonts fonts;
    const auto [me, words] = GENERATE(std::pair{0, "Victory You came 1st of 4 with 40 points"},
                                      std::pair{2, "P0 wins You came 3rd of 4 with 20 points"},
                                      std::pair{9, "P0 wins with 40 points"});
    const protocol::Room room{.outcome = outcome_of(4)};
    screens::ResultsScreen screen(fonts, room, static_cast<PlayerId>(me), {});
    const test::ScreenDriver driver(screen);
    CHECK(driver.shows(words));
    CHECK(driver.shows("2:05"));
    CHECK(driver.shows("25%"));
}

TEST_CASE("in a draw nobody is told that they won or lost") {
    const test::BlockFonts fonts;
    protocol::Room room{.outcome = outcome_of(2)};
    room.outcome->winners.clear();
    screens::ResultsScreen screen(fonts, room, PlayerId{0}, {});
    const test::ScreenDriver driver(screen);
    CHECK(driver.shows("A draw"));
    CHECK_FALSE((driver.shows("Victory") || driver.shows("wins")));
}

TEST_CASE("the last player of the winning team has won") {
    const test::BlockFonts fonts;
    protocol::Outcome outcome = outcome_of(2);
    outcome.players[0].member.team = Team::Blue;
    outcome.players[1].member.team = Team::Orange;
    outcome.teams = {{Team::Orange, {.score = 90}}, {Team::Blue, {.score = 20}}};
    outcome.winners = {side_of(Team::Orange)};
    const protocol::Room room{.outcome = outcome};
    screens::ResultsScreen screen(fonts, room, PlayerId{1}, {});
    CHECK(test::ScreenDriver(screen).shows("Victory for Orange"));
}

TEST_CASE("a long final leaderboard opens at the player's own row") {
    const test::BlockFonts fonts;
    const protocol::Room room{.outcome = outcome_of(128)};
    screens::ResultsScreen screen(fonts, room, PlayerId{100}, {});
    test::ScreenDriver driver(screen);
    CHECK(driver.shows("P100"));
    CHECK_FALSE(driver.shows("P60"));
    driver.tap(Key::PageUp);
    CHECK(driver.shows("P60"));
}

TEST_CASE("the final leaderboard leads to the lobby or the main menu, even if nobody played") {
    const test::BlockFonts fonts;
    const protocol::Room room{.outcome = protocol::Outcome{}};
    screens::ResultsScreen screen(fonts, room, PlayerId{0}, {});
    test::ScreenDriver driver(screen);
    CHECK(driver.shows("Nobody played"));
    driver.tap(Key::Enter);
    CHECK(driver.yielded<screens::Back>() != nullptr);
    driver.click("Main menu");
    CHECK(driver.yielded<screens::Leave>() != nullptr);
}

TEST_CASE("a host with guests is asked before the final leaderboard closes the game") {
    const test::BlockFonts fonts;
    const protocol::Room room{.members = {{.id = PlayerId{0}, .host = true}, {.id = PlayerId{1}}},
                              .outcome = outcome_of(2)};
    screens::ResultsScreen screen(fonts, room, PlayerId{0}, {});
    test::ScreenDriver driver(screen);
    driver.click("Main menu");
    driver.tap(Key::Escape);
    CHECK(driver.intents.empty());
    driver.click("Main menu");
    driver.click("Close the game");
    CHECK(driver.yielded<screens::Leave>() != nullptr);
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
    // By the pupil, which alone is black.
    const auto first_player = [&] {
        ui::DrawList list(viewing.fonts);
        list.start(driver.input.size, 1);
        viewing.screen.draw(list);
        for (const ui::DrawList::Item& item : list.items()) {
            if (const auto* disc = std::get_if<ui::shapes::Circle>(&item.shape);
                disc != nullptr && disc->colour == Colour{0, 0, 0}) {
                return disc->centre;
            }
        }
        throw std::runtime_error("no player is drawn");
    };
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
