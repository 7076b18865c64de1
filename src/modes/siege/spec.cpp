#include "siege.hpp"

#include <algorithm>

namespace mazewars::modes::siege {
namespace {

using enum EntityKind::Visibility;

/// By Kind.
constexpr std::array<EntityKind, 8> entity_kinds{{{InSight, tank_radius},
                                                  {Everywhere, tank_radius},
                                                  {Everywhere, factory_radius},
                                                  {Private},
                                                  {Everywhere},
                                                  {InSight},
                                                  {InSight},
                                                  {Everywhere}}};

constexpr std::array options{start_tanks, build_seconds, factory_health};

constexpr std::array<Column, 3> columns{{{TankBuilt, "tanks", "Tanks", TankLost},
                                         {TankDestroyed, "tanks_destroyed", "Kills"},
                                         {FactoryDestroyed, "factories_destroyed", "Razed"}}};

void note(Battlefield& field, const Entity& entity) {
    Unit unit{entity.id,       entity.side,    entity.player.value_or(PlayerId{}),
              entity.position, entity.heading, entity.heading};
    const int percent = std::min<int>(entity.counter, 100);
    switch (entity.kind) {
    case TankEntity:
    case StrayTankEntity:
        unit.aim = Angle::units(entity.counter << 8);
        unit.health = std::min<int>(entity.state, tank_health);
        field.tanks.push_back(unit);
        break;
    case FactoryEntity:
        unit.health = entity.counter;
        unit.shield_seconds = entity.state;
        field.factories.push_back(unit);
        break;
    case WreckEntity:
    case RuinEntity:
        unit.destroyed_for = entity.counter;
        (entity.kind == WreckEntity ? field.wrecks : field.ruins).push_back(unit);
        break;
    case ProductionEntity:
        field.production.push_back(
            {unit.owner, entity.position, std::min<int>(entity.state, max_queue), percent});
        break;
    case BeaconEntity: field.beacons.push_back({entity.id, entity.position, entity.side}); break;
    case CaptureEntity:
        // It has the id after its beacon's.
        if (!field.beacons.empty()) {
            field.beacons.back().taker = entity.side;
            field.beacons.back().percent = percent;
        }
        break;
    default: break;
    }
}

} // namespace

constexpr ModeSpec spec{.summary = "Build tanks, and destroy every other factory and army.",
                        .options = options,
                        .entity_kinds = entity_kinds,
                        .columns = columns,
                        .stand_ins = true,
                        .maze_scale = 3};

Battlefield battlefield_in(const View& view, const Maze& maze) {
    Battlefield field;
    for (const Entity& entity : view.entities) {
        if (maze.contains(cell_at(entity.position))) {
            note(field, entity);
        }
    }
    return field;
}

} // namespace mazewars::modes::siege
