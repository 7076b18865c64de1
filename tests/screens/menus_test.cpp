#include "mazewars/maze/generator.hpp"
#include "mazewars/screens/backdrop.hpp"
#include "mazewars/screens/connecting_screen.hpp"
#include "mazewars/screens/guest_menu.hpp"
#include "mazewars/screens/host_screen.hpp"
#include "mazewars/screens/join_screen.hpp"
#include "mazewars/screens/main_menu.hpp"
#include "screens/menus.hpp"

namespace mazewars::screens {
namespace {

using test::ScreenDriver;
using ui::Key;

struct OpenMainMenu {
    profile::Settings settings{.player = {"Ada"}};
    MainMenu menu{block_fonts, settings, two_levels};
    ScreenDriver driver{menu, test::storing_in(settings)};
};

TEST_CASE_METHOD(OpenMainMenu, "the main menu is worked by keys, the gamepad and the pointer") {
    driver.tap(Key::Enter);
    CHECK(driver.yielded<PlayBots>() != nullptr);
    driver.tap(Key::PadDown);
    driver.tap(Key::PadA);
    CHECK(name_of(driver.yielded<PlayBots>()->setup.mode) == "siege");
    driver.tap(Key::PadDown);
    driver.tap(Key::PadA);
    CHECK(driver.yielded<Open>()->page == Page::HostGame);
    driver.click("Quit");
    CHECK(driver.yielded<Quit>() != nullptr);
    check_layout(driver);
}

TEST_CASE_METHOD(
    OpenMainMenu,
    "the tutorial is offered to a newcomer until they answer, and is in nobody's way") {
    CHECK(driver.form().focused() == "Play vs Bots");
    const bool taken = GENERATE(true, false);
    driver.steer_to(taken ? "Take the tutorial" : "No thanks");
    driver.tap(Key::PadA);
    CHECK((driver.yielded<PlayChallenge>() != nullptr) == taken);
    CHECK(driver.control("No thanks") == nullptr);
    CHECK(driver.form().focused() == "Play vs Bots");

    settings.hints_seen = {.controls = true};
    driver.update();
    CHECK(driver.control("No thanks") == nullptr);
}

TEST_CASE("a browser's guest needs a name, and then joins the page's server") {
    profile::Settings settings{.player = {"Sly Heron"}};
    const net::HostPort server{"den.example.org", 443};
    GuestMenu menu(block_fonts, settings, server);
    ScreenDriver driver(menu, test::storing_in(settings));
    check_layout(driver);
    driver.fill("Your name", " ");
    driver.click("Join");
    CHECK(driver.yielded<Join>() == nullptr);
    driver.fill("Your name", "Ada");
    driver.tap(Key::Enter);
    REQUIRE(driver.yielded<Join>() != nullptr);
    CHECK(std::get<net::HostPort>(driver.yielded<Join>()->server) == server);
    CHECK(!driver.yielded<Join>()->spectate);
    CHECK(settings.player.name == "Ada");
    driver.click("Spectate");
    CHECK(driver.yielded<Join>()->spectate);
}

TEST_CASE_METHOD(OpenMainMenu,
                 "Play vs Bots goes by the set-up beside it, which is stored as it changes") {
    driver.fill("Your name", "Zoe");
    for (const char* control : {"Mode", "Level", "The Pit", "Role", "Bots", "Bot skill"}) {
        driver.click(control);
    }
    const profile::SoloFields chosen{*mode_named("flag"), "pit", 8, Skill::Normal};
    CHECK(settings.solo == chosen);
    CHECK(settings.player == profile::PlayerFields{"Zoe", Role::Cube});
    CHECK(driver.shows("The Pit"));
    driver.click("Play vs Bots");
    CHECK(driver.yielded<PlayBots>()->setup == chosen);
    driver.click("Siege vs Bots");
    CHECK(driver.yielded<PlayBots>()->setup.skill == Skill::Normal);
    CHECK(settings.solo == chosen);
}

TEST_CASE_METHOD(OpenMainMenu,
                 "the set-up shows the game of the entry that is lit, and explains the role") {
    CHECK(driver.shows("Sphere: Shrinks"));
    driver.tap(Key::PadDown);
    CHECK(driver.shows("Siege: Build"));
    driver.click("Role");
    driver.click("Bot skill");
    CHECK(driver.shows("Cube: Poses"));
    CHECK(settings.solo == profile::SoloFields{.skill = Skill::Normal});
    driver.tap(Key::PadB);
    CHECK(driver.form().focused() == "Siege vs Bots");
    driver.tap(Key::PadUp);
    CHECK(driver.shows("Deathmatch: Hit"));
}

TEST_CASE_METHOD(OpenMainMenu,
                 "the set-up wants a name, follows one given elsewhere, and suits a gamepad") {
    driver.fill("Your name", " ");
    driver.click("Play vs Bots");
    CHECK(driver.yielded<PlayBots>() == nullptr);
    CHECK(driver.form().focused() == "Your name");
    settings.player.name = "Grace";
    driver.update();
    CHECK(driver.shows("Grace"));
    driver.tap(Key::PadB);
    CHECK(driver.form().focused() == "Play vs Bots");
    driver.steer_to("Bot skill");
    driver.tap(Key::PadRight);
    driver.tap(Key::PadB);
    driver.tap(Key::PadA);
    CHECK(driver.yielded<PlayBots>()->setup.skill == Skill::Normal);
}

TEST_CASE("the flight behind the menus never nears a wall or jerks round") {
    const Backdrop backdrop(GENERATE(1U, 2U, 3U));
    render::Camera last = backdrop.camera(0s);
    int brushes = 0;
    float sharpest = 0;
    for (Duration flown = 0s; flown < 50min; flown += 250ms) {
        const render::Camera camera = backdrop.camera(flown);
        for (const glm::vec2 corner : {glm::vec2{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
            const glm::vec2 reach = camera.position + corner * 0.25F;
            brushes +=
                backdrop.maze().is_wall({static_cast<int>(reach.x), static_cast<int>(reach.y)}) ? 1
                                                                                                : 0;
        }
        sharpest =
            std::max(sharpest, std::acos(std::min(1.F, std::cos(camera.heading - last.heading))));
        last = camera;
    }
    CHECK(brushes == 0);
    CHECK(sharpest < 0.3F);
}

TEST_CASE("Host Game") {
    profile::Settings settings{.player = {"Ada"}};
    HostScreen screen(block_fonts, settings, two_levels, 7);
    ScreenDriver driver(screen, test::storing_in(settings));
    check_layout(driver);

    SECTION("hosts what was chosen, and remembers it but for the password") {
        driver.fill("Port", " 4000 ");
        driver.fill("Password", "secret");
        driver.click("Bots");
        driver.click("Teams");
        driver.click("Respawn when hit");
        driver.click("Levels…");
        CHECK_FALSE(driver.control("Draft/draft.maze")->enabled);
        CHECK(driver.shows(" · Hard"));
        driver.click("The Pit");
        driver.click("Open lobby");

        const Host* host = driver.yielded<Host>();
        REQUIRE(host != nullptr);
        CHECK(host->port == 4000);
        CHECK(host->password == "secret");
        CHECK(host->level->name == "The Pit");
        CHECK(host->settings.name == "Ada's game");
        CHECK(host->settings.bots == 1);
        CHECK(host->settings.rules ==
              MatchRules{.options = automatic_options(), .respawn = false, .teams = 2});

        HostScreen again(block_fonts, settings, two_levels, 7);
        ScreenDriver next(again);
        next.tap(Key::Enter);
        CHECK(next.yielded<Host>()->settings == host->settings);
        CHECK(next.yielded<Host>()->level == host->level);
        CHECK(next.yielded<Host>()->password.empty());
    }
    SECTION("takes a password from a gamepad, and hosts") {
        driver.steer_to("Password");
        driver.tap(Key::PadA);
        driver.spell("ab");
        driver.tap(Key::PadX);
        driver.tap(Key::PadY);
        driver.tap(Key::PadLeftShoulder);
        driver.spell("z1");
        CHECK_FALSE(driver.shows("a Z!"));
        check_layout(driver);
        driver.tap(Key::PadB);
        CHECK(driver.intents.empty());
        CHECK(driver.form().focused() == "Password");
        driver.steer_to("Open lobby");
        driver.tap(Key::PadA);
        CHECK(driver.yielded<Host>()->password == "a Z!");
    }
    SECTION("lets a gamepad's triggers leave a control that keeps left and right") {
        driver.click("Winning score");
        driver.tap(Key::PadLeftTrigger);
        CHECK(driver.form().focused() == "Mode");
        driver.tap(Key::PadRightTrigger);
        CHECK(driver.form().focused() == "Winning score");
    }
    SECTION("lets browsers in only if asked, and remembers that") {
        driver.click("Open lobby");
        CHECK_FALSE(driver.yielded<Host>()->web);
        driver.click("Browsers may join");
        driver.click("Open lobby");
        CHECK(driver.yielded<Host>()->web);
        CHECK(settings.host.web);

        HostScreen pageless(block_fonts, settings, two_levels, 7, fail("run scripts/web.sh"));
        ScreenDriver next(pageless);
        next.click("Browsers may join");
        CHECK(next.shows("scripts/web.sh"));
        next.click("Open lobby");
        CHECK_FALSE(next.yielded<Host>()->web);
    }
    SECTION("opens the list of levels at the one in use") {
        driver.click("Levels…");
        driver.click("The Pit");
        driver.click("Levels…");
        driver.update();
        CHECK(driver.form().focused() == "The Pit");
    }
    SECTION("rerolls the seed") {
        driver.click("Reroll");
        driver.click("Open lobby");
        CHECK(driver.yielded<Host>()->seed != 7);
    }
    SECTION("points at a wrong field instead of hosting") {
        const auto [field, text, words] = GENERATE(table<std::string, std::string, std::string>(
            {{"Port", "65536", "1 to 65535"},
             {"Port", "0", "1 to 65535"},
             {"Port", "80x", "1 to 65535"},
             {"Your name", "", "empty"},
             {"Your name", std::string(21, 'a'), "too long"}}));
        driver.fill(field, text);
        driver.click("Open lobby");
        CHECK(driver.intents.empty());
        CHECK(driver.form().focused() == field);
        CHECK_THAT(driver.text(), mentions(words));
    }
}

TEST_CASE("Join Game") {
    profile::Settings settings{.player = {"Ada"}};
    KnownServers servers;
    REQUIRE(servers.history.set_alias("attic.lan:5000", "Attic").ok());
    servers.history.note_join("[::1]:34254", {});
    servers.listing.saved[{"attic.lan", 5000}] = {client::SavedStatus::State::NoAnswer};
    servers.listing.nearby = {
        {net::Address::loopback(6000), {.name = "Party", .people = 3, .max_players = 30}, 12ms}};
    JoinScreen screen(block_fonts, settings, servers);
    ScreenDriver driver(screen, test::storing_in(settings));
    check_layout(driver);

    SECTION("takes an address with spaces, with a port, or by its alias") {
        const auto [typed, meant] =
            GENERATE(table<std::string, std::string>({{"  den.lan ", "den.lan:34254"},
                                                      {"10.0.0.2:99", "10.0.0.2:99"},
                                                      {"::1", "[::1]:34254"},
                                                      {"attic", "attic.lan:5000"}}));
        driver.type(typed);
        driver.tap(Key::Enter);
        REQUIRE(driver.yielded<Join>() != nullptr);
        CHECK(online::to_string(driver.yielded<Join>()->server) == meant);
        CHECK(settings.join.port == std::get<net::HostPort>(driver.yielded<Join>()->server).port);
    }
    SECTION("keeps a mistyped address, and says what is wrong with it") {
        driver.type("10.0.0.256");
        driver.click("Join");
        CHECK(driver.intents.empty());
        CHECK(driver.shows("Address 10.0.0.256"));
        CHECK(driver.shows("not an IP address"));
    }
    SECTION("shows how listed servers are doing, and joins one with a click") {
        for (const char* words : {"Party", "3/30", "12 ms", "No answer", "Asking…"}) {
            CHECK_THAT(driver.text(), mentions(words));
        }
        driver.click("Join as a spectator");
        driver.click("Nearby/127.0.0.1:6000");
        CHECK(driver.yielded<Join>()->server ==
              online::ServerAddress(net::HostPort{"127.0.0.1", 6000}));
        CHECK(driver.yielded<Join>()->spectate);
    }
    SECTION("joins a listed game with a gamepad") {
        driver.steer_to("Nearby/127.0.0.1:6000");
        driver.tap(Key::PadA);
        CHECK(driver.yielded<Join>()->server ==
              online::ServerAddress(net::HostPort{"127.0.0.1", 6000}));
    }
    SECTION("takes an address from a gamepad") {
        driver.tap(Key::PadA);
        driver.spell("10.0.0.2:99");
        driver.tap(Key::PadStart);
        CHECK(driver.yielded<Join>()->server ==
              online::ServerAddress(net::HostPort{"10.0.0.2", 99}));
    }
    SECTION("leaves Escape to an input method that is composing") {
        driver.input.composition = "ni";
        driver.tap(Key::Escape);
        CHECK(driver.intents.empty());
    }
    SECTION("refuses an alias that is in use") {
        driver.click("Set alias/[::1]:34254");
        driver.type("ATTIC");
        driver.tap(Key::Enter);
        CHECK(driver.intents.empty());
        driver.type(" 2");
        driver.tap(Key::Enter);
        CHECK(driver.yielded<NameServer>()->alias == "ATTIC 2");
    }
    SECTION("asks before it deletes a server") {
        driver.click("Delete/attic.lan:5000");
        driver.tap(Key::Escape);
        CHECK(driver.intents.empty());
        driver.click("Delete/attic.lan:5000");
        driver.click("Delete");
        CHECK(driver.yielded<ForgetServer>()->address == "attic.lan:5000");
    }
}

TEST_CASE("an attempt that has ended offers only what can help") {
    using net::CloseCause;
    using protocol::DisconnectReason;
    const auto [ending, way_on] = GENERATE(table<client::Ending, std::string>({
        {{CloseCause::NoAnswer, {}, "nobody answered"}, "Try again"},
        {{CloseCause::Peer, DisconnectReason::Full, "It is full."}, "Try again"},
        {{CloseCause::Peer, DisconnectReason::Idle, "You were idle."}, "Try again"},
        {{CloseCause::VersionMismatch, {}, "It is newer."}, "OK"},
        {{CloseCause::Peer, DisconnectReason::Banned, "You are banned."}, "OK"},
        {{CloseCause::Peer, DisconnectReason::WrongPassword, "That is not it."}, "Password"},
        {{CloseCause::Peer, DisconnectReason::NameTaken, "It is taken."}, "Your name"},
    }));
    JoinAttempt attempt{.server = "den.lan:34254", .step = JoinAttempt::Step::Calling};
    ConnectingScreen screen(block_fonts, attempt);
    ScreenDriver driver(screen);
    driver.tap(Key::Enter);
    CHECK(driver.intents.empty());

    attempt.ending = ending;
    driver.update();
    driver.update();
    CHECK(driver.shows(as_sentence(ending.text)));
    CHECK(driver.form().focused() == way_on);
    driver.tap(Key::Escape);
    CHECK(driver.yielded<Leave>() != nullptr);
}

TEST_CASE("reconnecting shows its cause and its progress, and can be cancelled") {
    const JoinAttempt attempt{.server = "den.lan:34254",
                              .step = JoinAttempt::Step::Loading,
                              .loaded = 0.25F,
                              .interruption = client::Ending{.text = "The server was shut down."}};
    ConnectingScreen screen(block_fonts, attempt);
    ScreenDriver driver(screen);
    for (const char* words : {"Reconnecting to den.lan", "was shut down", "25%"}) {
        CHECK(driver.shows(words));
    }
    driver.tap(Key::Enter);
    CHECK(driver.intents.empty());
    driver.click("Cancel");
    CHECK(driver.yielded<Leave>() != nullptr);
}

TEST_CASE("a changed key is not trusted by a hasty Enter") {
    const JoinAttempt attempt{.ending = client::Ending{net::CloseCause::KeyChanged},
                              .known_key = "aaaa",
                              .shown_key = "bbbb"};
    ConnectingScreen screen(block_fonts, attempt);
    ScreenDriver driver(screen);
    CHECK(driver.shows("Now bbbb Before aaaa"));
    driver.tap(Key::Enter);
    CHECK(driver.yielded<Rejoin>() == nullptr);
    driver.click("Trust the new key");
    CHECK(driver.yielded<Rejoin>()->trust_new_key);
}

} // namespace
} // namespace mazewars::screens
