#pragma once

#include "mazewars/client/client.hpp"
#include "mazewars/server/server.hpp"
#include "mazewars/sim/perceive.hpp"
#include "modes/siege/siege.hpp"
#include "simulation/breach.hpp"
#include "simulation/sight_oracle.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>

namespace mazewars::test {

/// Checks interest management for leaks. It works out at each tick the most that each person may
/// know, and holds every snapshot that a client decodes to that, value for value. It does not ask
/// `perceive`: it starts from everything, and strikes out what a SightOracle and the distances
/// written here say is hidden.
class SightAudit {
public:
    void note(const server::TickOutput& output, const server::Server& server) {
        for (const protocol::RoomEvent& event : output.events) {
            if (const auto* left = std::get_if<protocol::MemberLeft>(&event)) {
                watchers_.erase(left->id);
            }
        }
        const sim::World* world = server.world();
        if (world == nullptr) {
            oracle_.reset();
            watchers_.clear();
            return;
        }
        if (!oracle_) {
            oracle_.emplace(world->maze);
        }
        const View everything = sim::perceive_all(*world);
        Moment& moment = moments_.emplace_back(Moment{server.room().match_number, world->now});
        for (const protocol::Member& member : server.room().members) {
            if (!member.bot) {
                moment.allowed[member.id] = protocol::quantized(
                    member.spectator
                        ? everything
                        : allowed_to(*find_player(*world, member.id), everything, *world));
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
        insist(moment->allowed.contains(client.me()->id),
               "a snapshot went to someone who was not there");
        const auto& [now, self, avatars, false_walls, shots, blips, footsteps, entities] =
            moment->allowed.at(client.me()->id);

        insist(told.self == self, "a client was told another self");
        insist(is_within(told.avatars, avatars), "a client was told of someone hidden");
        insist(is_within(told.false_walls, false_walls),
               "a client was told of a false wall out of sight");
        insist(is_within(told.shots, shots), "a client was told of a shot out of sight");
        insist(is_within(told.blips, blips), "a client was told of a shot out of earshot");
        insist(is_within(told.entities, entities), "a client was told of an entity out of sight");
        insist(told.footsteps.size() <= footsteps.size(),
               "a client was told of footsteps out of earshot");
        echoes += static_cast<int>(pickups::echoes_in(told).size());
        ++snapshots;
    }

    int snapshots = 0;
    /// How often someone had to be kept from someone.
    int secrets = 0;
    int echoes = 0;

private:
    /// More than any link's delay.
    static constexpr Tick longest_journey = 15s;

    // In cells, each with a hair added for rounding. The eye may move for 400 ms and then peek; an
    // opponent is told 100 ms before their edge shows.
    static constexpr double hair = 0.01;
    static constexpr double earshot = 12 + hair;
    static constexpr int footsteps_carry = 5;
    static double speed_of(Role role) { return role == Role::Sphere ? 5.1 : 3; }
    static double eye_reach(Role role) { return speed_of(role) * 0.4 + 0.36 + hair; }
    static double margin_for(Role role) { return speed_of(role) * 0.1 + 0.18 + hair; }

    struct Moment {
        std::uint8_t match = 0;
        Tick now{};
        std::map<PlayerId, View> allowed;
    };

    /// What a person has been entitled to, and so stays entitled to while it lasts.
    struct Watcher {
        std::vector<std::pair<PlayerId, Subtick>> shots;
        std::vector<Blip> blips;
        std::optional<Point> last_position;
    };

    /// Where a person may see from.
    struct Vantage {
        /// The cells that their eye can get to.
        std::vector<Cell> viewpoints;
        /// In a siege, their side's bodies, tanks and factories, each with how far it sees.
        std::vector<std::pair<Cell, int>> scouts;
        bool side_is_out = false;
    };

    template <typename Item>
    static bool is_within(const std::vector<Item>& some, const std::vector<Item>& all) {
        return std::ranges::all_of(
            some, [&](const Item& item) { return std::ranges::find(all, item) != all.end(); });
    }

    static double distance(Point point, Cell cell) {
        const auto gap = [](double value, int low) {
            return std::max({low - value, value - low - 1, 0.0});
        };
        return std::hypot(gap(point.x.to_float(), cell.x), gap(point.y.to_float(), cell.y));
    }

    [[nodiscard]] Vantage vantage_of(const sim::Player& me, const sim::World& world) const {
        Vantage vantage;
        if (!me.self.body.down) {
            vantage.viewpoints = viewpoints_of(me.self.body);
        }
        if (name_of(world.rules.mode) != "siege") {
            return vantage;
        }
        vantage.side_is_out = true;
        for (const sim::Player& player : world.players) {
            vantage.side_is_out =
                vantage.side_is_out && (player.side != me.side || player.self.out);
            if (player.side == me.side && !player.self.body.down) {
                vantage.scouts.emplace_back(cell_at(player.self.body.position), 48);
            }
        }
        for (const Entity& entity : world.entities) {
            if (entity.side == me.side && entity.kind <= modes::siege::FactoryEntity) {
                vantage.scouts.emplace_back(cell_at(entity.position), 7);
            }
        }
        return vantage;
    }

    [[nodiscard]] std::vector<Cell> viewpoints_of(const Body& body) const {
        std::vector<Cell> cells{cell_at(body.position)};
        for (std::size_t done = 0; done < cells.size(); ++done) {
            for (const Cell side : sides) {
                const Cell next = cells[done] + side;
                if (oracle_->maze().is_floor(next) &&
                    distance(body.position, next) <= eye_reach(body.role) &&
                    std::ranges::count(cells, next) == 0) {
                    cells.push_back(next);
                }
            }
        }
        return cells;
    }

    bool scouted(const Vantage& vantage, Point point) {
        const Cell cell = cell_at(point);
        return vantage.side_is_out || std::ranges::any_of(vantage.scouts, [&](const auto& scout) {
                   const Cell apart = cell - scout.first;
                   return std::max(std::abs(apart.x), std::abs(apart.y)) <= scout.second &&
                          oracle_->visible(scout.first, cell);
               });
    }

    bool in_view(const Vantage& vantage, Point point, double margin) {
        const auto cell_by = [&](double shift) {
            return Cell{static_cast<int>(std::floor(point.x.to_float() + shift)),
                        static_cast<int>(std::floor(point.y.to_float() + shift))};
        };
        const Cell size = cell_by(margin) - cell_by(-margin) + Cell{1, 1};
        for (const Cell offset : CellRange{size.x, size.y}) {
            const Cell target = cell_by(-margin) + offset;
            if (std::ranges::any_of(vantage.viewpoints,
                                    [&](Cell from) { return oracle_->visible(from, target); })) {
                return true;
            }
        }
        return false;
    }

    void follow_shots(Watcher& watcher, const sim::Player& me, const Vantage& vantage,
                      const sim::World& world) {
        for (const sim::Projectile& projectile : world.projectiles) {
            const std::pair name(projectile.shot.owner, projectile.shot.fired_at);
            if ((name.first == me.id && !projectile.shot.shell && !projectile.shot.struck_at) ||
                std::ranges::count(watcher.shots, name) > 0) {
                continue;
            }
            bool known = scouted(vantage, projectile.position);
            const Point span = projectile.head - projectile.tail;
            const int stops = 1 + length(span).floor() * 10 + 10;
            for (int stop = 0; stop <= stops && !known; ++stop) {
                known = in_view(vantage, projectile.tail + span / stops * stop, 0.06);
            }
            if (known) {
                watcher.shots.push_back(name);
            }
        }
        // Within a tick they may have fired first, walked first, or been hit and moved.
        for (const sim::Gunshot& gunshot : world.gunshots) {
            const Point here = me.self.body.position;
            const double step = 0.5;
            if (gunshot.blip.at == world.now &&
                (!watcher.last_position ||
                 std::min(distance(here, gunshot.blip.cell),
                          distance(*watcher.last_position, gunshot.blip.cell)) <= earshot + step)) {
                watcher.blips.push_back(gunshot.blip);
            }
        }
        watcher.last_position = me.self.body.position;
    }

    View allowed_to(const sim::Player& me, View view, const sim::World& world) {
        const Vantage vantage = vantage_of(me, world);
        Watcher& watcher = watchers_[me.id];
        follow_shots(watcher, me, vantage, world);
        view.self = me.self;
        std::vector<Cell> allies_walls;
        std::erase_if(view.avatars, [&](const Avatar& avatar) {
            const sim::Player& other = *find_player(world, avatar.id);
            const Cell cell = cell_at(other.self.body.position);
            const bool both_seek = name_of(world.rules.mode) == "hunt" &&
                                   avatar.role == Role::Sphere && me.self.body.role == Role::Sphere;
            if (other.side == me.side || both_seek) {
                allies_walls.push_back(cell);
                return avatar.id == me.id;
            }
            const Cell apart = cell - cell_at(me.self.body.position);
            if (std::hypot(apart.x, apart.y) <= footsteps_carry && avatar.form == BodyForm::Plain) {
                view.footsteps.emplace_back();
            }
            const bool hidden = !in_view(vantage, avatar.position, margin_for(avatar.role)) &&
                                !scouted(vantage, other.self.body.position);
            secrets += hidden ? 1 : 0;
            return hidden || avatar.form == BodyForm::Disguised;
        });
        std::erase_if(view.false_walls, [&](const FalseWall& wall) {
            return std::ranges::count(allies_walls, wall.cell) == 0 &&
                   !in_view(vantage, centre_of(wall.cell), 1) &&
                   !scouted(vantage, centre_of(wall.cell));
        });
        std::erase_if(view.shots, [&](const Shot& shot) {
            return std::ranges::count(watcher.shots, std::pair(shot.owner, shot.fired_at)) == 0;
        });
        std::erase_if(view.blips, [&](const Blip& blip) {
            return std::ranges::count(watcher.blips, blip) == 0;
        });
        std::erase_if(view.entities, [&](const Entity& entity) {
            if (engine_ids.contains(entity.id)) {
                return !may_know_of_pickup(me, entity, view, world);
            }
            using enum EntityKind::Visibility;
            const auto visibility = spec_of(world.rules.mode).entity_kinds[entity.kind].visibility;
            return visibility == Private
                       ? entity.player != me.id
                       : visibility == InSight && entity.side != me.side &&
                             !in_view(vantage, entity.position, margin_for(Role::Cube)) &&
                             !scouted(vantage, entity.position);
        });
        add_echoes(view, me, world);
        return view;
    }

    /// Pads are known to all. `view` has only the avatars that they may know of.
    static bool may_know_of_pickup(const sim::Player& me, const Entity& entity, const View& view,
                                   const sim::World& world) {
        const std::vector<pickups::HeldPower> holds = pickups::holds_in({.entities = {entity}});
        if (holds.empty()) {
            return !entity.player;
        }
        return find_player(world, holds[0].player)->side == me.side ||
               (holds[0].power == Power::Shield &&
                std::ranges::count(view.avatars, holds[0].player, &Avatar::id) > 0);
    }

    static void add_echoes(View& view, const sim::Player& me, const sim::World& world) {
        for (const sim::Player& other : world.players) {
            const Body& body = other.self.body;
            const Point apart = body.position - me.self.body.position;
            const bool fellow = name_of(world.rules.mode) == "hunt" ? body.role == me.self.body.role
                                                                    : other.side == me.side;
            if (world.now < me.power_spans[index_of(Power::Radar)].until && !fellow && !body.down &&
                (body.form == BodyForm::Plain || body.form == BodyForm::Shrunk) &&
                std::hypot(apart.x.to_float(), apart.y.to_float()) <= 14 + hair) {
                view.entities.push_back(pickups::entity_of(pickups::Echo{other.id, body.position}));
            }
        }
    }

    std::optional<SightOracle> oracle_;
    std::map<PlayerId, Watcher> watchers_;
    std::deque<Moment> moments_;
};

} // namespace mazewars::test
