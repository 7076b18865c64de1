// The match screen over a real Client and Server, on a virtual clock.
#include "mazewars/screens/match_screen.hpp"
#include "support/screen_driver.hpp"
#include "support/table.hpp"

using namespace mazewars;
using ui::Key;

namespace {

/// The host's window on a match that has just begun, with Ann in it too.
struct Seat {
    explicit Seat(const server::Config& config = test::hosted(), Role role = Role::Sphere,
                  bool spectate = false)
        : table(config), guest(&test::join(table, {.name = "Host",
                                                   .role = role,
                                                   .spectate = spectate,
                                                   .host_token = test::host_token})),
          ann(&test::join(table, {.name = "Ann"})), screen(fonts, guest->client, settings),
          driver(screen) {
        settings.hints_seen = {true, true, true};
        test::start_match(table);
        play(50ms);
    }

    void play(Duration duration) {
        for (; duration > 0s; duration -= 25ms) {
            table.run_for(25ms);
            driver.update(25ms);
        }
    }
    /// As the server has it.
    [[nodiscard]] Body body_of(const test::Guest& one) const {
        return sim::find_player(*table.server.world(), one.client.me()->id)->self.body;
    }
    [[nodiscard]] Body body() const { return body_of(*guest); }
    [[nodiscard]] Angle aim(const test::Guest& from, const test::Guest& to) const {
        return bearing(body_of(to).position - body_of(from).position);
    }
    /// Turns by the mouse.
    void face(Angle heading) {
        driver.input.motion.x = static_cast<float>(turn_between(guest->client.heading(), heading)) *
                                360 / 65536 / 0.11F;
        play(100ms);
    }
    void shoot_ann() {
        const int hits = guest->client.room().scores.of(guest->client.me()->id).hits;
        face(aim(*guest, *ann));
        driver.tap(Key::MouseLeft);
        for (int i = 0;
             i < 100 && guest->client.room().scores.of(guest->client.me()->id).hits == hits; ++i) {
            play(25ms);
        }
    }
    [[nodiscard]] bool sounded(audio::Sound sound) const {
        return std::ranges::any_of(driver.intents, [sound](const screens::Intent& intent) {
            const auto* cue = std::get_if<audio::Cue>(&intent);
            return cue != nullptr && cue->sound == sound;
        });
    }

    test::Table table;
    test::Guest* guest;
    test::Guest* ann;
    profile::Settings settings;
    test::BlockFonts fonts;
    screens::MatchScreen screen;
    test::ScreenDriver driver;
};

server::Config with_rules(MatchRules rules, int bots = 0) {
    server::Config config = test::hosted();
    config.settings.rules = rules;
    config.settings.bots = bots;
    return config;
}

} // namespace

TEST_CASE("a turn of the mouse shows before the client has run a command") {
    Seat seat;
    const Angle before = seat.guest->client.heading();
    seat.settings.controls.mouse_sensitivity = 200;
    seat.driver.input.motion.x = 100;
    seat.driver.update(0ms);
    CHECK(turn_between(before, seat.guest->client.picture()->eye->heading) ==
          Approx(Angle::degrees(22).raw).margin(1));
}

TEST_CASE("a key walks while it is held, and does what it is bound to") {
    Seat seat;
    seat.face(bearing(centre_of({6, 6}) - seat.body().position));
    seat.settings.controls.bindings.assign(profile::Action::Forward, {Key::I});
    const Point start = seat.body().position;
    seat.driver.hold(Key::W);
    seat.play(300ms);
    CHECK(seat.body().position == start);

    seat.driver.hold(Key::I);
    seat.play(500ms);
    seat.driver.let_go(Key::I);
    seat.play(300ms);
    CHECK(length(seat.body().position - start).to_float() == Approx(1.5).margin(0.11));
}

TEST_CASE("a gamepad walks, turns and fires") {
    Seat seat;
    const Body before = seat.body();
    seat.driver.input.left_stick = {0, -1};
    seat.driver.input.right_stick = {1, 0};
    seat.driver.tap(Key::PadRightTrigger);
    seat.play(300ms);
    CHECK(seat.body().position != before.position);
    CHECK(turn_between(before.heading, seat.body().heading) > Angle::degrees(45).raw);
    CHECK(seat.guest->client.health().shots_fired == 1);
}

TEST_CASE("held keys are let go when chat or the menu opens, and stay so once it closes") {
    const Key opener = GENERATE(Key::T, Key::Escape);
    Seat seat;
    seat.driver.hold(Key::Space);
    seat.play(100ms);
    seat.driver.tap(opener);
    CHECK_FALSE(seat.screen.needs().captured_mouse);
    seat.play(600ms);
    seat.driver.tap(Key::Escape);
    seat.play(600ms);
    CHECK(seat.screen.needs().captured_mouse);
    CHECK(seat.guest->client.health().shots_fired == 1);

    seat.driver.let_go(Key::Space);
    seat.driver.tap(Key::Space);
    seat.play(100ms);
    CHECK(seat.guest->client.health().shots_fired == 2);
}

