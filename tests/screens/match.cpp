// Playing and watching a match.

#include "screens/cockpit.hpp"

using namespace mazewars;
using test::Cockpit;
using test::with_rules;
using ui::Key;

TEST_CASE("a turn of the mouse shows before the client has run a command") {
    Cockpit cockpit;
    const Angle before = cockpit.client->heading();
    cockpit.settings.controls.mouse_sensitivity = 200;
    cockpit.driver.input.motion.x = 100;
    cockpit.driver.update(0ms);
    CHECK(turn_between(before, cockpit.client->interpolated()->eye->heading) ==
          Approx(Angle::degrees(22).raw).margin(1));
}

TEST_CASE("the picture has the heading that was steered in the same update") {
    Cockpit cockpit;
    const auto picture = [&] {
        ui::DrawList list(test::block_fonts);
        list.start({960, 600}, 0.125F);
        cockpit.screen.draw_behind(list);
        Image image = Image::filled(120, 75);
        ui::paint(list, image.canvas());
        return image.pixels;
    };
    const auto before = picture();
    cockpit.driver.input.motion.x = 300;
    cockpit.driver.update(0ms);
    const auto turned = picture();
    cockpit.driver.update(0ms);
    CHECK((turned != before));
    CHECK((turned == picture()));
}

TEST_CASE("a key walks while it is held, and does what it is bound to") {
    Cockpit cockpit;
    cockpit.face(bearing(centre_of({6, 6}) - cockpit.body().position));
    cockpit.settings.controls.bindings.assign(profile::Action::Forward, {Key::I});
    const Point start = cockpit.body().position;
    cockpit.driver.hold(Key::W);
    cockpit.play(300ms);
    CHECK(cockpit.body().position == start);

    cockpit.driver.hold(Key::I);
    cockpit.play(500ms);
    cockpit.driver.let_go(Key::I);
    cockpit.play(300ms);
    CHECK(length(cockpit.body().position - start).to_float() == Approx(1.5).margin(0.11));
}

TEST_CASE("a gamepad walks, turns and fires") {
    Cockpit cockpit;
    const Body before = cockpit.body();
    cockpit.driver.input.left_stick = {0, -1};
    cockpit.driver.input.right_stick = {1, 0};
    cockpit.driver.tap(Key::PadRightTrigger);
    cockpit.play(300ms);
    CHECK(cockpit.body().position != before.position);
    CHECK(turn_between(before.heading, cockpit.body().heading) > Angle::degrees(45).raw);
    CHECK(cockpit.client->health().shots_fired == 1);
}

TEST_CASE("held keys are let go when chat or the menu opens, and stay so once it closes") {
    const Key opener = GENERATE(Key::T, Key::Escape);
    Cockpit cockpit;
    cockpit.driver.hold(Key::Space);
    cockpit.play(100ms);
    cockpit.driver.tap(opener);
    CHECK_FALSE(cockpit.screen.needs().captured_mouse);
    cockpit.play(600ms);
    cockpit.driver.tap(Key::Escape);
    cockpit.play(600ms);
    CHECK(cockpit.screen.needs().captured_mouse);
    CHECK(cockpit.client->health().shots_fired == 1);

    cockpit.driver.let_go(Key::Space);
    cockpit.driver.tap(Key::Space);
    cockpit.play(100ms);
    CHECK(cockpit.client->health().shots_fired == 2);
}

TEST_CASE("a hit is marked, scored, told in the feed and heard") {
    Cockpit cockpit;
    CHECK(cockpit.driver.shows("First to 200"));
    CHECK(cockpit.driver.shows("10:00"));
    cockpit.shoot_ann();
    CHECK(cockpit.driver.shows("+10 Ann"));
    CHECK(cockpit.driver.shows("1st of 2 10"));
    CHECK(cockpit.driver.shows("Host Ann"));
    CHECK(cockpit.driver.shows("You take the lead"));
    CHECK(cockpit.sounded(audio::Sound::Shot));
    CHECK(cockpit.sounded(audio::Sound::Scored));
    cockpit.play(6s);
    CHECK_FALSE(cockpit.driver.shows("+10"));
    CHECK_FALSE(cockpit.driver.shows("Host Ann"));
}

TEST_CASE("the victim is told who hit them and from which side, even after a respawn") {
    const bool respawn = GENERATE(true, false);
    const auto [turned, side] =
        GENERATE(std::pair{90, "from the left"}, std::pair{180, "from behind"});
    Cockpit cockpit(with_rules({.respawn = respawn}));
    cockpit.face(cockpit.aim(*cockpit.host, *cockpit.ann) + Angle::degrees(turned));
    cockpit.be_fired_at();
    cockpit.play_until_shown("Hit by");
    cockpit.play(200ms);
    CHECK(cockpit.driver.shows(std::string("Hit by Ann ") + side));
    CHECK(cockpit.driver.shows("Safe for"));
}

