// Voting on the next game, and choosing a badge.
#include "mazewars/screens/lobby_screen.hpp"
#include "mazewars/screens/results_screen.hpp"
#include "mazewars/screens/settings_screen.hpp"
#include "support/screen_driver.hpp"
#include "support/session.hpp"

using namespace mazewars;

namespace {

/// A host and a guest, just after a match.
struct BetweenMatches {
    BetweenMatches() {
        test::start_match(session);
        host.administer(protocol::EndMatch{});
        REQUIRE(session.run_until([this] { return host.room().ballot.open(); }));
    }

    static server::Config voting() {
        server::Config config = test::hosted();
        config.settings.next_game_vote = true;
        return config;
    }

    void deliver(test::ScreenDriver& driver) {
        driver.deliver_to(host);
        session.run_for(200ms);
        driver.update();
    }

    test::SimulatedSession session{voting()};
    client::Client& host = test::join_as_host(session).client;
    client::Client& guest =
        test::join(session, {.name = "Zoe", .badge = {Hue::Red, Mark::Moon}}).client;
    hud::ChatBox chat;
};

} // namespace

TEST_CASE_METHOD(BetweenMatches, "the final leaderboard takes votes by mouse, keys and gamepad") {
    const PlayerId me = host.me()->id;
    screens::ResultsScreen screen(test::block_fonts, host.room(), host.last_match(), chat, me, {});
    test::ScreenDriver driver(screen);
    CHECK(driver.shows("0 of 2 voted"));
    CHECK(driver.shows("Play again"));
    const auto vote_seen_by_guest = [&] {
        deliver(driver);
        return guest.room().ballot.choice_of(me);
    };
    driver.click("Next game/3");
    CHECK(vote_seen_by_guest() == 2);
    CHECK(driver.shows("1 of 2 voted"));
    driver.tap(ui::Key::Digit1);
    CHECK(vote_seen_by_guest() == 0);
    driver.tap(ui::Key::PadX);
    CHECK(vote_seen_by_guest() == 1);

    const ModeId chosen = host.room().ballot.games.at(1).mode;
    driver.click("Play next");
    driver.deliver_to(host);
    REQUIRE(session.run_until([&] { return guest.room().phase == protocol::Phase::Playing; }));
    CHECK(guest.room().match_rules.mode == chosen);
}

TEST_CASE_METHOD(BetweenMatches,
                 "the lobby has the last result, the vote, the wins and the badges") {
    screens::LobbyScreen screen(test::block_fonts, host.room(), chat, {.me = host.me()->id});
    profile::Settings settings;
    test::ScreenDriver driver(screen, test::storing_in(settings));
    CHECK(driver.shows("A draw in deathmatch on Test"));
    CHECK(driver.shows("Wins after 1 match"));
    driver.click("Next game/2");
    driver.click("Reset");
    driver.click("Reset the wins");
    deliver(driver);
    CHECK(guest.room().ballot.votes_for(1) == 1);
    CHECK(driver.shows("No wins yet"));

    driver.click("Colour and mark");
    driver.click("Colour/pine");
    CHECK(settings.player.badge == BadgeWish{Hue::Pine, host.me()->badge.mark});
}

TEST_CASE("a colour and a mark are chosen in the settings") {
    profile::Settings settings;
    screens::SettingsScreen screen(test::block_fonts, settings);
    test::ScreenDriver driver(screen, test::storing_in(settings));
    driver.click("Player");
    driver.update();
    driver.click("Mark/heart");
    CHECK(settings.player.badge == BadgeWish{.mark = Mark::Heart});
    driver.click("Colour/violet");
    CHECK(settings.player.badge == BadgeWish{Hue::Violet, Mark::Heart});
}
