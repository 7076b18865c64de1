#include "server/match.hpp"

#include "mazewars/sim/perceive.hpp"

#include <algorithm>

namespace mazewars::server {
namespace {

/// A player stands a round trip ahead of a snapshot when it is drawn, and this much more: the wait
/// of their commands here, and of the snapshot there.
constexpr Duration waiting_at_both_ends = 130ms;

int character_of(std::string_view name) {
    return static_cast<int>(std::ranges::find(bots::names(), name) - bots::names().begin());
}

} // namespace

Match::Match(const protocol::Room& room, const FirstNumbers& first)
    : number_(room.match_number), first_(first), random_(room.settings.seed),
      world_(sim::make_world(room.level.maze, room.match_rules, random_.next())) {
    world_.now = first.tick;
    for (const protocol::Member& member : room.members) {
        seat(member, {}, room.settings.bot_skill);
    }
}

void Match::seat(const protocol::Member& member, const Tally& tally, Skill skill) {
    Seat seat{.spectator = member.spectator,
              .team = member.team,
              .queue = CommandQueue(first_.command),
              .snapshots = protocol::SnapshotWriter(number_)};
    if (member.bot) {
        seat.bot.emplace(world_.maze, skill, character_of(member.name), random_.next());
    }
    if (!member.spectator) {
        sim::add_player(world_, member.id, member.role, member.team);
        sim::find_player(world_, member.id)->self.life = first_.life;
    }
    if (member.team != Team::None) {
        teams_.at(index_of(member.team)).push_back(member.id);
    }
    world_.scores.of(member.id) = tally;
    seats_.emplace(member.id, std::move(seat));
}

void Match::unseat(PlayerId id) {
    const Seat& seat = seats_.at(id);
    if (!seat.spectator) {
        sim::remove_player(world_, id);
    }
    std::erase(teams_.at(index_of(seat.team)), id);
    seats_.erase(id);
}

void Match::choose_role(PlayerId id, Role role) {
    if (!seats_.at(id).spectator) {
        sim::choose_role(world_, id, role);
    }
}

bool Match::receive(PlayerId id, ByteView batch) {
    Seat& seat = seats_.at(id);
    const auto decoded =
        protocol::decode_batch(batch, {number_, seat.queue.received(), world_.now});
    if (!decoded) {
        return false;
    }
    if (decoded->ack) {
        seat.snapshots.acknowledge(*decoded->ack);
    }
    seat.queue.receive(*decoded);
    return true;
}

std::vector<Hit> Match::step() {
    std::vector<sim::PlayerInput> inputs;
    inputs.reserve(seats_.size());
    for (auto& [id, seat] : seats_) {
        if (seat.spectator) {
            continue;
        }
        if (seat.bot) {
            const auto commands =
                seat.bot->think(sim::perceive_narrowly(world_, id), teams_.at(index_of(seat.team)));
            seat.commands.assign(commands.begin(), commands.end());
        } else {
            seat.queue.take(seat.commands);
        }
        inputs.push_back({id, seat.commands});
    }
    std::vector<Hit> hits = sim::step(world_, inputs);
    for (const Hit& hit : hits) {
        seats_.at(hit.victim).queue.forfeit_arrears();
    }
    return hits;
}

Bytes Match::snapshot_for(PlayerId id, Duration round_trip) {
    Seat& seat = seats_.at(id);
    if (seat.spectator) {
        return seat.snapshots.write({sim::perceive_all(world_)});
    }
    return seat.snapshots.write({sim::perceive(world_, id, round_trip + waiting_at_both_ends),
                                 seat.queue.applied(), seat.queue.backlog()});
}

} // namespace mazewars::server
