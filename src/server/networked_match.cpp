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

/// Whether a player sees an opponent nearby, or an opponent's shot in flight.
bool in_a_fight(sim::World& world, PvsCache& pvs_cache, PlayerId id) {
    constexpr Fixed nearby = 6_fx;
    const sim::Player& player = *sim::find_player(world, id);
    const auto opposes = [&](PlayerId other) {
        const sim::Player* found = sim::find_player(world, other);
        return found != nullptr && found->side != player.side;
    };
    const View view = sim::perceive_narrowly(world, pvs_cache, id);
    return std::ranges::any_of(view.avatars,
                               [&](const Avatar& avatar) {
                                   return opposes(avatar.id) &&
                                          within(avatar.position, player.self.body.position,
                                                 nearby);
                               }) ||
           std::ranges::any_of(view.shots, [&](const Shot& shot) {
               return opposes(shot.owner) && !shot.struck_at;
           });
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
    if (!member.bot) {
        remotes_.emplace(member.id, Remote{.spectator = member.spectator,
                                           .queue = CommandQueue(Step(age_).count()),
                                           .snapshots = protocol::SnapshotWriter(number_)});
    }
    if (!member.spectator) {
        add_player(member, skill, first_life);
    }
}

void NetworkedMatch::add_player(const protocol::Member& member, Skill skill, std::uint8_t life) {
    std::optional<BotChoice> bot;
    if (member.bot) {
        bot = {skill, character_of(member.name), seeds_.next()};
    }
    match_.add({member.id, member.role, member.team, member.solo}, bot);
    sim::find_player(simulation().world(), member.id)->self.life = life;
}

void NetworkedMatch::reseat(const protocol::Member& member, Skill skill) {
    const sim::Player* before = sim::find_player(simulation().world(), member.id);
    // A new life is how a client knows not to take the new place for a misprediction.
    const auto life = static_cast<std::uint8_t>(before != nullptr ? before->self.life + 1 : 0);
    match_.remove(member.id);
    if (!member.bot) {
        Remote& remote = remotes_.at(member.id);
        remote.spectator = member.spectator;
        remote.shots_told.clear();
        remote.switched_at = simulation().world().now;
        if (member.spectator) {
            remote.queue = CommandQueue(remote.queue.applied());
        }
    }
    if (!member.spectator) {
        add_player(member, skill, life);
    }
}

Status NetworkedMatch::check_unencumbered(PlayerId id) {
    const Self& self = sim::find_player(simulation().world(), id)->self;
    if (self.body.ability_locked) {
        return fail("You cannot switch with what you are carrying. Drop it first.");
    }
    if (simulation().world().now < self.safe_until) {
        return fail("You have only just been hit. Switch when your grace is over.");
    }
    return {};
}

Status NetworkedMatch::check_switch(PlayerId id) {
    sim::World& world = simulation().world();
    const Remote& remote = remotes_.at(id);
    if (remote.switched_at && world.now < *remote.switched_at + switch_interval) {
        const Tick left = *remote.switched_at + switch_interval - world.now;
        return fail("You can switch again after {} s more of the match.",
                    std::chrono::ceil<std::chrono::seconds>(left).count());
    }
    if (remote.spectator) {
        return {};
    }
    if (Status free = check_unencumbered(id); !free) {
        return free;
    }
    if (world.now > 0s && in_a_fight(world, simulation().pvs_cache(), id)) {
        return fail("You cannot switch out of a fight. Get away from your opponents first.");
    }
    return {};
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
    if (!remote.spectator) {
        remote.queue.receive(*decoded);
    }
    return true;
}

void NetworkedMatch::step() {
    for (auto& [id, remote] : remotes_) {
        if (!remote.spectator) {
            remote.queue.take(match_.commands_of(id));
            remote.queue.guess(match_.guesses_of(id));
            for (const Command& command : match_.commands_of(id)) {
                // A respawn turns them too, but only ever to face down a corridor.
                const bool turned =
                    std::exchange(remote.heading, command.heading) != command.heading &&
                    turn_between(Angle{}, command.heading) %
                            turn_between(Angle{}, Angle::degrees(90)) !=
                        0;
                remote.active =
                    remote.active || turned || command != Command{.heading = command.heading};
            }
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
