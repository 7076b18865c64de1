#include "protocol/entity_delta.hpp"

#include "mazewars/base/sorted_cursor.hpp"
#include "protocol/field_delta.hpp"

#include <algorithm>
#include <tuple>

namespace mazewars::protocol {
namespace {

Point dead_reckoned(Point position, Point velocity, int age) {
    const Point moved = position + velocity * age;
    return rounded({std::clamp(moved.x, Fixed{}, Fixed{far_edge}),
                    std::clamp(moved.y, Fixed{}, Fixed{far_edge})});
}

/// All but the id and the position.
template <typename Stream>
void code_entity_fields(Stream& stream, Entity& entity, const Entity& old) {
    const auto identity = [](auto& of) { return std::tie(of.kind, of.side, of.player); };
    if (code_differs(stream, identity(entity), identity(old))) {
        code_near(stream, entity.kind, old.kind, 1, 0, UINT8_MAX);
        code_near(stream, entity.side, static_cast<int>(old.side), 2, 0, UINT16_MAX);
        const auto number = [](const Entity& of) { return of.player ? index_of(*of.player) : -1; };
        int player = number(entity);
        code_near(stream, player, number(old), 2, -1, max_members - 1);
        entity.player = player < 0 ? std::nullopt : std::optional(static_cast<PlayerId>(player));
    }
    code_near(stream, entity.state, old.state, 0, 0, UINT8_MAX);
    if (code_differs(stream, std::tie(entity.counter), std::tie(old.counter))) {
        code_near(stream, entity.counter, old.counter, 4, 0, UINT8_MAX);
    }
    if (code_differs(stream, std::tie(entity.heading), std::tie(old.heading))) {
        code_heading(stream, entity.heading, entity_heading_bits);
    }
}

/// The baseline's entities: a run of those that are as reckoned, then one that is not, and so on.
/// Gives those that stay.
template <typename Stream>
std::vector<Entity> code_known(Stream& stream, const std::vector<Entity>& entities,
                               const Baseline& baseline, int age) {
    const std::vector<Entity>& before = baseline.snapshot.view.entities;
    const auto reckoned = [&](std::size_t place) {
        Entity entity = before[place];
        if (const Point velocity = baseline.entity_velocities[place]; velocity != Point{}) {
            entity.position = dead_reckoned(entity.position, velocity, age);
        }
        return entity;
    };
    std::vector<Entity> kept;
    SortedCursor cursor(entities, &Entity::id);
    kept.reserve(Stream::reading ? before.size() : 0);
    for (std::size_t place = 0; place < before.size() && stream.ok(); ++place) {
        std::uint32_t run = 0;
        const Entity* current = nullptr;
        for (; !Stream::reading && place + run < before.size(); ++run) {
            current = cursor.find(before[place + run].id);
            if (current == nullptr || *current != reckoned(place + run)) {
                break;
            }
        }
        code_small(stream, run, 1);
        stream.require(run <= before.size() - place);
        for (; Stream::reading && stream.ok() && run > 0; --run) {
            kept.push_back(reckoned(place++));
        }
        place += run;
        if (place >= before.size() || !code_if(stream, current != nullptr)) {
            continue;
        }
        const Entity& old = before[place];
        const Point guess = reckoned(place).position;
        Entity entity = current != nullptr ? *current : old;
        code_entity_fields(stream, entity, old);
        // One that has stopped is where it was.
        if (code_differs(stream, std::tie(entity.position), std::tie(guess)) &&
            (guess == old.position ||
             code_differs(stream, std::tie(entity.position), std::tie(old.position)))) {
            code_position(stream, entity.position, guess, 3);
        }
        if (Stream::reading) {
            kept.push_back(entity);
        }
    }
    return kept;
}

/// Each against the one before it, since things that come into sight together are much alike.
template <typename Stream>
void code_new(Stream& stream, std::vector<Entity>& entities) {
    auto count = static_cast<std::uint32_t>(entities.size());
    code_small(stream, count, 0);
    stream.require(count <= max_entities);
    stream.expect_bits(count);
    entities.resize(stream.ok() ? count : 0);
    Entity last;
    for (Entity& entity : entities) {
        const bool first = &entity == entities.data();
        code_near(stream, entity.id, static_cast<int>(last.id), first ? 10 : 3, 0, UINT16_MAX);
        code_entity_fields(stream, entity, last);
        code_position(stream, entity.position, last.position, first ? 13 : 9);
        last = entity;
    }
}

} // namespace

template <typename Stream>
void code_entities(Stream& stream, std::vector<Entity>& entities, const Baseline& baseline,
                   int age) {
    std::vector<Entity> kept = code_known(stream, entities, baseline, age);
    std::vector<Entity> fresh;
    std::ranges::set_difference(entities, baseline.snapshot.view.entities,
                                std::back_inserter(fresh), {}, &Entity::id, &Entity::id);
    code_new(stream, fresh);
    if (Stream::reading) {
        stream.require(std::ranges::is_sorted(fresh, {}, &Entity::id));
        if (stream.ok()) {
            entities.reserve(kept.size() + fresh.size());
            std::ranges::merge(kept, fresh, std::back_inserter(entities), {}, &Entity::id,
                               &Entity::id);
        }
        stream.require(entities.size() <= max_entities &&
                       std::ranges::adjacent_find(entities, {}, &Entity::id) == entities.end());
    }
}

template void code_entities(BitWriter&, std::vector<Entity>&, const Baseline&, int);
template void code_entities(BitReader&, std::vector<Entity>&, const Baseline&, int);

std::vector<Point> velocities_of(const std::vector<Entity>& entities,
                                 const std::vector<Entity>& before, int ticks) {
    std::vector<Point> velocities;
    velocities.reserve(entities.size());
    SortedCursor cursor(before, &Entity::id);
    for (const Entity& entity : entities) {
        const Entity* const old = cursor.find(entity.id);
        velocities.push_back(old != nullptr && old->position != entity.position
                                 ? velocity_between(old->position, entity.position, ticks)
                                 : Point{});
    }
    return velocities;
}

} // namespace mazewars::protocol
