#include "mazewars/bench/render_bench.hpp"
#include "mazewars/render/palette.hpp"

#include <cmath>

namespace mazewars::bench {
namespace {

using render::Machine;

constexpr int battle_armies = 30;
constexpr int army_tanks = 16;
constexpr int armies_across = 6;
/// Each army has a plot of this many cells, with a pillar in its corner.
constexpr Cell army_plot{4, 3};

const Maze& battle_hall() {
    static const Maze maze = [] {
        Maze built(armies_across * army_plot.x + 2,
                   battle_armies / armies_across * army_plot.y + 2);
        for (const Cell inner : CellRange{built.width() - 2, built.height() - 2}) {
            const bool pillar = inner.x % army_plot.x == 0 && inner.y % army_plot.y == 0;
            built.set(inner + Cell{1, 1}, pillar ? wall_tile(inner.x % wall_colours) : Tile::Floor);
        }
        return built;
    }();
    return maze;
}

/// It fires as fast as a tank can, and one in sixteen has just been destroyed.
void add_battle_tank(Machine tank, int number, float seconds, render::Scene& scene) {
    constexpr float reload = 4.0F / 3;
    constexpr float shell_speed = 9;
    constexpr float flight = 0.4F;
    const auto own = static_cast<float>(number);
    const float since_fired = std::fmod(seconds + 0.37F * own, reload);
    tank.heading = 0.4F * std::sin(own) + (number / army_tanks % 2 == 0 ? 0 : 3.14F);
    tank.aim = tank.heading + std::sin(seconds + own);
    tank.travelled = 2.3F * seconds;
    const int hits_taken = number % 5 / 2;
    tank.health = static_cast<float>(3 - hits_taken) / 3;
    if (number % 16 == 9) {
        tank.since_destroyed = std::fmod(seconds + 0.11F * own, 3.0F);
    } else {
        tank.since_fired = since_fired;
        const float flown = shell_speed * std::min(since_fired, flight);
        const glm::vec2 place =
            tank.position + glm::vec2{std::cos(tank.aim), std::sin(tank.aim)} * flown;
        if (since_fired < flight) {
            scene.shots.push_back({place, tank.aim, tank.colour, false, flown, true});
        } else {
            scene.bursts.push_back(
                {render::Burst::Kind::Blast, place, tank.colour, since_fired - flight});
        }
    }
    scene.machines.push_back(tank);
}

void add_battle_army(int army, float seconds, render::Scene& scene) {
    const Cell plot{army % armies_across * army_plot.x, army / armies_across * army_plot.y};
    const glm::vec2 corner = glm::vec2(plot.x, plot.y) + 1.0F;
    Machine machine{.colour = render::player_colour(army),
                    .emblem = army,
                    .allegiance = army == 13 ? render::Allegiance::Own : render::Allegiance::Enemy,
                    .selected = army == 13};
    for (const Cell place : CellRange{4, 4}) {
        machine.position = corner + glm::vec2(place.x, place.y) / 2.0F + glm::vec2{1.25F, 1.25F};
        add_battle_tank(machine, army * army_tanks + place.y * 4 + place.x, seconds, scene);
    }
    machine.kind = Machine::Kind::Factory;
    machine.position = corner + glm::vec2{3.5F, 0.5F};
    machine.health = static_cast<float>(4 - army % 4) / 4;
    scene.machines.push_back(machine);
}

} // namespace

std::vector<render::Scene> render_battle() {
    constexpr int frames = 20;
    std::vector<render::Scene> battle(frames);
    for (int frame = 0; frame < frames; ++frame) {
        const auto step = static_cast<float>(frame);
        const float seconds = 0.3F * step;
        render::Scene& scene = battle[frame];
        scene = {.maze = &battle_hall(),
                 .camera = {{1.5F + 0.8F * step, 9}, 0.5F * std::sin(step)},
                 .seconds = seconds};
        for (int army = 0; army < battle_armies; ++army) {
            add_battle_army(army, seconds, scene);
        }
    }
    return battle;
}

} // namespace mazewars::bench