TEST_CASE("a hit is marked, scored, told in the feed and heard") {
    Seat seat;
    CHECK(seat.driver.shows("First to 200"));
    CHECK(seat.driver.shows("10:00"));
    seat.shoot_ann();
    CHECK(seat.driver.shows("+10 Ann"));
    CHECK(seat.driver.shows("1st of 2 10"));
    CHECK(seat.driver.shows("Host Ann"));
    CHECK(seat.driver.shows("You take the lead"));
    CHECK(seat.sounded(audio::Sound::Shot));
    CHECK(seat.sounded(audio::Sound::Scored));
    seat.play(6s);
    CHECK_FALSE(seat.driver.shows("+10"));
    CHECK_FALSE(seat.driver.shows("Host Ann"));
}

TEST_CASE("the victim is told who hit them and from which side, even after a respawn") {
    const bool respawn = GENERATE(true, false);
    const auto [turned, side] =
        GENERATE(std::pair{90, "from the left"}, std::pair{180, "from behind"});
    Seat seat(with_rules({.respawn = respawn}));
    seat.face(seat.aim(*seat.guest, *seat.ann) + Angle::degrees(turned));
    seat.ann->client.steer({.fire = true, .heading = seat.aim(*seat.ann, *seat.guest)});
    for (int i = 0; i < 100 && !seat.driver.shows("Hit by"); ++i) {
        seat.play(25ms);
    }
    seat.play(200ms);
    CHECK(seat.driver.shows(std::string("Hit by Ann ") + side));
    CHECK(seat.driver.shows("Safe for"));
}

TEST_CASE("the ability meter says what the role's ability is doing") {
    SECTION("for a Sphere") {
        Seat seat;
        CHECK(seat.driver.shows("Shrink Right click"));
        seat.driver.hold(Key::LeftShift);
        seat.play(100ms);
        CHECK(seat.driver.shows("Shrunk cannot fire"));
    }
    SECTION("for a Cube") {
        Seat seat(test::hosted(), Role::Cube);
        seat.driver.tap(Key::MouseRight);
        seat.play(1s);
        CHECK(seat.driver.shows("You are a wall"));
        seat.driver.tap(Key::MouseLeft);
        seat.play(100ms);
        CHECK(seat.driver.shows("Disguise in"));
    }
}

TEST_CASE("the last frame shows who won for a moment before the screen is over") {
    Seat seat(with_rules({.win_score = 10}));
    seat.shoot_ann();
    seat.play(200ms);
    CHECK(seat.driver.shows("Victory"));
    CHECK(seat.sounded(audio::Sound::Victory));
    CHECK_FALSE(seat.screen.over());
    seat.play(2500ms);
    CHECK(seat.screen.over());
}

TEST_CASE("chat is typed over the match, sent by Enter and fades by itself") {
    Seat seat;
    seat.driver.tap(Key::Enter);
    seat.driver.type("good luck");
    seat.driver.tap(Key::Enter);
    seat.play(200ms);
    CHECK(seat.ann->client.room().chat.back().text == "good luck");
    CHECK(seat.driver.shows("good luck"));
    CHECK(seat.screen.needs().captured_mouse);
    seat.play(10s);
    CHECK_FALSE(seat.driver.shows("good luck"));
    seat.driver.tap(Key::T);
    CHECK(seat.driver.shows("good luck"));
}

TEST_CASE("team chat is for the team alone, until Tab turns it to everyone") {
    Seat seat(with_rules({.teams = 2}));
    REQUIRE(seat.guest->client.me()->team != seat.ann->client.me()->team);
    CHECK(seat.driver.shows("Blue 0 Orange 0"));
    const bool widened = GENERATE(false, true);
    seat.driver.tap(Key::Y);
    if (widened) {
        seat.driver.tap(Key::Tab);
    }
    seat.driver.type("go left");
    seat.driver.tap(Key::Enter);
    seat.play(200ms);
    CHECK(seat.driver.shows("go left"));
    CHECK(seat.ann->client.room().chat.empty() != widened);
}

