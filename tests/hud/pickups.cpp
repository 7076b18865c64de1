// What is shown and heard of pickups, in pictures that are made by hand.
#include "mazewars/hud/pickups.hpp"

#include "mazewars/base/random.hpp"
#include "mazewars/hud/match_display.hpp"
#include "support/block_fonts.hpp"
#include "support/catch.hpp"
#include "support/sketch.hpp"

using namespace mazewars;

namespace {

struct PickupScreen {
    static constexpr PlayerId holder{0};
    static constexpr PlayerId rival{1};

    PickupScreen() {
        room.level.maze = test::room(9, 9);
        room.members = {{.id = holder, .name = "Me"}, {.id = rival, .name = "Ann"}};
        shown.now = 10s;
        shown.view.avatars = {{.id = holder, .position = centre_of({1, 1})},
                              {.id = rival, .position = centre_of({4, 1})}};
        play(Tick(1));
    }

    void play(Tick time) {
        for (; time > Tick(0); --time) {
            shown.view.now = std::chrono::round<Tick>(shown.now) + Tick(1);
            shown.now = shown.view.now;
            display.show(shown, {}, holder, now += 33ms);
            std::ranges::transform(display.sounds(), std::back_inserter(heard), &audio::Cue::sound);
        }
    }
    [[nodiscard]] ui::DrawList drawn() const {
        ui::DrawList list(fonts);
        list.start(ui::smallest_window, 0.25F);
        display.draw(list, {});
        return list;
    }
    [[nodiscard]] render::Scene staged() const {
        render::Scene scene;
        hud::stage_pickups(display.frame(), scene);
        return scene;
    }

    test::BlockFonts fonts;
    protocol::Room room;
    profile::Settings settings;
    client::InterpolatedView shown;
    hud::MatchDisplay display{room, settings};
    Instant now{1h};
    std::vector<audio::Sound> heard;
};

} // namespace

TEST_CASE_METHOD(PickupScreen, "a power is named, explained, counted down and heard to end") {
    using enum audio::Sound;
    shown.view.entities = {pickups::entity_of({holder, Power::Bounce, shown.view.now + 20s})};
    play(5s);
    CHECK_THAT(test::text_of(drawn()),
               Catch::Contains("Your shots bounce off walls") && Catch::Contains("15 s"));
    play(15s - Tick(1));
    shown.view.entities.clear();
    play(1s);
    CHECK_THAT(test::text_of(drawn()), !Catch::Contains("Bounce"));
    CHECK(heard == std::vector{BounceTaken, PowerOver});
}

TEST_CASE_METHOD(PickupScreen, "an opponent's shield is seen, and is heard to break") {
    shown.view.entities = {pickups::entity_of({rival, Power::Shield, shown.view.now + 20s})};
    play(Tick(3));
    CHECK(staged().pickups.at(0).state == render::ScenePickup::State::Worn);
    shown.view.entities = {pickups::entity_of({rival, Power::Shield, shown.view.now, true})};
    play(Tick(3));
    CHECK(staged().pickups.at(0).state == render::ScenePickup::State::Broken);
    CHECK(heard == std::vector{audio::Sound::ShieldBroken});
}

TEST_CASE_METHOD(PickupScreen, "no pad sticks out of a disguise") {
    shown.view.entities = {pickups::entity_of({.cell = {3, 3}}, 0)};
    play(Tick(1));
    CHECK(staged().pickups.size() == 1);
    shown.view.false_walls = {{{3, 3}}};
    play(Tick(1));
    CHECK(staged().pickups.empty());
}

TEST_CASE_METHOD(PickupScreen, "pickups that make no sense are drawn within bounds") {
    Random random(1);
    const auto any_byte = [&] { return static_cast<std::uint8_t>(random.next()); };
    for (std::size_t place = 0; place < engine_ids.count; ++place) {
        shown.view.entities.push_back(
            {.id = static_cast<EntityId>(engine_ids.first + place),
             .kind = static_cast<std::uint8_t>(random.between(238, 248)),
             .position = centre_of({random.below(max_maze_side), random.below(9)}),
             .state = static_cast<std::uint8_t>(any_byte() % 5),
             .counter = any_byte(),
             .player = static_cast<PlayerId>(random.below(4))});
    }
    play(Tick(2));
    Image image = Image::filled(240, 150);
    ui::paint(drawn(), image.canvas());
    CHECK(pickups::pads_in(shown.view).size() == pickups::max_pads);
}
