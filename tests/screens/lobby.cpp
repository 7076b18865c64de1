#include "mazewars/screens/lobby_screen.hpp"
#include "screens/menus.hpp"
#include "support/session.hpp"

namespace mazewars::screens {
namespace {

using test::ScreenDriver;
using ui::Key;

/// A player's lobby, whose intents go to a real server.
struct SeatedLobby {
    SeatedLobby(test::SimulatedSession& at, test::SimulatedClient& guest)
        : table(&at), client(&guest.client),
          screen(block_fonts, client->room(), chat,
                 {client->me()->id,
                  {"10.0.0.2:4000"},
                  {},
                  [this](const std::string& name) { return client->ignores(name); },
                  two_levels}) {}

    /// Sends what the screen has asked for, and waits for the answers.
    void settle() {
        driver.deliver_to(*client);
        table->run_for(1s);
        driver.update(1s);
    }
    void click(std::string_view name) {
        driver.click(name);
        settle();
    }

    test::SimulatedSession* table;
    client::Client* client;
    hud::ChatBox chat;
    LobbyScreen screen;
    ScreenDriver driver{screen};
};

TEST_CASE("the lobby") {
    test::SimulatedSession game(test::hosted());
    SeatedLobby host(game, test::join_as_host(game));
    SeatedLobby guest(game, test::join(game, {.name = "Zoe"}));
    const protocol::Room& room = game.server.room();
    host.settle();

    SECTION("loses none of the host's quick clicks, and shows the guest the result") {
        for (int i = 0; i < 28; ++i) {
            host.driver.click("Bots");
        }
        host.settle();
        guest.settle();
        CHECK(guest.driver.shows("30/30"));
        CHECK_FALSE(guest.driver.control("Bots")->enabled);
        CHECK(guest.driver.control("Start match") == nullptr);
        check_layout(host.driver);
        check_layout(guest.driver);
    }
    SECTION("carries a guest's role, readiness and words") {
        guest.click("Cube");
        guest.click("Ready");
        guest.driver.fill("Chat", " hello ");
        guest.driver.tap(Key::Enter);
        guest.settle();
        host.settle();
        CHECK(guest.client->me()->role == Role::Cube);
        CHECK(host.driver.shows("1 of 1 ready"));
        CHECK(host.driver.shows("hello"));
        host.click("Start match");
        CHECK(room.phase == protocol::Phase::Playing);
    }
    SECTION("is readied and started from a gamepad") {
        guest.driver.steer_to("Ready");
        guest.driver.tap(Key::PadA);
        guest.settle();
        CHECK(guest.client->me()->ready);
        guest.driver.update();
        guest.driver.update();
        CHECK(guest.driver.form().focused() == "Not ready");
        host.driver.tap(Key::PadStart);
        host.settle();
        CHECK(room.phase == protocol::Phase::Playing);
    }
    SECTION("lets the host change the level, and reroll a generated one") {
        host.click("Levels…");
        host.click("Generated maze");
        const Maze first = room.level.maze;
        host.click("Reroll");
        CHECK(room.generated);
        CHECK((room.level.maze != first));
    }
    SECTION("lets a guest hide a player's chat, and only the host do more") {
        guest.click("Player/Host");
        CHECK(guest.driver.control("Kick") == nullptr);
        guest.click("Hide chat");
        CHECK(guest.client->ignores("Host"));
        host.click("Player/Zoe");
        host.click("Mute");
        CHECK(guest.client->me()->muted);
        host.click("Player/Zoe");
        host.click("Kick");
        CHECK(guest.client->ending()->reason == protocol::DisconnectReason::Kicked);
    }
    SECTION("asks before a guest leaves, or a host closes the game on others") {
        host.driver.tap(Key::Escape);
        CHECK(host.driver.yielded<Leave>() == nullptr);
        host.driver.click("Close the game");
        CHECK(host.driver.yielded<Leave>() != nullptr);
        guest.driver.tap(Key::Escape);
        guest.driver.tap(Key::Enter);
        CHECK(guest.driver.yielded<Leave>() != nullptr);
    }
}

TEST_CASE("the host's lobby lets browsers in, and then shows their address") {
    const protocol::Room room = adas_room();
    hud::ChatBox chat;
    bool admitted = false;
    LobbyScreen screen(
        block_fonts, room, chat,
        {.addresses = {"10.0.0.2:4000"}, .admits_browsers = [&] { return admitted; }});
    ScreenDriver driver(screen);
    driver.click("Browsers may join");
    CHECK(driver.yielded<AdmitBrowsers>()->admitted);
    CHECK_FALSE(driver.shows("http://"));
    admitted = true;
    driver.update();
    CHECK(driver.shows("http://10.0.0.2:4000"));
    check_layout(driver);
    driver.click("Browsers may join");
    CHECK_FALSE(driver.yielded<AdmitBrowsers>()->admitted);
}

TEST_CASE("a lobby tells the rules and how friends join, and offers a badge in every mode") {
    protocol::Room room = adas_room();
    room.settings.rules.mode = *mode_named(GENERATE("deathmatch", "flag", "siege", "hunt"));
    hud::ChatBox chat;
    LobbyScreen screen(block_fonts, room, chat, {.admits_browsers = [] { return false; }});
    ScreenDriver driver(screen);
    CHECK(driver.shows(spec_of(room.settings.rules.mode).summary));
    CHECK(driver.shows("choose Join Game"));
    CHECK(driver.control("Colour and mark") != nullptr);
    check_layout(driver);
    room.members.push_back({.id = PlayerId{1}, .name = "Zoe"});
    driver.update();
    CHECK_FALSE(driver.shows("choose Join Game"));
}

TEST_CASE("a lobby lists the bans once there are any, and a double click lifts only one") {
    const protocol::Room room = adas_room();
    hud::ChatBox chat;
    std::vector<protocol::BanEntry> bans;
    LobbyScreen screen(block_fonts, room, chat, {.list_bans = [&] { return bans; }});
    ScreenDriver driver(screen);
    CHECK(driver.control("Bans") == nullptr);

    bans = {{"Eve", "aaaa", ""}, {"Mallory", "bbbb", "192.0.2.7"}};
    driver.update();
    check_layout(driver);
    driver.click("Bans");
    CHECK(driver.shows("anyone at 192.0.2.7"));
    const ui::Vec first = driver.control("Lift/bbbb")->rect.centre();
    CHECK(first.y < driver.control("Lift/aaaa")->rect.y);
    driver.click_at(first);
    driver.click_at(first);
    REQUIRE(driver.intents.size() == 1);
    CHECK(driver.sent<protocol::AdminCommand, protocol::Unban>()->who == "bbbb");
    CHECK_FALSE(driver.shows("Lifted"));
    bans.pop_back();
    driver.update();
    CHECK(driver.shows("Lifted"));
}

} // namespace
} // namespace mazewars::screens
