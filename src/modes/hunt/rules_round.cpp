#include "rules_round.hpp"

#include "mazewars/maze/paths.hpp"
#include "mazewars/maze/sight.hpp"

#include <algorithm>

namespace mazewars::modes::hunt {
namespace {

/// A generated maze has about 44.
constexpr std::size_t most_ground_a_player = 80;
/// Room for one round of calls, and a taunt.
constexpr std::size_t calls_kept = calls_heard + 1;
/// A player's entities have ids together, after those of the round.
constexpr int ids_a_player = 2 + calls_kept;

Cell cell_of(const sim::Player& player) {
    return cell_at(player.self.body.position);
}

bool seeks(const sim::Player& player) {
    return !hides(player) && !player.self.body.down;
}

bool hears_taunt(const sim::Player& listener, const sim::Player& caller) {
    constexpr int reach = Call::rings[Call::taunt_rings - 1];
    const Cell offset = cell_of(caller) - cell_of(listener);
    return seeks(listener) && offset.x * offset.x + offset.y * offset.y <= reach * reach;
}

/// The nearest first.
std::vector<const sim::Player*> nearest_hiders(const sim::World& world, const sim::Player& listener,
                                               std::size_t most) {
    std::vector<const sim::Player*> hiders;
    for (const sim::Player& player : world.players) {
        if (hides(player)) {
            hiders.push_back(&player);
        }
    }
    std::ranges::sort(hiders, {}, [&](const sim::Player* one) {
        return std::pair(length_squared(one->self.body.position - listener.self.body.position),
                         one->id);
    });
    hiders.resize(std::min(hiders.size(), most));
    return hiders;
}

void hear_call(Participant& participant, const sim::Player& listener, const sim::Player& caller) {
    if (participant.heard.size() == calls_kept) {
        participant.heard.pop_front();
    }
    participant.heard.push_back(
        {Call::between(cell_of(listener), cell_of(caller)), ++participant.calls_counted});
}

void note_call(Participant& participant, Tick now) {
    ++participant.calls_made;
    participant.may_taunt_at = now + taunt_rests;
}

std::uint8_t in_a_byte(std::int64_t count) {
    return static_cast<std::uint8_t>(std::clamp<std::int64_t>(count, 0, UINT8_MAX));
}

std::uint8_t flags_of(const Participant& participant, Tick now) {
    return in_a_byte((participant.in_sight ? InSight : 0) |
                     (participant.seekers_near.empty() ? 0 : InEarshot) |
                     (now >= participant.may_taunt_at ? MayTaunt : 0) |
                     (participant.calls_made % 2 != 0 ? CallParity : 0));
}

void publish_participant(sim::World& world, const Round& round, const sim::Player& player,
                         Point nowhere) {
    const Participant& participant = round.participants.at(player.id);
    const auto add = [&](int place, Entity entity) {
        entity.id = static_cast<EntityId>(2 + ids_a_player * index_of(player.id) + place);
        entity.player = player.id;
        world.entities.push_back(entity);
    };
    if (round.phase == RoundPhase::Interval) {
        const auto survivor = std::ranges::find(round.survivors, player.id, &Report::Hider::id);
        if (survivor != round.survivors.end()) {
            add(0, {.kind = HiderMark, .position = survivor->place});
        }
    } else if (hides(player)) {
        add(0, {.kind = HiderMark, .position = nowhere});
        add(1, {.kind = HiderStatus,
                .position = nowhere,
                .state = flags_of(participant, world.now),
                .counter = in_a_byte(participant.unpaid)});
        if (player.self.body.form == BodyForm::Disguised) {
            int place = 2;
            for (const Cell cell : participant.seekers_near) {
                add(place++, {.kind = SeekerHeard, .position = centre_of(cell)});
            }
        }
    } else {
        if (world.now >= 0s && participant.locked_until > world.now) {
            add(1, {.kind = GunLock,
                    .position = nowhere,
                    .counter = in_a_byte((participant.locked_until - world.now).count())});
        }
        int place = 2;
        for (const auto& [call, number] : participant.heard) {
            add(place++, {.kind = CallHeard,
                          .position = centre_of(call.heard_at),
                          .heading = call.bearing,
                          .state = in_a_byte(call.ring),
                          .counter = number});
        }
    }
}

} // namespace

std::vector<Cell> choose_ground(sim::World& world) {
    const std::size_t most = most_ground_a_player * std::max<std::size_t>(world.players.size(), 4);
    std::vector<Cell> ground{world.random.pick(world.spawns)};
    CellSet reached(world.maze);
    reached.add(ground.front());
    for (std::size_t done = 0; done < ground.size() && ground.size() < most; ++done) {
        for (const Cell side : sides) {
            if (const Cell next = ground[done] + side;
                world.maze.is_floor(next) && !reached.contains(next)) {
                reached.add(next);
                ground.push_back(next);
            }
        }
    }
    world.random.shuffle(ground);
    return ground;
}

const sim::Player* watcher_of(const sim::World& world, const sim::Player& target) {
    const Point place = target.self.body.position;
    const sim::Player* nearest = nullptr;
    for (const sim::Player& player : world.players) {
        const Body& body = player.self.body;
        if (!seeks(player) || !within(body.position, place, sight_counts_within) ||
            !faces(body.position, body.heading, place)) {
            continue;
        }
        // Of a wall, the face is enough.
        const Point shown =
            target.self.body.form == BodyForm::Disguised
                ? place + (nearest_in(cell_at(place), body.position) - place) * 0.9_fx
                : place;
        if (in_sight(world.maze, body.position, shown) &&
            (nearest == nullptr || length_squared(body.position - place) <
                                       length_squared(nearest->self.body.position - place))) {
            nearest = &player;
        }
    }
    return nearest;
}

std::vector<Cell> seekers_near(const sim::World& world, const sim::Player& target) {
    std::vector<Cell> cells;
    for (const sim::Player& player : world.players) {
        if (hears_taunt(player, target)) {
            cells.push_back(cell_of(player));
        }
    }
    std::ranges::stable_sort(cells, {},
                             [&](Cell cell) { return grid_distance(cell, cell_of(target)); });
    cells.resize(std::min<std::size_t>(cells.size(), calls_heard));
    return cells;
}

void call_all(const sim::World& world, Round& round) {
    for (const sim::Player& player : world.players) {
        Participant& participant = round.participants.at(player.id);
        if (hides(player)) {
            note_call(participant, world.now);
        } else if (seeks(player)) {
            participant.heard.clear();
            for (const sim::Player* caller : nearest_hiders(world, player, calls_heard)) {
                hear_call(participant, player, *caller);
            }
        }
    }
}

void startle_nearest(const sim::World& world, Round& round, const sim::Player& listener) {
    for (const sim::Player* caller : nearest_hiders(world, listener, 1)) {
        hear_call(round.participants.at(listener.id), listener, *caller);
        note_call(round.participants.at(caller->id), world.now);
    }
}

void taunt(const sim::World& world, Round& round, const sim::Player& caller) {
    bool heard = false;
    for (const sim::Player& listener : world.players) {
        if (hears_taunt(listener, caller)) {
            hear_call(round.participants.at(listener.id), listener, caller);
            heard = true;
        }
    }
    Participant& participant = round.participants.at(caller.id);
    note_call(participant, world.now);
    participant.unpaid += heard ? for_a_taunt : 0;
}

void publish(sim::World& world, const Round& round) {
    const Point nowhere = centre_of(world.spawns.front());
    const auto seconds_to = [&](Tick moment) {
        const Tick left = moment - std::max(world.now, Tick(0));
        return in_a_byte(std::chrono::ceil<std::chrono::seconds>(left).count());
    };
    const bool calls_again =
        round.phase == RoundPhase::Seeking && round.next_call_at < round.phase_ends_at;
    world.entities = {{.id = EntityId{0},
                       .kind = PhaseClock,
                       .position = nowhere,
                       .state = static_cast<std::uint8_t>(round.phase),
                       .counter = seconds_to(round.phase_ends_at)},
                      {.id = EntityId{1},
                       .kind = RoundCount,
                       .position = nowhere,
                       .state = in_a_byte(round.number),
                       .counter = seconds_to(calls_again ? round.next_call_at : Tick(0))}};
    for (const sim::Player& player : world.players) {
        publish_participant(world, round, player, nowhere);
    }
}

} // namespace mazewars::modes::hunt
