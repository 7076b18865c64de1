// Inviting friends, and being invited.

#include "mazewars/screens/connecting_screen.hpp"
#include "mazewars/screens/invite_prompt.hpp"
#include "mazewars/screens/join_screen.hpp"
#include "mazewars/screens/lobby_screen.hpp"
#include "screens/menus.hpp"

namespace mazewars::screens {
namespace {

const net::HostPort club_service{"meet.test", online::default_rendezvous_port};
const online::Invite adas_invite{
    {{1, 2, 3}, 34254}, {net::Address::v4({192, 0, 2, 7}, 34254)}, club_service};

/// A host's lobby, before a server whose router has yet to answer.
struct InvitingLobby {
    using Mapping = online::PortMapping;

    void carry_out(const Intent& intent) {
        test::storing_in(settings)(intent);
        if (const auto* request = std::get_if<GoOnline>(&intent)) {
            status = status.value_or(online::Reachability{.mapping = Mapping{}});
            status->options = request->options;
        } else if (std::holds_alternative<GoOffline>(intent)) {
            status.reset();
        }
    }

    void router_says(const Mapping& mapping) {
        status->mapping = mapping;
        driver.update();
    }

    profile::Settings settings;
    std::optional<online::Reachability> status;
    protocol::Room room = adas_room();
    hud::ChatBox chat;
    LobbyScreen screen{block_fonts,
                       room,
                       chat,
                       {.addresses = {"10.0.0.2:34254"},
                        .admits_browsers = [] { return false; },
                        .online_status = [this] { return status; },
                        .internet = &settings.internet}};
    test::ScreenDriver driver{screen, [this](const Intent& intent) { carry_out(intent); }};
};

TEST_CASE_METHOD(InvitingLobby, "only a click goes online, and the link waits for the router") {
    driver.update(1min);
    CHECK_FALSE(status);
    driver.click("Invite friends");
    driver.update();
    REQUIRE(status);
    CHECK(status->options == online::OnlineOptions{});
    CHECK_FALSE(driver.control("Copy the link")->enabled);
    CHECK_FALSE(driver.shows("mazewars://"));

    router_says({Mapping::State::Mapped, net::Address::v4({192, 0, 2, 7}, 5000), "UPnP"});
    CHECK(driver.shows("Friends anywhere can join"));
    driver.hold(ui::Key::Enter);
    CHECK(driver.form().requests().copy == to_string(status->invite()));

    driver.click("Go offline");
    driver.update();
    CHECK_FALSE(status);
    CHECK_FALSE(driver.shows("mazewars://"));
}

TEST_CASE_METHOD(InvitingLobby, "when the router will not help, the host can name a service") {
    driver.click("Invite friends");
    router_says({Mapping::State::NoRouter});
    CHECK(driver.shows("cannot join yet"));
    CHECK(driver.shows("UPnP"));
    constexpr std::string_view listing = "List this game there, for anyone to join";
    CHECK_FALSE(driver.control(listing)->enabled);

    driver.fill("Rendezvous service", "meet.test:port");
    driver.click("Use");
    CHECK(driver.form().focused() == "Rendezvous service");
    CHECK_FALSE(status->options.rendezvous);

    driver.fill("Rendezvous service", " meet.test ");
    driver.tap(ui::Key::Enter);
    CHECK(status->options == online::OnlineOptions{club_service, false});
    driver.click(listing);
    CHECK(status->options == online::OnlineOptions{club_service, true});
    CHECK(settings.internet == profile::InternetFields{"meet.test:34252", true});

    driver.fill("Rendezvous service", "");
    driver.tap(ui::Key::Backspace);
    driver.click("Use");
    CHECK(status->options == online::OnlineOptions{});
    CHECK(settings.internet == profile::InternetFields{});
}

TEST_CASE_METHOD(InvitingLobby, "the stored service is used, unless the command line chose") {
    settings.internet.rendezvous = "meet.test";
    const bool by_flag = GENERATE(false, true);
    const net::HostPort other{"other.test", 1};
    if (by_flag) {
        status = online::Reachability{.options = {other}};
    }
    driver.click("Invite friends");
    driver.update();
    CHECK(status->options.rendezvous == (by_flag ? other : club_service));
    CHECK(driver.shows(by_flag ? "other.test:1" : "meet.test"));
}

struct InvitedPlayer {
    [[nodiscard]] bool joins(const online::Invite& invite) const {
        const Join* join = driver.yielded<Join>();
        return join != nullptr && join->server == online::ServerAddress(invite);
    }

