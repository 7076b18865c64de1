// The command view, worked by a player's hands over a battlefield that each test lays out.
#include "mazewars/hud/match_display.hpp"
#include "mazewars/hud/phrases.hpp"
#include "siege.hpp"
#include "support/catch.hpp"
#include "support/form_driver.hpp"
#include "support/sketch.hpp"

namespace mazewars::modes::siege::controls_test {

using audio::Sound;
using ui::Key;
using Ids = std::vector<EntityId>;

constexpr PlayerId ada{0};
constexpr PlayerId zoe{1};
constexpr EntityId home{1};
constexpr EntityId queue{2};
constexpr EntityId enemy_factory{3};
constexpr EntityId first{10};
constexpr EntityId second{11};
constexpr EntityId third{12};
constexpr EntityId enemy{20};

/// Ada's screen. She has a factory and three tanks in a hall, with Zoe's to the east.
class CommandDriver final : public test::FormDriver {
public:
    explicit CommandDriver(int side = 14)
        : room{.level = {test::room(side, side)},
               .members = {{.id = ada, .name = "Ada"}, {.id = zoe, .name = "Zoe"}},
               .match_rules = {.mode = *mode_named("siege")}} {
        settings.hints_seen.siege = true;
        room.level.maze.set({5, 9}, Tile::Wall);
        view.self = Self{.body = {.position = centre_of({2, 6})}};
        add(home, FactoryEntity, ada, {2, 2}).counter = 60;
        add(queue, ProductionEntity, ada, {2, 2});
        add(enemy_factory, FactoryEntity, zoe, {10, 2}).counter = 60;
        add(first, TankEntity, ada, {4, 4}).state = tank_health;
        add(second, TankEntity, ada, {5, 4}).state = tank_health;
        add(third, TankEntity, ada, {4, 7}).state = tank_health;
        add(enemy, TankEntity, zoe, {8, 6}).state = tank_health;
        display.play_as(ada);
        for (int frame = 0; frame < 3; ++frame) {
            update();
        }
    }

    protocol::Room room;
    profile::Settings settings;
    View view{.now = 20s};
    std::vector<protocol::RoomEvent> events;
    hud::MatchDisplay display{room, settings};
    std::vector<Order> orders;
    std::vector<audio::Cue> cues;

    Entity& entity(EntityId id) { return *std::ranges::find(view.entities, id, &Entity::id); }
    hud::MapView& camera() { return display.overhead(input.window(), input.scale, {}); }
    ui::Vec place_of(Cell cell) { return camera().rect_of(cell).centre(); }
    ui::Vec place_of(EntityId id) { return place_of(cell_at(entity(id).position)); }
    bool in_view(Cell cell) { return camera().rect().contains(place_of(cell)); }
    [[nodiscard]] bool heard(Sound sound) const {
        return std::ranges::count(cues, sound, &audio::Cue::sound) > 0;
    }

    void click_with(Key button, ui::Vec place, ui::Modifiers modifiers = {}, int clicks = 1) {
        point_at(place);
        input.modifiers = modifiers;
        input.press = Press{.key = button, .clicks = clicks};
        input.down.set(static_cast<std::size_t>(button));
        update();
        let_go(button);
        input.modifiers = {};
    }
    void drag(Key button, ui::Vec from, ui::Vec to) {
        point_at(from);
        hold(button);
        point_at((from + to) * 0.5F);
        point_at(to);
        let_go(button);
    }
    /// The tanks that Stop goes to.
    Ids selected() {
        orders.clear();
        shortcut('s');
        return orders.empty() ? Ids{} : std::exchange(orders, {}).front().units;
    }

    [[nodiscard]] const ui::Form& form() const override { return form_; }
    [[nodiscard]] ui::DrawList picture() const {
        ui::DrawList list(fonts_);
        list.start(input.size, input.scale);
        display.draw(list, {});
        list.append(form_.list());
        return list;
    }
    [[nodiscard]] std::string text() const override { return test::text_of(picture()); }

private:
    Entity& add(EntityId id, Kind kind, PlayerId owner, Cell cell) {
        return view.entities.emplace_back(Entity{.id = id,
                                                 .kind = kind,
                                                 .side = solo_side(owner),
                                                 .position = centre_of(cell),
                                                 .player = owner});
    }

