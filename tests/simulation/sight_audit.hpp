#pragma once

#include "mazewars/client/client.hpp"
#include "mazewars/server/server.hpp"
#include "mazewars/sim/perceive.hpp"
#include "simulation/breach.hpp"

#include <algorithm>
#include <deque>

namespace mazewars::test {

/// Notes at each tick the most that `perceive` would tell each person, and holds every snapshot
/// that a client decodes to that, value for value.
class SightAudit {
public:
    void note(const server::TickOutput& output, const server::Server& server) {
        for (const protocol::RoomEvent& event : output.events) {
            if (const auto* left = std::get_if<protocol::MemberLeft>(&event); left && shadow_) {
                for (sim::Projectile& projectile : shadow_->projectiles) {
                    projectile.witnesses.reset(index_of(left->id));
                }
            }
        }
        if (server.world() == nullptr) {
            shadow_.reset();
            return;
        }
        follow(*server.world());
        Moment& moment = moments_.emplace_back(Moment{server.room().match_number, shadow_->now});
        for (const protocol::Member& member : server.room().members) {
            if (!member.bot) {
                moment.allowed.emplace_back(member.id, allowed_to(member));
            }
        }
        if (Tick(moments_.size()) > longest_journey) {
            moments_.pop_front();
        }
    }

    /// Call when the client has a new snapshot.
    void check(const client::Client& client) {
        const View& told = client.snapshot()->view;
        const auto moment = std::find_if(moments_.rbegin(), moments_.rend(), [&](const Moment& at) {
            return at.now == told.now && at.match == client.room().match_number;
        });
        insist(moment != moments_.rend(), "a snapshot is of no recent tick");
        const auto entry = std::ranges::find(moment->allowed, client.me()->id, &RateLimiter::first);
        insist(entry != moment->allowed.end(), "a snapshot went to someone who was not there");
        const View& allowed = entry->second;

        insist(told.self == allowed.self, "a client was told another self");
        insist(is_within(told.avatars, allowed.avatars), "a client was told of someone hidden");
        insist(is_within(told.false_walls, allowed.false_walls),
               "a client was told of a false wall out of sight");
        insist(is_within(told.shots, allowed.shots), "a client was told of a shot out of sight");
        insist(is_within(told.blips, allowed.blips), "a client was told of a shot out of earshot");
        for (const Footsteps& heard : told.footsteps) {
            const auto loudest =
                std::ranges::find(allowed.footsteps, heard.bearing, &Footsteps::bearing);
            insist(loudest != allowed.footsteps.end() && heard.loudness <= loudest->loudness,
                   "a client was told of footsteps out of earshot");
        }
        ++snapshots;
    }

    int snapshots = 0;
    /// How often someone had to be kept from someone.
    int secrets = 0;

private:
    /// More than any link's delay.
    static constexpr Tick longest_journey = 1s;

    using RateLimiter = std::pair<PlayerId, View>;

    struct Moment {
        std::uint8_t match = 0;
        Tick now{};
        std::vector<RateLimiter> allowed;
    };

    template <typename Item>
    static bool is_within(const std::vector<Item>& some, const std::vector<Item>& all) {
        return std::ranges::all_of(
            some, [&](const Item& item) { return std::ranges::find(all, item) != all.end(); });
    }

    /// A world remembers whom it has told of each shot, so the audit asks a shadow that remembers
    /// for itself.
    void follow(const sim::World& world) {
        if (!shadow_) {
            shadow_ = {.maze = world.maze};
        }
        const std::vector<sim::Projectile> before =
            std::exchange(shadow_->projectiles, world.projectiles);
        for (sim::Projectile& projectile : shadow_->projectiles) {
            const auto known = std::ranges::find_if(before, [&](const sim::Projectile& old) {
                return old.shot.owner == projectile.shot.owner &&
                       old.shot.fired_at == projectile.shot.fired_at;
            });
            projectile.witnesses =
                known != before.end() ? known->witnesses : sim::Projectile{}.witnesses;
        }
        shadow_->now = world.now;
        shadow_->players = world.players;
        shadow_->gunshots = world.gunshots;
    }

    View allowed_to(const protocol::Member& member) {
        if (member.spectator) {
            return protocol::quantized(sim::perceive_all(*shadow_));
        }
        View view = sim::perceive(*shadow_, member.id, Duration::max());
        // Whoever is seen is not heard, so the most is heard with the least margin.
        view.footsteps = sim::perceive(*shadow_, member.id, 0s).footsteps;
        secrets += view.avatars.size() + 1 < shadow_->players.size() ? 1 : 0;
        return protocol::quantized(std::move(view));
    }

    std::optional<sim::World> shadow_;
    std::deque<Moment> moments_;
};

} // namespace mazewars::test