    profile::Settings settings{.player = {"Zoe"}, .join = {"den.lan"}};
    KnownServers servers;
    JoinScreen screen{block_fonts, settings, servers};
    test::ScreenDriver driver{screen, test::storing_in(settings)};
};

TEST_CASE_METHOD(InvitedPlayer, "an invite is taken with the chat around it, whatever the port") {
    driver.fill("Port", "none");
    driver.fill("Address", fmt::format("Ada: come! <{}> at eight", to_string(adas_invite)));
    driver.tap(ui::Key::Enter);
    CHECK(joins(adas_invite));
    CHECK(settings.join.address == "den.lan");
    CHECK_FALSE(driver.shows("mazewars://"));
}

TEST_CASE_METHOD(InvitedPlayer, "an invite that is cut short is said to be") {
    driver.fill("Address", to_string(adas_invite).substr(0, 40));
    driver.click("Join");
    CHECK(driver.intents.empty());
    CHECK(driver.shows("cut short"));
}

TEST_CASE_METHOD(InvitedPlayer, "a saved invite is shown by its title, and joined with a click") {
    REQUIRE(servers.history.set_alias(to_string(adas_invite), "Ada's game (invite)"));
    driver.update();
    CHECK(driver.shows("Ada's game (invite)"));
    CHECK_FALSE(driver.shows("mazewars://"));
    driver.click("Saved/" + to_string(adas_invite));
    CHECK(joins(adas_invite));
}

TEST_CASE_METHOD(InvitedPlayer, "public games come from the service that the player names") {
    driver.click("Public games…");
    driver.update();
    CHECK(driver.intents.empty());
    driver.fill("Rendezvous service", "meet.test");
    driver.click("Show games");
    CHECK(driver.yielded<FetchPublicGames>()->service == club_service);
    CHECK(settings.internet == profile::InternetFields{.directory = "meet.test:34252"});

    servers.public_games.answer = fail("it does not answer");
    driver.update();
    CHECK(driver.shows("It does not answer."));
    servers.public_games.answer = std::vector<client::PublicGame>{
        {adas_invite, {.name = "Party", .people = 3, .max_players = 30}}};
    driver.update();
    CHECK(driver.shows("3/30"));
    driver.click("Public/0");
    CHECK(joins(adas_invite));
}

TEST_CASE("a clicked link says where it leads, and joins only if the player agrees") {
    profile::Settings settings{.player = {"Zoe"}};
    InvitePrompt screen(block_fonts, settings, adas_invite);
    test::ScreenDriver driver(screen, test::storing_in(settings));
    CHECK(driver.shows("192.0.2.7:34254"));
    CHECK(driver.shows("meet.test"));
    driver.tap(ui::Key::Escape);
    CHECK(driver.yielded<Back>() != nullptr);
    driver.fill("Your name", " ");
    driver.click("Join");
    CHECK(driver.yielded<Join>() == nullptr);
    driver.fill("Your name", "Grace");
    driver.click("Join");
    CHECK(driver.yielded<Join>()->server == online::ServerAddress(adas_invite));
    CHECK(settings.player.name == "Grace");
}

TEST_CASE("a key that is not the invite's cannot be trusted at all") {
    const JoinAttempt attempt{.ending = client::Ending{net::CloseCause::KeyChanged},
                              .known_key = "aaaa",
                              .shown_key = "bbbb",
                              .by_invite = true};
    ConnectingScreen screen(block_fonts, attempt);
    test::ScreenDriver driver(screen);
    CHECK(driver.shows("Answer bbbb Invite aaaa"));
    CHECK(driver.form().controls().size() == 1);
    driver.tap(ui::Key::Enter);
    CHECK(driver.yielded<Leave>() != nullptr);
}

} // namespace
} // namespace mazewars::screens
