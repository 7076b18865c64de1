// What is seen and heard of a battlefield that is made by hand.
#include "hud_scenery.hpp"
#include "mazewars/base/random.hpp"
#include "test_screen.hpp"

namespace mazewars::modes::siege::screen_test {
namespace {

using render::Machine;

/// Ada stands by her factory in the upper corridor. Zoe's is in the lower one, which cannot be seen
/// from there.
struct Diorama : SiegeScreen {
    static constexpr Cell in_sight{6, 1};
    static constexpr Cell in_fog{4, 3};

    Diorama()
        : SiegeScreen(test::sketch({"############", //
                                    "#..........#", //
                                    "##########.#", //
                                    "#..........#", //
                                    "############"})) {
        view.self = Self{.body = {.position = centre_of({2, 1})}};
        shown.eye = client::Eye{{2.5F, 1.5F}};
        put(FactoryEntity, ada, {1, 1});
        put(FactoryEntity, zoe, {1, 3});
    }

    /// Shows some frames, 20 ms apart, and gives what the scenery cues in them.
    std::vector<audio::Cue> run(int frames = 1) {
        std::vector<audio::Cue> made;
        for (; frames > 0; --frames) {
            shown.now += 20ms;
            show();
            frame = display.frame();
            frame.subject = hud::subject_in(shown, room, ada);
            scenery.follow(frame, made);
        }
        return made;
    }

    [[nodiscard]] std::vector<Machine> staged(const std::vector<EntityId>& selected = {}) const {
        render::Scene scene;
        scenery.stage(frame, scene, selected);
        return scene.machines;
    }

    /// The view from above, with `cell` pixels to a cell.
    Image overhead(float cell) {
        run();
        ui::DrawList list(fonts);
        list.start({480, 200}, 1);
        hud::Maps maps;
        maps.draw_overhead(list, display.frame(), {{0, 0, 12 * cell, 5 * cell}, cell});
        Image image = Image::filled(480, 200);
        ui::paint(list, image.canvas());
        return image;
    }

