#include "rules_publish.hpp"

namespace mazewars::modes::siege {
namespace {

std::uint8_t byte_of(std::int64_t value) {
    return static_cast<std::uint8_t>(value);
}

std::uint8_t seconds_destroyed(Tick since, Tick now) {
    return byte_of(std::min(now - since, wreck_lasts) / 1s);
}

void publish_factory(sim::World& world, const Army& army, const Factory& factory) {
    Entity entity{.id = factory.id,
                  .kind = RuinEntity,
                  .side = army.side,
                  .position = centre_of(factory.cell),
                  .counter = seconds_destroyed(factory.destroyed_at, world.now),
                  .player = army.owner};
    if (factory.health > 0) {
        const Tick shield = std::max(factory.shielded_until, world.now) - world.now;
        entity.kind = FactoryEntity;
        entity.state = byte_of(std::chrono::ceil<std::chrono::seconds>(shield).count());
        entity.counter = byte_of(factory.health);
        world.entities.push_back(
            {.id = factory.production_id,
             .kind = ProductionEntity,
             .side = army.side,
             .position = centre_of(factory.rally.value_or(factory.cell)),
             .state = byte_of(factory.queued),
             .counter = byte_of(100 * factory.work / work_for_tank(world.rules)),
             .player = army.owner});
    }
    world.entities.push_back(entity);
}

} // namespace

Entity entity_of(const Tank& tank, const Army& army) {
    return {.id = tank.id,
            .kind = army.has_factory() ? TankEntity : StrayTankEntity,
            .side = army.side,
            .position = tank.position,
            .heading = tank.heading,
            .state = byte_of(tank.health),
            .counter = byte_of((tank.aim.raw + 128) >> 8),
            .player = army.owner};
}

void publish_entities(sim::World& world, const std::vector<Army>& armies,
                      const std::vector<BeaconState>& beacons, const std::vector<Wreck>& wrecks) {
    std::vector<Entity>& entities = world.entities;
    entities.clear();
    for (std::size_t place = 0; place < beacons.size(); ++place) {
        const BeaconState& beacon = beacons[place];
        entities.push_back({static_cast<EntityId>(2 * place), BeaconEntity, beacon.holder,
                            centre_of(beacon.cell)});
        if (beacon.taken_for > 0s) {
            entities.push_back({.id = static_cast<EntityId>(2 * place + 1),
                                .kind = CaptureEntity,
                                .side = beacon.taker,
                                .position = centre_of(beacon.cell),
                                .counter = byte_of(100 * beacon.taken_for / beacon_takes)});
        }
    }
    for (const Army& army : armies) {
        if (army.factory) {
            publish_factory(world, army, *army.factory);
        }
        for (const Tank& tank : army.tanks) {
            entities.push_back(entity_of(tank, army));
        }
    }
    for (const Wreck& wreck : wrecks) {
        entities.push_back(wreck.entity);
        entities.back().counter = seconds_destroyed(wreck.since, world.now);
    }
    std::ranges::sort(entities, {}, &Entity::id);
}

void publish_sight(sim::World& world, const std::vector<Army>& armies, Scouting& scouting) {
    std::erase_if(world.shared_sight, [&](const auto& entry) {
        return std::ranges::count(armies, entry.first, &Army::side) == 0;
    });
    for (const Army& army : armies) {
        const bool out = std::ranges::all_of(
            armies, [&](const Army& other) { return other.side != army.side || other.defeated(); });
        world.shared_sight.try_emplace(army.side, world.maze).first->second.fill(out);
    }
    for (const Army& army : armies) {
        CellSet& sight = world.shared_sight.at(army.side);
        if (const Body& body = find_player(world, army.owner)->self.body; !body.down) {
            sight.add(scouting.of_body(body.position));
        }
        if (army.has_factory()) {
            sight.add(scouting.of_unit(centre_of(army.factory->cell)));
        }
        for (const Tank& tank : army.tanks) {
            sight.add(scouting.of_unit(tank.position));
        }
    }
}

} // namespace mazewars::modes::siege