TEST_CASE("the match runs on behind the menu, which changes the role and the theme") {
    Seat seat;
    seat.driver.tap(Key::Escape);
    seat.driver.click("Role");
    seat.driver.click("Theme");
    seat.play(2s);
    CHECK(seat.guest->client.me()->role == Role::Cube);
    CHECK(seat.settings.video.theme == render::Theme::Alto);
    CHECK(seat.driver.yielded<screens::SettingsChanged>() != nullptr);
    CHECK(seat.driver.shows("9:58"));
    seat.driver.click("Settings");
    CHECK(seat.driver.yielded<screens::Open>()->page == screens::Page::Settings);
    seat.driver.click("Resume");
    CHECK(seat.screen.needs().captured_mouse);
    CHECK(seat.guest->client.health().shots_fired == 0);
}

TEST_CASE("the host's menu mutes, kicks, bans and ends the match, asking first") {
    Seat seat;
    seat.driver.tap(Key::Escape);
    const auto answer = [&](std::string_view control, std::string_view reply) {
        seat.driver.click(control);
        seat.driver.click(reply);
        seat.play(300ms);
    };
    SECTION("mute") {
        answer("Mute/Ann", "Mute for everyone/Ann");
        CHECK(seat.guest->client.ignores("Ann"));
        CHECK(seat.ann->client.me()->muted);
    }
    SECTION("kick") {
        answer("Kick/Ann", "Cancel");
        CHECK(seat.ann->client.stage() == client::Stage::Joined);
        answer("Kick/Ann", "Kick");
        CHECK(seat.ann->client.ending()->farewell == protocol::Farewell::Kicked);
    }
    SECTION("ban") {
        answer("Ban/Ann", "Ban address too");
        REQUIRE(seat.table.server.bans().size() == 1);
        CHECK(seat.table.server.bans().front().household);
    }
    SECTION("end") {
        answer("End match", "End it");
        CHECK(seat.table.server.room().phase == protocol::Phase::Finished);
    }
    SECTION("leave") {
        answer("Leave", "Stay");
        CHECK(seat.driver.yielded<screens::Leave>() == nullptr);
        answer("Leave", "Close the game");
        CHECK(seat.driver.yielded<screens::Leave>() != nullptr);
    }
}

TEST_CASE("a guest's menu has none of the host's controls") {
    Seat seat;
    screens::MatchScreen screen(seat.fonts, seat.ann->client, seat.settings);
    test::ScreenDriver driver(screen);
    driver.tap(Key::PadStart);
    CHECK(driver.control("Mute/Host") != nullptr);
    CHECK(driver.control("Kick/Host") == nullptr);
    CHECK(driver.control("End match") == nullptr);
    driver.click("Leave");
    CHECK(driver.yielded<screens::Leave>() != nullptr);
}

TEST_CASE("hints teach the controls, then the role, and then stop for good") {
    Seat seat;
    seat.settings.hints_seen = {};
    seat.play(100ms);
    CHECK(seat.driver.shows("W A S D Walk"));
    seat.play(12s);
    CHECK(seat.driver.shows("Hold to shrink"));
    seat.play(12500ms);
    CHECK_FALSE(seat.driver.shows("Hold to shrink"));
    CHECK(seat.settings.hints_seen == profile::HintsSeen{.controls = true, .sphere = true});
    CHECK(seat.driver.yielded<screens::SettingsChanged>() != nullptr);
}

TEST_CASE("a bad link and an outage are warned of until they pass") {
    Seat seat;
    seat.play(1s);
    CHECK(seat.driver.shows("40 FPS"));
    CHECK_FALSE(seat.driver.shows("Bad link"));
    seat.driver.tap(Key::F3);
    CHECK(seat.driver.shows("Loss 0%"));

    seat.guest->set_conditions({.delay = 200ms});
    seat.play(3s);
    CHECK(seat.driver.shows("Bad link"));
    seat.guest->set_conditions({.loss = 1});
    seat.play(2s);
    CHECK(seat.driver.shows("No answer from the server"));
    seat.guest->set_conditions({});
    seat.play(10s);
    CHECK_FALSE(seat.driver.shows("No answer"));
    CHECK_FALSE(seat.driver.shows("Bad link"));
}

TEST_CASE("a spectator looks from above, or through any player's eyes while they stay") {
    Seat seat(with_rules({}, 1), Role::Sphere, true);
    CHECK_FALSE(seat.screen.needs().captured_mouse);
    CHECK(seat.driver.shows("Everyone"));
    seat.driver.click("Through eyes");
    for (int i = 0; i < 2 && !seat.driver.text().ends_with("Ann "); ++i) {
        seat.driver.tap(Key::D);
    }
    CHECK(seat.driver.text().ends_with("From above Ann "));
    seat.play(5s);
    CHECK(seat.driver.control("From above") == nullptr);

    seat.ann->client.leave();
    seat.play(300ms);
    seat.driver.point_at({5, 5});
    CHECK(seat.driver.shows("Everyone"));
}
