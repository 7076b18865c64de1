// What a commander is told: alerts, hints, awards and the verdict.
#include "mazewars/hud/phrases.hpp"
#include "test_screen.hpp"

namespace mazewars::modes::siege::screen_test {

TEST_CASE("a fight out of view raises one alert, and its key goes there") {
    CommandDriver player(100);
    player.entity(third).position = centre_of({80, 80});
    player.entity(first).state = 2;
    player.update();
    CHECK_FALSE(player.heard(Sound::UnderAttack));
    for (const int health : {2, 1}) {
        player.entity(third).state = static_cast<std::uint8_t>(health);
        player.update();
    }
    CHECK(player.times_heard(Sound::UnderAttack) == 1);
    CHECK(player.shows("Your tanks are under attack"));
    player.tap(Key::Space);
    CHECK(player.in_view({80, 80}));
    player.entity(home).counter = 59;
    player.update();
    CHECK(player.shows("Your factory is under attack"));
    std::erase_if(player.view.entities, [](const Entity& one) { return one.id == home; });
    player.update();
    CHECK_FALSE(player.shows("under attack"));
}

TEST_CASE("a body that is down is told when it will be back, or is left to command") {
    CommandDriver player;
    player.shortcut('c');
    player.view.self->body.down = true;
    player.view.self->rises_at = player.view.now + Tick(4s);
    player.update();
    CHECK(player.shows("Back in 4 s"));
    CHECK_FALSE(player.shows("Shrink"));
    player.view.self->rises_at.reset();
    player.update();
    CHECK(player.shows("will not be back"));
    player.update(3s);
    player.shortcut('c');
    CHECK_FALSE(player.display.frame().subject.has_value());
    player.shortcut('q');
    CHECK(player.selected().size() == 3);
}

TEST_CASE("the hints move on as each is acted on, and are then marked as seen") {
    CommandDriver player;
    player.settings.hints_seen.siege = false;
    player.update();
    player.update();
    CHECK(player.shows("drag a box"));
    player.shortcut('q');
    CHECK(player.shows("on the floor"));
    player.click_at(player.place_of(Cell{7, 10}));
    CHECK(player.shows("on an enemy"));
    player.click_at(player.place_of(enemy));
    CHECK(player.shows("Fight beside them"));
    CHECK_FALSE(player.settings.hints_seen.siege);
    player.shortcut('c');
    CHECK(player.settings.hints_seen.siege);
}

TEST_CASE("a newcomer who orders with the right button is told why nothing moved") {
    CommandDriver player;
    const bool newcomer = GENERATE(true, false);
    player.settings.hints_seen.siege = !newcomer;
    player.shortcut('q');
    player.click_with(Key::MouseRight, player.place_of(Cell{7, 10}));
    player.update();
    CHECK(player.shows("Left click gives orders") == newcomer);
    CHECK(player.shows("drag a box") == newcomer);
}

TEST_CASE("with no factory, the rally point is refused before it asks for a place") {
    CommandDriver player;
    player.entity(home).kind = RuinEntity;
    player.update();
    player.shortcut('r');
    CHECK(player.shows("Your factory is destroyed"));
    CHECK_FALSE(player.display.controls()->takes_escape());
}

TEST_CASE("awards are put in words for the player, who is told how many sides are left") {
    CommandDriver player;
    const auto award = [&](Cause cause, PlayerId by, Side against) {
        player.events = {
            Award{.at = player.view.now, .cause = cause, .player = by, .against = against}};
        protocol::apply(player.room, player.events.front());
        player.update();
    };
    award(BeaconTaken, zoe, solo_side(ada));
    award(TankBuilt, ada, {});
    CHECK(player.shows("Zoe took your beacon"));
    CHECK((player.heard(Sound::BeaconLost) && player.heard(Sound::TankReady)));
    award(FactoryDestroyed, ada, solo_side(zoe));
    CHECK(player.shows("You destroyed Zoe's factory"));
    CHECK(player.shows("2 players left"));
    award(Eliminated, zoe, {});
    CHECK(player.shows("Zoe is out"));
    CHECK(player.shows("1 player left"));
}

TEST_CASE("the verdict of a siege says what decided it, and nothing of points") {
    const CommandDriver player;
    const auto detail = [&](EndedBy cause) {
        return hud::verdict_of(protocol::outcome_of(player.room, 1min, {solo_side(zoe)}, cause),
                               ada)
            .detail;
    };
    CHECK(detail(EndedBy::Goal) == "The last side standing");
    CHECK_THAT(detail(EndedBy::Time), mentions("factory health"));
}

} // namespace mazewars::modes::siege::screen_test
