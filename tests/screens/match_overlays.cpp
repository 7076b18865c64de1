// The chat and the menu over a match.

#include "mazewars/screens/lobby_screen.hpp"
#include "screens/cockpit.hpp"

using namespace mazewars;
using test::Cockpit;
using test::with_rules;
using ui::Key;

TEST_CASE("chat is typed over the match, sent by Enter and fades by itself") {
    Cockpit cockpit;
    cockpit.driver.tap(Key::Enter);
    cockpit.driver.type("good luck");
    cockpit.driver.tap(Key::Enter);
    cockpit.play(200ms);
    CHECK(cockpit.ann->client.room().chat.back().text == "good luck");
    CHECK(cockpit.driver.shows("good luck"));
    CHECK(cockpit.screen.needs().captured_mouse);
    cockpit.play(10s);
    CHECK_FALSE(cockpit.driver.shows("good luck"));
    cockpit.driver.tap(Key::T);
    CHECK(cockpit.driver.shows("good luck"));
}

TEST_CASE("a line that is half typed when the match ends can be finished") {
    Cockpit cockpit;
    cockpit.driver.tap(Key::T);
    cockpit.driver.type("good ");
    cockpit.client->administer(protocol::EndMatch{});
    cockpit.play(3s);
    REQUIRE(cockpit.client->room().phase == protocol::Phase::Finished);
    CHECK_FALSE(cockpit.screen.over());

    SECTION("over the last frame") {
        cockpit.driver.type("game");
        cockpit.driver.tap(Key::Enter);
        CHECK(cockpit.screen.over());
    }
    SECTION("in the lobby, if that opens first") {
        cockpit.client->administer(protocol::EndMatch{});
        cockpit.play(200ms);
        CHECK(cockpit.screen.over());
        client::Client& client = *cockpit.client;
        screens::LobbyScreen lobby(test::block_fonts, client.room(), cockpit.chat,
                                   {.me = client.me()->id});
        test::ScreenDriver driver(lobby);
        driver.type("game");
        driver.tap(Key::Enter);
        driver.deliver_to(client);
    }
    cockpit.play(200ms);
    CHECK(cockpit.ann->client.room().chat.back().text == "good game");
}

TEST_CASE("Escape throws a line of chat away") {
    Cockpit cockpit;
    cockpit.driver.tap(Key::T);
    cockpit.driver.type("never mind");
    cockpit.driver.tap(Key::Escape);
    cockpit.driver.tap(Key::T);
    CHECK_FALSE(cockpit.driver.shows("never mind"));
}

TEST_CASE("team chat is for the team alone, until Tab turns it to everyone") {
    Cockpit cockpit(with_rules({.teams = 2}));
    REQUIRE(cockpit.client->me()->team != cockpit.ann->client.me()->team);
    CHECK(cockpit.driver.shows("Blue 0 Orange 0"));
    const bool widened = GENERATE(false, true);
    cockpit.driver.tap(Key::Y);
    if (widened) {
        cockpit.driver.tap(Key::Tab);
    }
    cockpit.driver.type("go left");
    cockpit.driver.tap(Key::Enter);
    cockpit.play(200ms);
    CHECK(cockpit.driver.shows("go left"));
    CHECK(cockpit.ann->client.room().chat.empty() != widened);
}

TEST_CASE("the match runs on behind the menu, which changes the role and the theme") {
    Cockpit cockpit;
    cockpit.driver.tap(Key::Escape);
    cockpit.driver.click("Role");
    cockpit.driver.click("Theme");
    cockpit.play(2s);
    CHECK(cockpit.client->me()->role == Role::Cube);
    CHECK(cockpit.settings.video.theme == render::Theme::Alto);
    CHECK(cockpit.driver.yielded<screens::StoreSettings>() != nullptr);
    CHECK(cockpit.driver.shows("9:58"));
    cockpit.driver.click("Settings");
    CHECK(cockpit.driver.yielded<screens::Open>()->page == screens::Page::Settings);
    cockpit.driver.click("Resume");
    CHECK(cockpit.screen.needs().captured_mouse);
    CHECK(cockpit.client->health().shots_fired == 0);
}

