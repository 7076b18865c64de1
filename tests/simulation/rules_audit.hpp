#pragma once

#include "mazewars/maze/sight.hpp"
#include "mazewars/server/server.hpp"
#include "mazewars/sim/world.hpp"
#include "simulation/breach.hpp"

#include <map>

namespace mazewars::test {

/// Keeps its own score from the events that are announced, and holds the room and the world to it.
/// The rules' numbers are written out, so that no change to the game's can move them.
class RulesAudit {
public:
    void check(const server::TickOutput& output, const server::Server& server) {
        for (const protocol::RoomEvent& event : output.events) {
            std::visit([&](const auto& item) { note(item); }, event);
        }
        for (const protocol::Member& member : server.room().members) {
            check_score(member.id, server.room().scores.of(member.id));
        }
        if (output.outcome) {
            for (const auto& [member, tally] : output.outcome->players) {
                check_score(member.id, tally);
            }
        }
        if (const sim::World* world = server.world()) {
            now_ = world->now;
            check_world(*world);
            check_pickups(*world);
        }
    }

    int hits = 0;
    int scores_resumed = 0;
    int switches = 0;
    int shields_seen = 0;
    int rebounds_seen = 0;

private:
    static constexpr Tick grace = 2s;
    static constexpr Tick down_in_siege = 5s;

    struct Account {
        std::string name;
        int score = 0;
        std::optional<Tick> last_hit;
        Side solo = Side::None;
        Team team = Team::None;
        bool spectator = false;
    };

    Account& account_of(PlayerId id) { return accounts_.at(index_of(id)); }

    void note(const Hit& hit) {
        Account& victim = account_of(hit.victim);
        insist(!victim.last_hit || hit.at >= *victim.last_hit + grace, "someone was hit in grace");
        insist(hit.shooter != hit.victim && !allied(hit.shooter_team, hit.victim_team),
               "someone hit their own side");
        victim.last_hit = hit.at;
        victim.score += deathmatch_ ? -5 : hit.for_victim.player;
        account_of(hit.shooter).score += deathmatch_ ? 10 : hit.for_shooter.player;
        ++hits;
    }

    void note(const Award& award) {
        if (award.player) {
            account_of(*award.player).score += award.points.player;
        }
    }

    void note(const protocol::MatchBegan& began) {
        playing_ = true;
        deathmatch_ = name_of(began.rules.mode) == "deathmatch";
        hunt_ = name_of(began.rules.mode) == "hunt";
        siege_ = name_of(began.rules.mode) == "siege";
    }

    void note(const protocol::MemberJoined& joined) {
        const int score = joined.tally.score;
        // In a siege a side passes between a person and the bot that stands in for them.
        const Account side = siege_ ? sides_left_[joined.member.solo] : Account{};
        insist(score == 0 || score == scores_left_[joined.member.name] || score == side.score,
               "someone joined with a score that was not theirs");
        account_of(joined.member.id) = {joined.member.name, score,
                                        side.last_hit,      joined.member.solo,
                                        joined.member.team, joined.member.spectator};
        scores_resumed += score != 0 ? 1 : 0;
    }

    /// A switch in mid-match leaves the score as it is, so `check_score` shows any gain by it.
    void note(const protocol::MemberChanged& changed) {
        const protocol::Member& member = changed.member;
        Account& account = account_of(member.id);
        if (playing_ && (member.team != account.team || member.spectator != account.spectator)) {
            insist(!siege_ || member.spectator, "someone joined an army, or changed its side");
            insist(siege_ || !in_grace(member.id, now_), "someone switched out of their grace");
            sides_left_[account.solo] = account;
            account.last_hit.reset();
            ++switches;
        }
        account.solo = member.solo;
        account.team = member.team;
        account.spectator = member.spectator;
    }

    void note(const protocol::MatchEnded& /*ended*/) { playing_ = false; }

    void note(const protocol::MemberLeft& left) {
        scores_left_[account_of(left.id).name] = account_of(left.id).score;
        sides_left_[account_of(left.id).solo] = account_of(left.id);
    }

    void note(const protocol::LobbyOpened& /*opened*/) {
        for (Account& account : accounts_) {
            account.score = 0;
            account.last_hit.reset();
        }
        scores_left_.clear();
        sides_left_.clear();
    }

    static void note(const auto& /*other_events*/) {}