    void run() override {
        form_.begin(input, now);
        const hud::ControlOutput output = display.command(form_, {}, true);
        form_.end();
        std::ranges::copy(output.orders, std::back_inserter(orders));
        std::ranges::copy(output.cues, std::back_inserter(cues));
        if (output.learnt != nullptr) {
            settings.hints_seen.*output.learnt = true;
        }
        const client::Eye eye{client::to_vec(view.self->body.position), view.self->body.heading};
        display.show({.now = view.now, .view = view, .eye = eye}, std::exchange(events, {}), ada,
                     now);
        std::ranges::copy(display.sounds(), std::back_inserter(cues));
    }

    test::BlockFonts fonts_;
    ui::Form form_{fonts_};
};

TEST_CASE("Spawn Tank is a button, and a key in both views") {
    CommandDriver player;
    player.click("Spawn Tank");
    player.shortcut('b');
    player.shortcut('c');
    REQUIRE(player.display.frame().subject.has_value());
    player.shortcut('b');
    CHECK(player.orders == std::vector<Order>(3, {.verb = SpawnTank}));
    CHECK(player.heard(Sound::TankQueued));
}

TEST_CASE("Shift queues as many of five as there is room for, and a full queue says so") {
    CommandDriver player;
    player.entity(queue).state = max_queue - 2;
    player.update();
    player.shortcut('b', {.shift = true});
    CHECK(std::exchange(player.orders, {}).size() == 2);
    player.entity(queue).state = max_queue;
    player.update();
    player.shortcut('b');
    CHECK(player.shows("The queue is full"));
    CHECK(player.heard(Sound::Refuse));
    player.click("Cancel a tank");
    CHECK(player.orders == std::vector<Order>{{.verb = CancelTank}});
}

TEST_CASE("tanks are selected by a click, a box, Shift and a double click, and none is sent") {
    CommandDriver player;
    player.click_at(player.place_of(first));
    CHECK(player.heard(Sound::UnitSelected));
    CHECK(player.orders.empty());
    CHECK(player.selected() == Ids{first});
    player.click_with(Key::MouseLeft, player.place_of(third), {.shift = true});
    CHECK(player.selected() == Ids{first, third});
    player.click_with(Key::MouseLeft, player.place_of(first), {.shift = true});
    CHECK(player.selected() == Ids{third});
    player.drag(Key::MouseLeft, player.place_of(Cell{9, 6}), player.place_of(Cell{1, 1}));
    CHECK(player.selected() == Ids{first, second});
    player.click_with(Key::MouseRight, player.place_of(Cell{7, 7}));
    CHECK(player.selected().empty());
    CHECK(player.shows("Select some of your tanks first"));
    player.click_with(Key::MouseLeft, player.place_of(third), {}, 2);
    CHECK(player.selected() == Ids{first, second, third});
}

TEST_CASE("a click on floor moves the selected tanks, with a marker and a sound in that update") {
    CommandDriver player;
    player.shortcut('q');
    const ui::Vec goal = player.place_of(Cell{7, 10});
    const auto marked = [&] {
        const ui::DrawList list = player.picture();
        return std::ranges::any_of(list.items(), [&](const ui::DrawList::Item& item) {
            const auto* circle = std::get_if<ui::shapes::Circle>(&item.shape);
            return circle != nullptr && circle->centre == goal;
        });
    };
    REQUIRE_FALSE(marked());
    player.click_with(Key::MouseLeft, goal);
    CHECK(player.orders == std::vector<Order>{{Move, {first, second, third}, Cell{7, 10}}});
    CHECK(player.heard(Sound::OrderGiven));
    CHECK(marked());
}

TEST_CASE("a click that slips a little is still a click") {
    CommandDriver player;
    player.shortcut('q');
    const ui::Vec goal = player.place_of(Cell{7, 10});
    player.drag(Key::MouseLeft, goal, goal + ui::Vec{14, 6});
    CHECK(player.orders == std::vector<Order>{{Move, {first, second, third}, Cell{7, 10}}});
}

TEST_CASE("a click on an enemy attacks it, though it has moved by the release") {
    CommandDriver player;
    player.click_at(player.place_of(first));
    player.point_at(player.place_of(enemy));
    player.hold(Key::MouseLeft);
    player.entity(enemy).position = centre_of({8, 7});
    player.update();
    player.let_go(Key::MouseLeft);
    player.click_at(player.place_of(enemy_factory));
    CHECK(player.orders ==
          std::vector<Order>{{Attack, {first}, {}, enemy}, {Attack, {first}, {}, enemy_factory}});
    CHECK(player.heard(Sound::AttackOrdered));
}

TEST_CASE("with no tank selected, a click on an enemy only tells of it") {
    CommandDriver player;
    player.click_at(player.place_of(enemy_factory));
    CHECK(player.shows("Zoe's factory: 60"));
    player.click_at(player.place_of(Cell{7, 10}));
    CHECK(player.orders.empty());
}

TEST_CASE("a wall and a shielded factory are refused with the reason, and a near miss is not") {
    CommandDriver player;
    player.entity(enemy_factory).state = 12;
    player.shortcut('q');
    player.click_at(player.place_of(Cell{5, 9}));
    CHECK(player.shows("That is a wall"));
    player.click_at(player.place_of(enemy_factory));
    CHECK(player.shows("shielded for 12 s"));
    CHECK(player.orders.empty());
    player.click_at(player.place_of(Cell{5, 9}) + ui::Vec{0.4F * player.camera().cell_size(), 0});
    CHECK(player.orders.at(0).cell == Cell{6, 9});
}

TEST_CASE("attack-move waits for one click, on the maze or the minimap, and can be called off") {
    CommandDriver player;
    player.click_at(player.place_of(first));
    player.shortcut('a');
    player.click_with(Key::MouseRight, player.place_of(Cell{7, 10}));
    player.click("Attack-move");
    player.click_at(player.place_of(second));
    player.click_at(player.place_of(Cell{7, 10}));
    CHECK(std::exchange(player.orders, {}) ==
          std::vector<Order>{{AttackMove, {first}, Cell{5, 4}}, {Move, {first}, Cell{7, 10}}});
    player.shortcut('a');
    player.click_at(player.control("Minimap")->rect.centre() + ui::Vec{2, 2});
    const int middle = player.room.level.maze.width() / 2;
    CHECK(player.orders == std::vector<Order>{{AttackMove, {first}, Cell{middle, middle}}});
}

TEST_CASE("with the factory selected, a click sets the rally point") {
    CommandDriver player;
    player.click_at(player.place_of(home));
    CHECK(player.shows("Factory selected"));
    player.click_at(player.place_of(Cell{7, 10}));
    CHECK(player.orders == std::vector<Order>{{.verb = SetRally, .cell = Cell{7, 10}}});
}

TEST_CASE("with orders by right click, the left button only selects") {
    CommandDriver player;
    player.settings.controls.right_click_orders = true;
    player.click_at(player.place_of(first));
    player.click_with(Key::MouseRight, player.place_of(Cell{7, 10}));
    player.click_with(Key::MouseRight, player.place_of(enemy));
    player.click_at(player.place_of(Cell{7, 10}));
    CHECK(player.orders ==
          std::vector<Order>{{Move, {first}, Cell{7, 10}}, {Attack, {first}, {}, enemy}});
    CHECK(player.selected().empty());
}

TEST_CASE("a control group is recalled without the tanks that it has lost") {
    CommandDriver player;
    player.drag(Key::MouseLeft, player.place_of(Cell{3, 3}), player.place_of(Cell{6, 5}));
    player.tap(Key::Digit2, {.ctrl = true});
    player.click_at(player.place_of(third));
    player.entity(first).kind = WreckEntity;
    player.update();
    player.tap(Key::Digit2, {.shift = true});
    CHECK(player.selected() == Ids{second, third});
    player.tap(Key::Digit2);
    CHECK(player.selected() == Ids{second});
    player.tap(Key::Digit3);
    CHECK(player.shows("Group 3 is empty"));
}

TEST_CASE("the camera opens on the factory, and keys, edges, drags and the minimap move it") {
    CommandDriver player(100);
    REQUIRE(player.in_view({2, 2}));
    const ui::Vec before = player.camera().origin();
    const ui::Vec middle = player.camera().rect().centre();
    SECTION("an arrow key") {
        player.hold(Key::Right);
    }
    SECTION("the edge") {
        player.point_at({player.input.size.x - 1, 300});
    }
    SECTION("a drag, which does not deselect") {
        player.shortcut('q');
        player.drag(GENERATE(Key::MouseRight, Key::MouseMiddle), middle, middle - ui::Vec{80, 0});
        CHECK(player.selected().size() == 3);
    }
    SECTION("the minimap") {
        player.click_at(player.control("Minimap")->rect.centre());
        CHECK(player.in_view({50, 50}));
    }
    SECTION("the wheel") {
        player.point_at(middle);
        player.input.wheel.y = 1;
        player.update();
    }
    CHECK(player.camera().origin().x < before.x);
    CHECK(player.orders.empty());
}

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
    CHECK(std::ranges::count(player.cues, Sound::UnderAttack, &audio::Cue::sound) == 1);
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

TEST_CASE("a gamepad builds, selects and orders") {
    CommandDriver player;
    const auto steer_to = [&](Cell cell, ui::Vec from) {
        const ui::Vec way = player.place_of(cell) - from;
        const float length = std::hypot(way.x, way.y);
        player.input.left_stick = way * (1 / length);
        for (int step = 0; step < 10; ++step) {
            player.update(from_seconds(length / 7000));
        }
        player.input.left_stick = {};
    };
    player.tap(Key::PadRight);
    steer_to({4, 4}, player.camera().rect().centre());
    player.tap(Key::PadA);
    steer_to({8, 6}, player.place_of(first));
    player.tap(Key::PadA);
    player.tap(Key::PadB);
    player.tap(Key::PadA);
    CHECK(player.orders == std::vector<Order>{{.verb = SpawnTank}, {Attack, {first}, {}, enemy}});
}

TEST_CASE("from first person the selected tanks, or else all, go to the crosshair or follow") {
    CommandDriver player;
    player.shortcut('c');
    player.shortcut('r');
    CHECK(player.shows("3 tanks attacking"));
    player.shortcut('c');
    player.click_at(player.place_of(second));
    player.shortcut('c');
    player.view.self->body.heading = Angle::degrees(270);
    player.update();
    player.shortcut('r');
    player.shortcut('g');
    CHECK(player.orders == std::vector<Order>{{Attack, {first, second, third}, {}, enemy},
                                              {AttackMove, {second}, Cell{2, 1}},
                                              {Follow, {second}}});
}

TEST_CASE("a body that is down is told when it will be back, or is left to command") {
    CommandDriver player;
    player.shortcut('c');
    player.view.self->body.down = true;
    player.view.self->rises_at = player.view.now + Tick(4s);
    player.update();
    CHECK(player.shows("Back in 4 s"));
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

TEST_CASE("the panel fits the smallest window, with teams and a crowd") {
    CommandDriver player;
    player.room.match_rules.teams = 4;
    for (int id = 2; id < 30; ++id) {
        player.room.members.push_back(
            {.id = static_cast<PlayerId>(id), .name = "Bot", .team = Team::Pink});
    }
    player.update();
    player.update();
    for (const ui::Control& control : player.form().controls()) {
        CAPTURE(control.name);
        CHECK(overlap(control.rect, player.input.window()) == control.visible);
        CHECK(control.visible.h >= 18);
    }
    CHECK(player.control("Minimap")->rect.h > 120);
}

} // namespace mazewars::modes::siege::controls_test