TEST_CASE("the menu, or a loss of focus, pauses a match only while nobody else is in it") {
    Cockpit cockpit;
    cockpit.driver.input.focus_lost = true;
    cockpit.play(100ms);
    CHECK(cockpit.screen.needs().captured_mouse);

    cockpit.ann->client.leave();
    cockpit.play(200ms);
    if (GENERATE(false, true)) {
        cockpit.driver.input.focus_lost = true;
    } else {
        cockpit.driver.tap(Key::Escape);
    }
    cockpit.play(200ms);
    const Tick paused_at = cockpit.table.server.world()->now;
    cockpit.play(3s);
    CHECK(cockpit.driver.shows("Paused"));
    CHECK(cockpit.table.server.world()->now == paused_at);

    SECTION("until the menu closes") {
        cockpit.driver.tap(Key::Escape);
    }
    SECTION("until someone joins") {
        test::join(cockpit.table, {.name = "Bo"});
    }
    cockpit.play(500ms);
    CHECK_FALSE(cockpit.driver.shows("Paused"));
    CHECK(cockpit.table.server.world()->now > paused_at);
}

TEST_CASE("the menu says why a switch is refused, and closes when one is made") {
    server::Config config = test::hosted(test::room(40, 40));
    config.settings.rules.teams = 2;
    Cockpit cockpit(config);
    cockpit.driver.tap(Key::Escape);
    cockpit.driver.click("Orange");
    cockpit.play(12s);
    CHECK(cockpit.driver.shows("uneven"));
    cockpit.driver.click("Spectate");
    CHECK(cockpit.driver.shows("Watch the rest of the match?"));
    cockpit.driver.click("Watch");
    cockpit.play(300ms);
    CHECK(cockpit.client->me()->spectator);
    CHECK_FALSE(cockpit.driver.shows("Resume"));
}

TEST_CASE("a key turns the minimap's close-up on and off, and that is stored") {
    Cockpit cockpit;
    cockpit.driver.shortcut('v');
    CHECK(cockpit.settings.video.minimap_close_up);
    cockpit.driver.tap(Key::PadRightStick);
    CHECK_FALSE(cockpit.settings.video.minimap_close_up);
}

TEST_CASE("the host's menu mutes, kicks, bans and ends the match, asking first") {
    Cockpit cockpit;
    cockpit.driver.tap(Key::Escape);
    const auto answer = [&](std::string_view control, std::string_view reply) {
        cockpit.driver.click(control);
        cockpit.driver.click(reply);
        cockpit.play(300ms);
    };
    SECTION("mute") {
        answer("Player/Ann", "Hide chat");
        answer("Player/Ann", "Mute");
        CHECK(cockpit.client->ignores("Ann"));
        CHECK(cockpit.ann->client.me()->muted);
    }
    SECTION("kick") {
        answer("Player/Ann", "Cancel");
        CHECK(cockpit.ann->client.stage() == client::Stage::Joined);
        answer("Player/Ann", "Kick");
        CHECK(cockpit.ann->client.ending()->reason == protocol::DisconnectReason::Kicked);
    }
    SECTION("ban") {
        cockpit.driver.click("Bans");
        CHECK(cockpit.driver.shows("Nobody is banned"));
        cockpit.driver.click("Close");
        answer("Player/Ann", "Ban address");
        REQUIRE(cockpit.table.server.bans().size() == 1);
        CHECK(cockpit.table.server.bans().front().source_prefix);
    }
    SECTION("end") {
        answer("End match", "End it");
        CHECK(cockpit.table.server.room().phase == protocol::Phase::Finished);
    }
    SECTION("leave") {
        answer("Leave", "Stay");
        CHECK(cockpit.driver.yielded<screens::Leave>() == nullptr);
        answer("Leave", "Close the game");
        CHECK(cockpit.driver.yielded<screens::Leave>() != nullptr);
    }
}

TEST_CASE("a guest's menu has none of the host's controls") {
    Cockpit cockpit;
    test::MatchWindow guest(cockpit.table, *cockpit.ann);
    test::ScreenDriver& driver = guest.driver;
    driver.tap(Key::PadStart);
    CHECK(driver.control("End match") == nullptr);
    driver.click("Player/Host");
    CHECK(driver.control("Hide chat") != nullptr);
    CHECK(driver.control("Kick") == nullptr);
    driver.click("Cancel");
    driver.click("Leave");
    CHECK(driver.yielded<screens::Leave>() != nullptr);
}
