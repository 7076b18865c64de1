// What is shown and heard of pickups, in pictures that are made by hand.
#include "mazewars/hud/pickups.hpp"

#include "mazewars/base/random.hpp"
#include "support/catch.hpp"
#include "support/hud_stage.hpp"
#include "support/sketch.hpp"

using namespace mazewars;

namespace {

struct PickupScreen : test::HudStage {
    static constexpr PlayerId holder{0};
    static constexpr PlayerId rival{1};

    PickupScreen() : HudStage(test::room(9, 9), {"Me", "Ann"}) {
        scale = 0.25F;
        shown.view.avatars = {{.id = holder, .position = centre_of({1, 1})},
                              {.id = rival, .position = centre_of({4, 1})}};
        run(Tick(1));
    }

    void run(Tick time) {
        for (; time > Tick(0); --time) {
            shown.view.now = std::chrono::round<Tick>(shown.now) + Tick(1);
            shown.now = shown.view.now;
            show(33ms);
        }
    }

    [[nodiscard]] std::vector<audio::Sound> heard() const {
        std::vector<audio::Sound> sounds;
        std::ranges::transform(cues, std::back_inserter(sounds), &audio::Cue::sound);
        return sounds;
    }

    [[nodiscard]] render::Scene staged() const {
        render::Scene scene;
        hud::stage_pickups(display.frame(), scene);
        return scene;
    }
};

} // namespace

TEST_CASE_METHOD(PickupScreen, "a power is named, explained, counted down and heard to end") {
    using enum audio::Sound;
    shown.view.entities = {pickups::entity_of({holder, Power::Bounce, shown.view.now + 20s})};
    run(5s);
    CHECK_THAT(text(), Catch::Contains("Your shots bounce off walls") && Catch::Contains("15 s"));
    run(15s - Tick(1));
    shown.view.entities.clear();
    run(1s);
    CHECK_THAT(text(), !Catch::Contains("Bounce"));
    CHECK(heard() == std::vector{BounceTaken, PowerOver});
}

TEST_CASE_METHOD(PickupScreen, "an opponent's shield is seen, and is heard to break") {
    shown.view.entities = {pickups::entity_of({rival, Power::Shield, shown.view.now + 20s})};
    run(Tick(3));
    CHECK(staged().pickups.at(0).state == render::ScenePickup::State::Worn);
    shown.view.entities = {pickups::entity_of({rival, Power::Shield, shown.view.now, true})};
    run(Tick(3));
    CHECK(staged().pickups.at(0).state == render::ScenePickup::State::Broken);
    CHECK(heard() == std::vector{audio::Sound::ShieldBroken});
}

TEST_CASE_METHOD(PickupScreen, "no pad sticks out of a disguise") {
    shown.view.entities = {pickups::entity_of({.cell = {3, 3}}, 0)};
    run(Tick(1));
    CHECK(staged().pickups.size() == 1);
    shown.view.false_walls = {{{3, 3}}};
    run(Tick(1));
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
    run(Tick(2));
    painted();
    CHECK(pickups::pads_in(shown.view).size() == pickups::max_pads);
}
