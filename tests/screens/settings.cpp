#include "mazewars/render/theme.hpp"
#include "mazewars/screens/settings_screen.hpp"
#include "support/catch.hpp"
#include "support/screen_driver.hpp"

namespace mazewars::screens {
namespace {

using profile::Action;
using ui::Key;
using BoundKeys = std::vector<Key>;

struct OpenSettings {
    profile::Settings settings;
    SettingsScreen screen{test::block_fonts, settings};
    test::ScreenDriver player{screen, test::storing_in(settings)};

    OpenSettings() {
        player.input.size = {1280, 900};
        player.update();
    }

    void open_slot(std::string_view name) {
        player.click("Controls");
        player.click(name);
        REQUIRE(screen.needs().every_key);
    }

    [[nodiscard]] const BoundKeys& keys(Action action) const {
        return settings.controls.bindings.keys(action);
    }
};

} // namespace

TEST_CASE_METHOD(OpenSettings, "looking through the settings changes none, even odd ones") {
    settings.video.frame_cap = 77;
    settings.video.field_of_view = 93;
    const profile::Settings before = settings;
    player.update();
    CHECK(player.shows("77 FPS"));
    for (int tab = 0; tab < 3; ++tab) {
        player.tap(Key::PadRightShoulder);
    }
    player.tap(Key::Escape);
    CHECK(settings == before);
    CHECK_FALSE(player.yielded<StoreSettings>());
    CHECK(player.yielded<Back>());
}

TEST_CASE_METHOD(OpenSettings, "a setting takes effect at once, by mouse, keyboard or gamepad") {
    player.click("Theme");
    CHECK(settings.video.theme == render::Theme::Alto);
    CHECK(player.yielded<StoreSettings>());
    player.tap(Key::Down);
    player.tap(Key::Right);
    CHECK(settings.video.field_of_view == 95);
    player.tap(Key::PadDown);
    player.tap(Key::PadA);
    CHECK(settings.video.full_screen);
    player.click("Sound");
    player.click("Music");
    CHECK(settings.volumes.music == 100);
}

TEST_CASE_METHOD(OpenSettings, "a change leaves alone what another screen has changed meanwhile") {
    test::ScreenDriver unapplied(screen);
    unapplied.click("Theme");
    CHECK(settings == profile::Settings{});

    StoreSettings{StoreSettings::HintSeen{&profile::HintsSeen::cube}}.apply_to(settings);
    REQUIRE(unapplied.yielded<StoreSettings>());
    unapplied.yielded<StoreSettings>()->apply_to(settings);
    CHECK(settings ==
          profile::Settings{.video = {.theme = Theme::Alto}, .hints_seen = {.cube = true}});

    player.update();
    player.click("Controls");
    player.click("Show hints again");
    CHECK(settings == profile::Settings{.video = {.theme = Theme::Alto}});
}

TEST_CASE_METHOD(OpenSettings, "a slot takes the next key or button, and nothing else does") {
    const Key key = GENERATE(Key::K, Key::Delete, Key::MouseBack, Key::WheelUp);
    open_slot("Fire/key 2");
    player.tap(Key::PadX);
    player.tap(key);
    CHECK(keys(Action::Fire) == BoundKeys{Key::MouseLeft, key, Key::PadRightTrigger});
    CHECK_FALSE(screen.needs().every_key);
}

TEST_CASE_METHOD(OpenSettings, "the press that opens a slot is not the one that is bound") {
    open_slot("Step left/key 2");
    player.tap(Key::Escape);
    CHECK_FALSE(player.yielded<Back>());
    player.tap(Key::Down);
    player.tap(Key::Enter);
    REQUIRE(screen.needs().every_key);
    player.click("Cancel");
    CHECK_FALSE(screen.needs().every_key);
    CHECK(settings == profile::Settings{});
}

TEST_CASE_METHOD(OpenSettings,
                 "a key that is in use is swapped, moved or left, as the player says") {
    const auto [answer, left, right] = GENERATE(table<std::string, BoundKeys, BoundKeys>({
        {"Swap", {Key::D}, {Key::A}},
        {"Move it here", {Key::D}, {}},
        {"Cancel", {Key::A}, {Key::D}},
    }));
    open_slot("Step left/key 1");
    player.tap(Key::D);
    CHECK(player.shows("D is bound to Step right"));
    player.click(answer);
    CHECK(keys(Action::StepLeft) == left);
    CHECK(keys(Action::StepRight) == right);
}

TEST_CASE_METHOD(OpenSettings, "a shortcut is bound by its letter, and clashes by its position") {
    open_slot("Large map/key 1");
    player.tap(Key::W, {}, U'z');
    CHECK(player.shows("bound to Walk forward"));
    player.click("Move it here");
    CHECK(keys(Action::Map).front() == Key::Z);
    CHECK(keys(Action::Forward) == BoundKeys{Key::Up});
}

TEST_CASE_METHOD(OpenSettings, "keys are called what the player's own keyboard has on them") {
    player.input.layout = test::french_layout();
    settings.controls.bindings.assign(Action::TurnLeft, {Key::Apostrophe, Key::Digit2, Key::Comma});
    open_slot("Large map/key 1");
    for (const char* row :
         {"Walk forward Z Up", "Peek left A", "Turn left Ù 2 Semicolon", "Large map M"}) {
        CHECK_THAT(player.text(), mentions(row));
    }
    player.tap(Key::W, {}, U'z');
    CHECK(player.shows("Z is bound to Walk forward. Swapping"));
}

TEST_CASE_METHOD(OpenSettings, "every step of the interface scale changes the picture") {
    const auto [width, height, most] = GENERATE(table<int, int, int>(
        {{800, 600, 100}, {1280, 720, 120}, {1920, 1080, 133}, {3840, 2160, 133}}));
    const auto scale = [&, w = width, h = height] {
        return ui::pixels_per_unit(w, h, profile::from_percent(settings.video.ui_scale));
    };
    settings.video.ui_scale = 200;
    player.input.scale = scale();
    player.input.size =
        ui::Vec{static_cast<float>(width), static_cast<float>(height)} * (1 / scale());
    player.update();
    CHECK(player.shows(fmt::format("Interface scale {}%", most)));
    CHECK(settings.video.ui_scale == 200);

    player.tap(Key::Tab);
    player.steer_to("Interface scale");
    while (settings.video.ui_scale > profile::Video::ui_scales.low) {
        const float before = scale();
        player.tap(Key::Left);
        REQUIRE(scale() < before);
    }
    for (int step = 0; step < 30; ++step) {
        player.tap(Key::Right);
    }
    CHECK(settings.video.ui_scale == most);
}

TEST_CASE_METHOD(OpenSettings, "a gamepad's slot takes even B, and gives up after a wait") {
    open_slot("Fire/gamepad 1");
    player.update(7s);
    player.update();
    CHECK_FALSE(screen.needs().every_key);
    open_slot("Fire/gamepad 1");
    player.tap(Key::StickUp);
    player.tap(Key::PadB);
    CHECK(keys(Action::Fire).back() == Key::PadB);
    CHECK_FALSE(player.yielded<Back>());
}

TEST_CASE_METHOD(OpenSettings, "a slot can be cleared, but for the menu's last key") {
    open_slot("Walk forward/key 1");
    player.click("Clear");
    CHECK(keys(Action::Forward) == BoundKeys{Key::Up});
    player.tap(Key::Down);
    player.tap(Key::Delete);
    CHECK(keys(Action::Back) == BoundKeys{Key::Down});

    settings.controls.bindings.assign(Action::Menu, {Key::P});
    open_slot("Fire/key 3");
    player.tap(Key::P);
    player.click("Move it here");
    CHECK(player.shows("The menu needs a key"));
    CHECK(keys(Action::Menu) == BoundKeys{Key::P});
}

TEST_CASE_METHOD(OpenSettings, "a reset asks first and touches only its own tab") {
    settings.video.vsync = false;
    settings.volumes.music = 0;
    player.click("Reset to defaults");
    player.tap(Key::Escape);
    CHECK_FALSE(settings.video.vsync);
    player.click("Reset to defaults");
    player.click("Reset");
    CHECK(settings.video.vsync);
    CHECK(settings.volumes.music == 0);
}

} // namespace mazewars::screens
