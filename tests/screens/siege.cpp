// The match screen in a siege, over a real Client and Server, on a virtual clock.
#include "modes/siege/siege.hpp"

#include "screens/cockpit.hpp"

using namespace mazewars;

namespace {

server::Config siege_in_a_hall() {
    server::Config config = test::hosted(test::room(10, 10));
    config.settings.rules = {.mode = *mode_named("siege"),
                             .options = {{"build_seconds", 1}, {"factory_health", 10}}};
    return config;
}

} // namespace

TEST_CASE("a siege opens from above, where the mouse is free and the body stands still") {
    test::Cockpit host(siege_in_a_hall());
    const Point start = host.body().position;
    CHECK_FALSE(host.screen.needs().captured_mouse);
    host.driver.hold(ui::Key::Up);
    host.driver.click("Spawn Tank");
    CHECK(host.play_until_shown("Tanks 1/16", 3s));
    CHECK(host.body().position == start);

    host.driver.shortcut('c');
    CHECK(host.screen.needs().captured_mouse);
    host.driver.hold(ui::Key::W);
    CHECK(host.play_until([&] { return host.body().position != start; }, 1s));
}

TEST_CASE("Escape calls off an order before it opens the menu, and chat takes the keys") {
    test::Cockpit host(siege_in_a_hall());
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
    test::MatchWindow host(session, test::join_as_host(session));
    client::Client& ann = test::join(session, {.name = "Ann"}).client;
    test::join(session, {.name = "Bob"});
    test::start_match(session);
    const auto field = [&] {
        return siege::battlefield_in(ann.interpolated()->view, ann.room().level.maze);
    };
    for (int tank = 0; tank < 4; ++tank) {
        ann.give_order({.verb = siege::SpawnTank});
    }
    REQUIRE(host.play_until([&] { return field().tanks.size() == 4; }, 10s));
    Order attack{.verb = siege::Attack};
    const siege::Battlefield seen = field();
    std::ranges::transform(seen.tanks, std::back_inserter(attack.units), &siege::Unit::id);
    attack.target =
        std::ranges::find(seen.factories, host.client->me()->id, &siege::Unit::owner)->id;
    ann.give_order(attack);

    CHECK(host.play_until_shown("Your factory is under attack", 30s));
    REQUIRE(host.play_until_shown("You are out", 60s));
    CHECK(host.driver.shows("2 players left"));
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
