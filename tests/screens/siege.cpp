// The match screen in a siege, over a real Client and Server, on a virtual clock.
#include "modes/siege/siege.hpp"

#include "mazewars/screens/match_screen.hpp"
#include "support/screen_driver.hpp"
#include "support/session.hpp"

using namespace mazewars;

namespace {

server::Config siege_in_a_hall() {
    server::Config config = test::hosted(test::room(10, 10));
    config.settings.rules = {.mode = *mode_named("siege"),
                             .options = {{"build_seconds", 1}, {"factory_health", 10}}};
    return config;
}

/// One player's window.
struct SiegeWindow {
    explicit SiegeWindow(test::SimulatedClient& peer)
        : client(&peer.client), screen(fonts, *client, settings, chat),
          driver(screen, [this](const screens::Intent& intent) {
              if (const auto* steer = std::get_if<screens::Steer>(&intent)) {
                  client->steer(steer->command);
              } else if (const auto* order = std::get_if<Order>(&intent)) {
                  client->give_order(*order);
              }
          }) {}

    /// Plays on until `done`, or for `most`.
    bool play(
        test::SimulatedSession& session, Duration most,
        const std::function<bool()>& done = [] { return false; }) {
        for (; most > 0s && !done(); most -= 50ms) {
            session.run_for(50ms);
            screen.hand_events(client->take_events());
            driver.update(50ms);
        }
        return done();
    }
    [[nodiscard]] Point position() const {
        return client->interpolated()->view.self->body.position;
    }

    client::Client* client;
    profile::Settings settings;
    test::BlockFonts fonts;
    hud::ChatBox chat;
    screens::MatchScreen screen;
    test::ScreenDriver driver;
};

} // namespace

TEST_CASE("a siege opens from above, where the mouse is free and the body stands still") {
    test::SimulatedSession session(siege_in_a_hall());
    SiegeWindow host(test::join_as_host(session));
    test::join(session, {.name = "Ann"});
    test::start_match(session);
    host.play(session, 100ms);
    const Point start = host.position();
    CHECK_FALSE(host.screen.needs().captured_mouse);
    host.driver.hold(ui::Key::Up);
    host.driver.click("Spawn Tank");
    CHECK(host.play(session, 3s, [&] { return host.driver.shows("Tanks 1/16"); }));
    CHECK(host.position() == start);

    host.driver.shortcut('c');
    CHECK(host.screen.needs().captured_mouse);
    host.driver.hold(ui::Key::W);
    CHECK(host.play(session, 1s, [&] { return host.position() != start; }));
}

TEST_CASE("Escape calls off an order before it opens the menu, and chat takes the keys") {
    test::SimulatedSession session(siege_in_a_hall());
    SiegeWindow host(test::join_as_host(session));
    test::join(session, {.name = "Ann"});
    test::start_match(session);
    host.play(session, 100ms);
    host.driver.shortcut('t');
    host.driver.shortcut('b');
    host.driver.tap(ui::Key::Escape);
    CHECK(host.driver.yielded<Order>() == nullptr);

    host.driver.click("Rally point");
    REQUIRE(host.driver.shows("Where are new tanks to go?"));
    host.driver.tap(ui::Key::Escape);
    CHECK_FALSE((host.driver.shows("Where are") || host.driver.shows("Resume")));
    host.driver.tap(ui::Key::Escape);
    CHECK(host.driver.shows("Resume"));
}

TEST_CASE("a player who is out watches the rest of the siege") {
    namespace siege = modes::siege;
    test::SimulatedSession session(siege_in_a_hall());
    SiegeWindow host(test::join_as_host(session));
    client::Client& ann = test::join(session, {.name = "Ann"}).client;
    test::join(session, {.name = "Bob"});
    test::start_match(session);
    const auto field = [&] {
        return siege::battlefield_in(ann.interpolated()->view, ann.room().level.maze);
    };
    for (int tank = 0; tank < 4; ++tank) {
        ann.give_order({.verb = siege::SpawnTank});
    }
    REQUIRE(host.play(session, 10s, [&] { return field().tanks.size() == 4; }));
    Order attack{.verb = siege::Attack};
    const siege::Battlefield seen = field();
    std::ranges::transform(seen.tanks, std::back_inserter(attack.units), &siege::Unit::id);
    attack.target =
        std::ranges::find(seen.factories, host.client->me()->id, &siege::Unit::owner)->id;
    ann.give_order(attack);

    CHECK(
        host.play(session, 30s, [&] { return host.driver.shows("Your factory is under attack"); }));
    REQUIRE(host.play(session, 60s,
                      [&] { return host.driver.shows("2 players left  ·  You are out"); }));
    host.driver.shortcut('m');
    CHECK(host.driver.control("Spawn Tank") == nullptr);
    CHECK(host.driver.control("From above") != nullptr);
    CHECK_FALSE(host.screen.needs().captured_mouse);
    const auto followed = [&] {
        host.driver.shortcut('d');
        return test::text_of(host.driver.form().list());
    };
    CHECK(followed() != followed());
}
