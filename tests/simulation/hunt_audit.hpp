#pragma once

#include "mazewars/server/server.hpp"
#include "mazewars/sim/world.hpp"
#include "modes/hunt/hunt.hpp"
#include "simulation/breach.hpp"

#include <algorithm>
#include <set>

namespace mazewars::test {

/// Holds a hunt to its rules at every tick, whoever comes and goes.
class HuntAudit {
public:
    void check(const server::TickOutput& output, const server::Server& server) {
        using enum modes::hunt::RoundPhase;
        const sim::World* world = server.world();
        if (world == nullptr || name_of(world->rules.mode) != "hunt") {
            seekers_.clear();
            return;
        }
        const modes::hunt::Report report =
            modes::hunt::report_of({.entities = world->entities}, std::nullopt);
        for (const protocol::RoomEvent& event : output.events) {
            if (const auto* hit = std::get_if<Hit>(&event)) {
                insist(phase_ == Seeking, "someone was hit outside the seeking");
                const sim::Player* victim = find_player(*world, hit->victim);
                insist(victim == nullptr || !seekers_.contains(victim->solo), "a seeker was hit");
            }
        }
        if (std::exchange(phase_, report.phase) != report.phase && report.phase != Seeking) {
            seekers_.clear();
        }
        for (const sim::Player& player : world->players) {
            const Body& body = player.self.body;
            const bool hides = body.role == Role::Cube;
            insist(player.team == Team::None, "a hunt has teams");
            insist(!hides || (body.unarmed && !shimmering(body)), "a hider is armed, or shimmers");
            insist(body.down == (!hides && phase_ == Hiding), "the wrong player is held back");
            insist(!hides || phase_ != Seeking || !seekers_.contains(player.solo),
                   "a seeker became a hider in the same round");
            if (!hides && phase_ == Seeking) {
                seekers_.insert(player.solo);
            }
        }
        for (const Entity& entity : world->entities) {
            const bool of_a_seeker =
                entity.kind == modes::hunt::CallHeard || entity.kind == modes::hunt::SeekerHeard;
            insist(of_a_seeker || phase_ == Interval ||
                       entity.position == world->entities.front().position,
                   "an entity tells where a hider is");
        }
    }

private:
    modes::hunt::RoundPhase phase_{};
    /// In this round.
    std::set<Side> seekers_;
};

} // namespace mazewars::test