    hud::HudFrame frame;
    Scenery scenery;
};

std::ptrdiff_t times_cued(const std::vector<audio::Cue>& cues, Sound sound) {
    return std::ranges::count(cues, sound, &audio::Cue::sound);
}

} // namespace

TEST_CASE_METHOD(Diorama, "fog lies on what a side does not see, and a tank lifts it") {
    run();
    CHECK(scenery.lit(in_sight));
    CHECK(scenery.lit({6, 0}));
    CHECK_FALSE(scenery.lit(in_fog));
    put(TankEntity, ada, {8, 3});
    run();
    CHECK(scenery.lit(in_fog));
    view.entities.pop_back();
    run();
    CHECK_FALSE(scenery.lit(in_fog));
}

TEST_CASE_METHOD(Diorama, "a body that is down sees nothing, and a spectator everything") {
    run();
    CHECK(scenery.lit({10, 1}));
    view.self->body.down = true;
    run();
    CHECK_FALSE(scenery.lit({10, 1}));
    view.self.reset();
    display.play_as(std::nullopt);
    run();
    CHECK(scenery.lit(in_fog));
}

TEST_CASE_METHOD(Diorama, "no map shows a tank or a body under the fog, or a disguised Cube") {
    const float cell = GENERATE(6.F, 40.F);
    const Image before = overhead(cell);
    put(TankEntity, zoe, in_fog);
    view.avatars = {{.id = zoe, .position = centre_of(in_fog)}};
    view.false_walls = {{in_sight}};
    CHECK((overhead(cell) == before));
    CHECK(scenery.field().tanks.empty());

    view.avatars = {{.id = zoe, .form = BodyForm::Disguised, .position = centre_of(in_sight)}};
    CHECK((overhead(cell) == before));
    view.avatars[0].form = BodyForm::Plain;
    CHECK((overhead(cell) != before));
    view.avatars.clear();
    view.entities.back().position = centre_of(in_sight);
    CHECK((overhead(cell) != before));
}

TEST_CASE_METHOD(Diorama, "the tanks of a player with no factory show through the fog") {
    view.entities[1].kind = RuinEntity;
    put(StrayTankEntity, zoe, in_fog);
    run();
    CHECK(scenery.field().tanks.size() == 1);
}

TEST_CASE_METHOD(Diorama, "from above a player's own body is shown, unless it is down") {
    const auto in_own_colour = [&] {
        return std::ranges::count(overhead(40).pixels, hud::colour_of(ada, room).pixel());
    };
    const auto standing = in_own_colour();
    view.self->body.down = true;
    CHECK(in_own_colour() < standing - 40);
}

TEST_CASE_METHOD(Diorama, "units are own, allied or enemy, and the selected ones are marked") {
    using enum render::Allegiance;
    constexpr PlayerId mate{2};
    room.members.push_back({.id = mate, .team = Team::Blue});
    room.members[0].team = Team::Blue;
    view.entities[0].side = side_of(Team::Blue);
    const EntityId tank = put(TankEntity, mate, in_sight).id;
    run();
    const std::vector<Machine> machines = staged({tank});
    REQUIRE(machines.size() == 3);
    CHECK((machines[0].allegiance == Own && machines[1].allegiance == Enemy &&
           machines[2].allegiance == Ally));
    CHECK((machines[2].selected && !machines[0].selected));
    CHECK(machines[2].colour == machines[0].colour);
}

TEST_CASE_METHOD(Diorama, "a turret swings the short way round, at the pace of the rules") {
    put(TankEntity, ada, in_sight);
    run();
    view.entities.back().counter = 192;
    run(5);
    CHECK(std::sin(staged().back().aim) == Approx(std::sin(-hud::pi / 4)).margin(0.02));
    run(6);
    CHECK(std::sin(staged().back().aim) == Approx(-1));
}

TEST_CASE_METHOD(Diorama, "a shell sounds once, and flashes at the tank that fired it") {
    put(TankEntity, ada, {4, 1});
    put(TankEntity, ada, in_sight);
    run();
    view.shots = {{.owner = ada,
                   .fired_at = std::chrono::floor<Subtick>(shown.now),
                   .origin = centre_of(in_sight),
                   .shell = true}};
    CHECK(times_cued(run(3), Sound::Cannon) == 1);
    CHECK(staged()[2].since_fired == Machine::long_ago);
    CHECK(staged()[3].since_fired < 0.1F);
    CHECK(run(50).empty());
}

TEST_CASE_METHOD(Diorama, "a tank explodes once, and not again after a seek") {
    put(TankEntity, zoe, in_sight);
    run();
    view.entities.back().kind = WreckEntity;
    CHECK(times_cued(run(25), Sound::TankExplosion) == 1);
    CHECK(staged().back().since_destroyed.value_or(0) == Approx(0.5).margin(0.03));
    shown.now += 5s;
    CHECK(run(25).empty());
}

TEST_CASE_METHOD(Diorama, "a battle of hundreds makes a few sounds a second, the nearest first") {
    for (int tank = 0; tank < 200; ++tank) {
        put(TankEntity, zoe, {3 + tank % 8, 1});
    }
    run();
    std::vector<audio::Cue> battle;
    for (int step = 0; step < 50; ++step) {
        view.shots.clear();
        for (Entity& tank : std::span(view.entities).subspan(2)) {
            tank.position.x += 0.002_fx;
            view.shots.push_back({.owner = zoe,
                                  .fired_at = std::chrono::floor<Subtick>(shown.now),
                                  .origin = tank.position,
                                  .shell = true});
        }
        std::ranges::copy(run(), std::back_inserter(battle));
    }
    CHECK(times_cued(battle, Sound::Cannon) == 7);
    CHECK(times_cued(battle, Sound::Tracks) == 2);
    CHECK(std::ranges::all_of(battle, [](const audio::Cue& cue) { return cue.gain > 0.7F; }));
}

TEST_CASE_METHOD(Diorama, "a tank's hit is told as the tank's, and only one's own shot is marked") {
    hud::Feedback feedback;
    const auto list_of = [&](const auto& draw) {
        ui::DrawList list(fonts);
        draw(list);
        return list;
    };
    const auto marks = [&] {
        run();
        feedback.follow(frame);
        return list_of([&](ui::DrawList& list) { feedback.draw(list, frame); });
    };
    run();
    const Hit hit{.shooter = ada, .victim = zoe, .shell = true};
    hud::HitFeed feed;
    feed.take(hit, frame);
    CHECK(test::text_of(list_of([&](ui::DrawList& list) {
              feed.draw(list, frame, {500, 300, 400, 200});
          })) == "Ada's tank Zoe ");
    std::ignore = feedback.take(hit, {}, frame);
    shown.impacts = {{.owner = ada, .shell = true, .struck = EntityId{1}}};
    CHECK(marks().items().empty());
    shown.impacts[0].shell = false;
    CHECK_FALSE(marks().items().empty());

    std::ignore = feedback.take({.shooter = zoe, .victim = ada, .shell = true}, {}, frame);
    CHECK_THAT(test::text_of(marks()), mentions("Hit by Zoe's tank"));
}

TEST_CASE_METHOD(Diorama, "entities that make no sense are drawn at any size") {
    Random random(GENERATE(range(1, 5)));
    const auto byte = [&] { return static_cast<std::uint8_t>(random.below(256)); };
    const auto coordinate = [&](int cells) {
        return Fixed{random.between(-Fixed::one, cells * Fixed::one)};
    };
    for (int round = 0; round < 12; ++round) {
        view.entities.clear();
        for (int count = 0; count < 60; ++count) {
            view.entities.push_back({.id = static_cast<EntityId>(random.below(50)),
                                     .kind = static_cast<std::uint8_t>(random.below(10)),
                                     .side = static_cast<Side>(random.below(9)),
                                     .position = {coordinate(13), coordinate(6)},
                                     .heading = Angle::units(byte() << 8),
                                     .state = byte(),
                                     .counter = byte(),
                                     .player = static_cast<PlayerId>(
                                         round % 2 == 0 ? byte() % max_members : byte() % 2)});
        }
        shown.impacts = {
            {.age = client::MatchTime(-3), .struck = static_cast<EntityId>(byte() % 64)}};
        const Image map = overhead(std::array{0.3F, 5.F, 20.F, 130.F}.at(round % 4));
        CHECK(std::ranges::all_of(map.pixels, [](Pixel pixel) { return pixel >> 24 == 0xff; }));
        CHECK(std::ranges::all_of(staged(), [](const Machine& machine) {
            return machine.health >= 0 && machine.health <= 1 && machine.progress.value_or(0) <= 1;
        }));
    }
}

} // namespace mazewars::modes::siege::screen_test
