#include "server/networked_match.hpp"

#include "mazewars/sim/perceive.hpp"

#include <algorithm>

namespace mazewars::server {
namespace {

/// A predicted player is one RTT ahead of the snapshot being drawn, plus this: the delay of the
/// jitter buffers for commands here and for snapshots there.
constexpr Duration waiting_at_both_ends = 130ms;

/// The count of lives wraps at the first respawn, so that a wraparound bug shows at once.
constexpr std::uint8_t first_life = 255;

int character_of(std::string_view name) {
    return static_cast<int>(std::ranges::find(bots::names(), name) - bots::names().begin());
}

} // namespace

NetworkedMatch::NetworkedMatch(const protocol::Room& room, std::uint64_t seed, Tick age,
                               sim::Scoreboard scoreboard)
    : number_(room.match_number), age_(age), seeds_(seed),
      match_(room.level.maze, room.match_rules, seeds_.next(), std::move(scoreboard)) {
    simulation().world().now += age;
    for (const protocol::Member& member : room.members) {
        seat(member, room.settings.bot_skill);
    }
}

void NetworkedMatch::seat(const protocol::Member& member, Skill skill) {
    std::optional<BotChoice> bot;
    if (member.bot) {
        bot = {skill, character_of(member.name), seeds_.next()};
    } else {
        remotes_.emplace(member.id, Remote{.spectator = member.spectator,
                                           .queue = CommandQueue(Step(age_).count()),
                                           .snapshots = protocol::SnapshotWriter(number_)});
    }
    if (!member.spectator) {
        match_.add({member.id, member.role, member.team, member.solo}, bot);
        sim::find_player(simulation().world(), member.id)->self.life = first_life;
    }
}

void NetworkedMatch::unseat(PlayerId id) {
    match_.remove(id);
    remotes_.erase(id);
}

bool NetworkedMatch::receive(PlayerId id, ByteView batch) {
    Remote& remote = remotes_.at(id);
    const auto decoded =
        protocol::decode_batch(batch, {number_, remote.queue.received(), simulation().world().now});
    if (!decoded) {
        return false;
    }
    if (decoded->ack) {
        remote.snapshots.acknowledge(*decoded->ack);
    }
    remote.queue.receive(*decoded);
    return true;
}

void NetworkedMatch::step() {
    for (auto& [id, remote] : remotes_) {
        if (!remote.spectator) {
            remote.queue.take(match_.commands_of(id));
        }
    }
    match_.let_bots_think();
    for (const Hit& hit : match_.step()) {
        if (const auto victim = remotes_.find(hit.victim); victim != remotes_.end()) {
            victim->second.queue.forfeit_catch_up();
        }
    }
}

std::optional<Bytes> NetworkedMatch::snapshot_for(PlayerId id, Duration round_trip) {
    Remote& remote = remotes_.at(id);
    const sim::World& world = simulation().world();
    if (remote.spectator) {
        return remote.snapshots.write({sim::perceive_all(world)});
    }
    View view = sim::perceive(world, simulation().pvs_cache(), id,
                              round_trip + waiting_at_both_ends, remote.shots_told);
    remote.shots_told = view.shots;
    return remote.snapshots.write(
        {std::move(view), remote.queue.applied(), remote.queue.backlog()});
}

} // namespace mazewars::server
