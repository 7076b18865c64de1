// The command view, worked by a player's hands over a battlefield that each test lays out.
#include "test_screen.hpp"

namespace mazewars::modes::siege::screen_test {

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

} // namespace mazewars::modes::siege::screen_test
