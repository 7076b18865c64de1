// A player's screen, over a battlefield that each test lays out.
#pragma once

#include "siege.hpp"
#include "support/catch.hpp"
#include "support/form_driver.hpp"
#include "support/hud_stage.hpp"
#include "support/sketch.hpp"

namespace mazewars::modes::siege::screen_test {

using audio::Sound;
using ui::Key;
using Ids = std::vector<EntityId>;

inline constexpr PlayerId ada{0};
inline constexpr PlayerId zoe{1};

/// Ada's screen in a siege against Zoe.
struct SiegeScreen : test::HudStage {
    explicit SiegeScreen(Maze maze)
        : HudStage(std::move(maze), {"Ada", "Zoe"}, {.mode = *mode_named("siege")}) {
        display.play_as(ada);
    }

    /// At full health, and with the next id from 0.
    Entity& put(Kind kind, PlayerId owner, Cell cell) {
        const bool tank = kind == TankEntity || kind == StrayTankEntity;
        return view.entities.emplace_back(
            Entity{.id = static_cast<EntityId>(view.entities.size()),
                   .kind = kind,
                   .side = room.member(owner)->side(),
                   .position = centre_of(cell),
                   .state = static_cast<std::uint8_t>(tank ? tank_health : 0),
                   .counter = static_cast<std::uint8_t>(kind == FactoryEntity ? 60 : 0),
                   .player = owner});
    }

    View& view = shown.view;
};

// What a CommandDriver begins with.
inline constexpr EntityId home{0};
inline constexpr EntityId queue{1};
inline constexpr EntityId enemy_factory{2};
inline constexpr EntityId first{3};
inline constexpr EntityId second{4};
inline constexpr EntityId third{5};
inline constexpr EntityId enemy{6};

/// Works Ada's keys and mouse. She has a factory and three tanks in a hall, with Zoe's to the east.
class CommandDriver final : public test::FormDriver, public SiegeScreen {
public:
    explicit CommandDriver(int side = 14) : SiegeScreen(test::room(side, side)) {
        settings.hints_seen.siege = true;
        room.level.maze.set({5, 9}, Tile::Wall);
        view = {.now = 20s, .self = Self{.body = {.position = centre_of({2, 6})}}};
        put(FactoryEntity, ada, {2, 2});
        put(ProductionEntity, ada, {2, 2});
        put(FactoryEntity, zoe, {10, 2});
        put(TankEntity, ada, {4, 4});
        put(TankEntity, ada, {5, 4});
        put(TankEntity, ada, {4, 7});
        put(TankEntity, zoe, {8, 6});
        for (int frame = 0; frame < 3; ++frame) {
            update();
        }
    }

    std::vector<Order> orders;

    Entity& entity(EntityId id) { return *std::ranges::find(view.entities, id, &Entity::id); }
    hud::MapView& camera() { return display.overhead(input.window(), input.scale, {}); }
    ui::Vec place_of(Cell cell) { return camera().rect_of(cell).centre(); }
    ui::Vec place_of(EntityId id) { return place_of(cell_at(entity(id).position)); }
    bool in_view(Cell cell) { return camera().rect().contains(place_of(cell)); }
    [[nodiscard]] bool heard(Sound sound) const { return times_heard(sound) > 0; }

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
        ui::DrawList list = drawn();
        list.append(form_.list());
        return list;
    }
    [[nodiscard]] std::string text() const override { return test::text_of(picture()); }

private:
    void run() override {
        form_.begin(input, now);
        const hud::ControlOutput output = display.command(form_, {}, true);
        form_.end();
        std::ranges::copy(output.orders, std::back_inserter(orders));
        std::ranges::copy(output.cues, std::back_inserter(cues));
        if (output.learnt != nullptr) {
            settings.hints_seen.*output.learnt = true;
        }
        size = input.size;
        shown.now = view.now;
        shown.eye = {client::to_vec(view.self->body.position), view.self->body.heading};
        show(now - clock);
    }

    ui::Form form_{fonts};
};

} // namespace mazewars::modes::siege::screen_test