TEST_CASE("the player stands still in the kill cam, which only a fresh press skips") {
    const bool respawn = GENERATE(true, false);
    const bool skip = GENERATE(true, false);
    Cockpit cockpit(with_rules({.respawn = respawn}));
    const auto watching = [&] { return cockpit.driver.shows("Any key skips"); };
    cockpit.be_fired_at();
    cockpit.play_until(watching);
    cockpit.ann->client.steer({});
    // This is too soon to be meant for the kill cam.
    cockpit.driver.hold(Key::W);
    cockpit.play(100ms);
    const Body arrived = cockpit.body();
    cockpit.play(200ms);
    cockpit.driver.input.press = ui::Press{.key = Key::W, .repeat = true};
    cockpit.driver.input.motion.x = 300;
    cockpit.play(100ms);
    REQUIRE(watching());
    CHECK(!cockpit.driver.shows("out of your sight"));
    CHECK(cockpit.body().position == arrived.position);
    CHECK(cockpit.body().heading == arrived.heading);

    if (skip) {
        cockpit.driver.tap(Key::MouseLeft);
    } else {
        cockpit.play(750ms);
    }
    CHECK(!watching());
    cockpit.play(200ms);
    CHECK(cockpit.body().position != arrived.position);
    CHECK(cockpit.driver.shows("Safe for"));
}

TEST_CASE("a Cube's hint says how to stop being a wall while it is one") {
    Cockpit cockpit(test::hosted(), Role::Cube);
    cockpit.settings.hints_seen.cube = false;
    cockpit.play(300ms);
    CHECK(cockpit.driver.shows("Turn into a wall"));
    cockpit.driver.tap(cockpit.settings.controls.bindings.keys(profile::Action::Ability).front());
    cockpit.play(600ms);
    CHECK(cockpit.driver.shows("Step out"));
    CHECK(!cockpit.driver.shows("Turn into a wall"));
}

TEST_CASE("the ability meter says what the role's ability is doing") {
    SECTION("for a Sphere") {
        Cockpit cockpit;
        CHECK(cockpit.driver.shows("Shrink Right click"));
        cockpit.driver.hold(Key::LeftShift);
        cockpit.play(100ms);
        CHECK(cockpit.driver.shows("Shrunk cannot fire"));
    }
    SECTION("for a Cube") {
        Cockpit cockpit(test::hosted(), Role::Cube);
        cockpit.driver.tap(Key::MouseRight);
        cockpit.play(1s);
        CHECK(cockpit.driver.shows("You are a wall"));
        cockpit.driver.tap(Key::MouseLeft);
        cockpit.play(100ms);
        CHECK(cockpit.driver.shows("Disguise in"));
    }
}

TEST_CASE("the last frame shows who won for a moment before the screen is over") {
    Cockpit cockpit(with_rules({.options = {{"win_score", 10}}}));
    cockpit.shoot_ann();
    cockpit.play(200ms);
    CHECK(cockpit.driver.shows("Victory"));
    CHECK(cockpit.sounded(audio::Sound::Victory));
    CHECK_FALSE(cockpit.screen.over());
    cockpit.play(2500ms);
    CHECK(cockpit.screen.over());
}

TEST_CASE("hints teach the controls, then the role, and then stop for good") {
    Cockpit cockpit;
    cockpit.settings.hints_seen = {};
    cockpit.play(100ms);
    CHECK(cockpit.driver.shows("W A S D Walk"));
    cockpit.driver.input.layout = test::french_layout();
    cockpit.play(25ms);
    CHECK(cockpit.driver.shows("Z Q S D Walk"));
    CHECK(cockpit.driver.shows("A E Peek"));
    CHECK(cockpit.driver.shows("M Map V Close-up"));
    cockpit.play(12s);
    CHECK(cockpit.driver.shows("Hold to shrink"));
    cockpit.play(12500ms);
    CHECK_FALSE(cockpit.driver.shows("Hold to shrink"));
    CHECK(cockpit.settings.hints_seen == profile::HintsSeen{.controls = true, .sphere = true});
    CHECK(cockpit.driver.yielded<screens::StoreSettings>() != nullptr);
}

TEST_CASE("a bad link and an outage are warned of until they pass") {
    Cockpit cockpit;
    cockpit.play(1s);
    CHECK(cockpit.driver.shows("40 FPS"));
    CHECK_FALSE(cockpit.driver.shows("Bad link"));
    cockpit.driver.tap(Key::F3);
    CHECK(cockpit.driver.shows("Loss 0%"));

    cockpit.host->set_conditions({.delay = 200ms});
    cockpit.play(3s);
    CHECK(cockpit.driver.shows("Bad link"));
    cockpit.host->set_conditions({.loss = 1});
    cockpit.play(2s);
    CHECK(cockpit.driver.shows("No answer from the server"));
    cockpit.host->set_conditions({});
    cockpit.play(10s);
    CHECK_FALSE(cockpit.driver.shows("No answer"));
    CHECK_FALSE(cockpit.driver.shows("Bad link"));

    cockpit.host->up.set_conditions({.loss = 1});
    cockpit.play(2s);
    CHECK(cockpit.driver.shows("Nothing has reached the server"));
    cockpit.host->set_conditions({});
    cockpit.play(500ms);
    CHECK_FALSE(cockpit.driver.shows("Nothing has reached"));
}

TEST_CASE("a spectator looks from above, or through any player's eyes while they stay") {
    Cockpit cockpit(with_rules({}, 1), Role::Sphere, true);
    CHECK_FALSE(cockpit.screen.needs().captured_mouse);
    CHECK(cockpit.driver.shows("Everyone"));
    cockpit.driver.click("Through eyes");
    for (int i = 0; i < 2 && !cockpit.driver.text().ends_with("Ann "); ++i) {
        cockpit.driver.tap(Key::D);
    }
    CHECK(cockpit.driver.text().ends_with("From above Ann "));
    cockpit.play(5s);
    CHECK(cockpit.driver.control("From above") == nullptr);

    cockpit.ann->client.leave();
    cockpit.play(300ms);
    cockpit.driver.point_at({5, 5});
    CHECK(cockpit.driver.shows("Everyone"));
}