    void check_score(PlayerId id, const Tally& tally) {
        insist(tally.score == account_of(id).score, "a score is not the sum of its points");
    }

    void check_world(const sim::World& world) {
        insist(std::ranges::adjacent_find(world.entities, std::greater_equal{}, &Entity::id) ==
                   world.entities.end(),
               "entities are out of order, or share an id");
        insist(world.entities.size() <= max_entities, "there are too many entities");
        for (const Entity& entity : world.entities) {
            insist(world.maze.is_floor(cell_at(entity.position)), "an entity is in a wall");
        }
        for (const sim::Player& player : world.players) {
            check_clear_of_walls(player.self.body.position, world.maze);
            insist(world.maze.is_floor(cell_at(eye_of(player.self.body, world.maze))),
                   "someone looks out of a wall");
            check_grace(player, world.now);
            insist(!in_grace(player.id, world.now) || !hiding(player.self.body.form),
                   "someone hid in grace");
        }
        for (const sim::Projectile& projectile : world.projectiles) {
            const Shot& shot = projectile.shot;
            insist(!world.rules.respawn || shot.shell || shot.rebound ||
                       !in_grace(shot.owner, world.now) ||
                       shot.fired_at <= *account_of(shot.owner).last_hit,
                   "someone fired between their respawn and the end of its grace");
        }
    }

    void check_pickups(const sim::World& world) {
        insist(world.rules.pickups || world.pads.empty(), "there are pickups without the option");
        for (const Entity& entity : world.entities) {
            insist(!engine_ids.contains(entity.id), "a mode uses one of the engine's ids");
        }
        constexpr std::array<Tick, 3> longest{20s, 12s, 30s};
        for (const sim::Player& player : world.players) {
            for (const Power power : powers) {
                const sim::PowerSpan& span = player.power_spans.at(index_of(power));
                if (!span.covers(world.now)) {
                    continue;
                }
                insist(span.until <= world.now + longest.at(index_of(power)),
                       "a power lasts too long");
                insist(span.since > account_of(player.id).last_hit, "a power outlasted a hit");
                insist(span.since < world.now ||
                           std::ranges::any_of(
                               world.pads,
                               [&](const sim::PickupPad& pad) {
                                   return pad.stocked_at == world.now + 20s &&
                                          pad.cell == cell_at(player.self.body.position);
                               }),
                       "a power came from no pad");
                shields_seen += power == Power::Shield ? 1 : 0;
            }
        }
        for (const sim::Projectile& projectile : world.projectiles) {
            insist(world.maze.is_floor(cell_at(projectile.shot.origin)), "a shot left from a wall");
            rebounds_seen += projectile.shot.rebound ? 1 : 0;
        }
    }

    void check_grace(const sim::Player& player, Tick now) {
        const Self& self = player.self;
        const std::optional<Tick> hit = account_of(player.id).last_hit;
        insist(siege_ || hunt_ || !self.body.down,
               "someone is down in a mode that does not have that");
        // A side that was disbanded begins afresh.
        if (!hit || (siege_ && !self.body.down && self.safe_until <= now)) {
            insist(self.safe_until <= now, "a grace follows no hit");
            return;
        }
        const Tick begins = siege_ && !self.body.down ? *hit + down_in_siege : *hit;
        insist(self.out || (self.safe_until == begins + grace && begins <= now),
               "a grace is not that of the last hit announced");
    }

    bool in_grace(PlayerId id, Tick now) {
        return account_of(id).last_hit && now < *account_of(id).last_hit + grace;
    }

    static void check_clear_of_walls(Point position, const Maze& maze) {
        constexpr Fixed rounding = 0.001_fx;
        for (const Cell offset : CellRange{3, 3}) {
            const Cell cell = cell_at(position) + offset - Cell{1, 1};
            insist(maze.is_floor(cell) ||
                       !within(position, nearest_in(cell, position), tuning::radius - rounding),
                   "someone is in a wall");
        }
    }

    Tick now_{};
    bool playing_ = false;
    bool deathmatch_ = false;
    bool siege_ = false;
    bool hunt_ = false;
    std::array<Account, max_members> accounts_;
    /// By name, in this match.
    std::map<std::string, int> scores_left_;
    std::map<Side, Account> sides_left_;
};

} // namespace mazewars::test
