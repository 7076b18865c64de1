#include "flag.hpp"
#include "mazewars/maze/bases.hpp"
#include "mazewars/maze/paths.hpp"
#include "mazewars/sim/mode.hpp"

#include <algorithm>

namespace mazewars::modes::flag {
namespace {

/// In steps from a team's base. Nobody appears beyond it, however large the maze.
constexpr std::uint8_t farthest_spawn = 80;

struct TeamFlag {
    Team team = Team::None;
    Point base;
    std::vector<Cell> spawns;

    Point position = base;
    std::optional<PlayerId> carrier;
    /// While it is carried.
    Tick next_blip{};
    Point last_blip;
    std::uint8_t blips = 0;
    /// While it lies where it was dropped.
    std::optional<Tick> dropped_at;
    std::optional<PlayerId> dropped_by;

    [[nodiscard]] bool at_home() const { return !carrier && !dropped_at; }
};

/// A team appears on the ground that is nearer to its base than to any other, and well forward on
/// it. If defenders who were hit came back beside their flag, a crowd would never score.
std::vector<Cell> spawns_for(std::size_t team, std::span<const Cell> bases,
                             const std::vector<std::vector<std::uint8_t>>& steps,
                             const sim::World& world) {
    const auto away = [&](Cell cell) -> int { return steps[team][world.maze.index(cell)]; };
    std::vector<Cell> ground;
    std::ranges::copy_if(world.spawns, std::back_inserter(ground), [&](Cell cell) {
        const auto as_near = [&](const auto& from) {
            return from[world.maze.index(cell)] <= away(cell);
        };
        return away(cell) <= farthest_spawn && std::ranges::count_if(steps, as_near) == 1;
    });
    int to_rival = UINT8_MAX;
    for (const Cell base : bases) {
        to_rival = base != bases[team] ? std::min(to_rival, away(base)) : to_rival;
    }
    // Two fifths of the way to the nearest rival, unless that leaves under a third of the ground.
    int nearest = 2 * to_rival / 5;
    const auto too_near = [&](Cell cell) { return away(cell) < nearest; };
    while (3 * std::ranges::count_if(ground, too_near) > 2 * std::ssize(ground)) {
        --nearest;
    }
    std::erase_if(ground, too_near);
    return ground;
}

std::vector<TeamFlag> place_flags(const sim::World& world) {
    const std::vector<Cell> bases = place_bases(world.maze, world.rules.team_count());
    std::vector<std::vector<std::uint8_t>> steps;
    steps.reserve(bases.size());
    for (const Cell& base : bases) {
        steps.push_back(steps_from(world.maze, {&base, 1}, UINT8_MAX));
    }
    std::vector<TeamFlag> flags;
    flags.reserve(bases.size());
    for (std::size_t team = 0; team < bases.size(); ++team) {
        flags.push_back({static_cast<Team>(team + 1), centre_of(bases[team]),
                         spawns_for(team, bases, steps, world)});
    }
    return flags;
}

class FlagMode : public sim::Mode {
public:
    FlagMode(sim::World& world, const sim::Scoreboard& scoreboard)
        : Mode(world, scoreboard), flags_(place_flags(world)) {
        publish();
    }

    void on_leave(sim::Player& player) override {
        drop(player);
        publish();
    }

    void on_hit(Hit& hit) override {
        hit.for_shooter = drop(*find_player(world(), hit.victim)) ? for_hitting_carrier : for_hit;
    }

    Status on_order(sim::Player& player, const Order& order) override {
        if (order.verb != Drop) {
            return Mode::on_order(player, order);
        }
        return drop(player) ? Status{} : fail("You have no flag to drop.");
    }

    void on_tick() override {
        // Whoever is first in the list would win every dead heat, so that goes round.
        std::vector<sim::Player>& players = world().players;
        for (std::size_t turn = 0; turn < players.size() && world().now > Tick(0); ++turn) {
            touch_flags(players[(turn + world().now.count()) % players.size()]);
        }
        for (TeamFlag& flag : flags_) {
            follow(flag);
        }
        publish();
    }

    [[nodiscard]] std::span<const Cell> spawn_cells(const sim::Player& player) const override {
        const auto own = std::ranges::find(flags_, player.team, &TeamFlag::team);
        return own != flags_.end() ? std::span(own->spawns) : std::span<const Cell>{};
    }

    [[nodiscard]] bool goal_reached() const override {
        return std::ranges::any_of(contenders(), [this](const Contender& team) {
            return team.tally.score >= captures_to_win_;
        });
    }

    /// Only captures count, so teams that are level on them draw.
    [[nodiscard]] Winners winners() const override { return highest_scorer(contenders()); }

private:
    TeamFlag* carried_by(const sim::Player& player) {
        const auto found = std::ranges::find(flags_, std::optional(player.id), &TeamFlag::carrier);
        return found != flags_.end() ? &*found : nullptr;
    }

    static void send_home(TeamFlag& flag) {
        flag.position = flag.base;
        flag.carrier.reset();
        flag.dropped_at.reset();
    }

    /// False if they had none.
    bool drop(sim::Player& player) {
        TeamFlag* const flag = carried_by(player);
        if (flag == nullptr) {
            return false;
        }
        player.self.body.ability_locked = false;
        flag->carrier.reset();
        flag->position = centre_of(cell_at(player.self.body.position));
        flag->dropped_at = world().now;
        flag->dropped_by = player.id;
        award(Dropped, player, {}, side_of(flag->team));
        return true;
    }

    void take(sim::Player& player, TeamFlag& flag) {
        award(flag.at_home() ? Stolen : PickedUp, player, flag.at_home() ? for_stealing : Points{},
              side_of(flag.team));
        player.self.body.ability_locked = true;
        flag.carrier = player.id;
        flag.dropped_at.reset();
        flag.next_blip = world().now;
    }

    /// A wall touches nothing; nor does someone in grace, who could not be stopped.
    void touch_flags(sim::Player& player) {
        const Body& body = player.self.body;
        if (hiding(body.form) || world().now < player.self.safe_until) {
            return;
        }
        for (TeamFlag& flag : flags_) {
            if (flag.carrier || !within(body.position, flag.position, touch_reach) ||
                goal_reached()) {
                continue;
            }
            TeamFlag* const carried = carried_by(player);
            const bool put_down = flag.dropped_at && flag.dropped_by == player.id &&
                                  world().now < *flag.dropped_at + put_down_for;
            if (flag.team != player.team) {
                if (carried == nullptr && !put_down) {
                    take(player, flag);
                }
            } else if (flag.dropped_at) {
                send_home(flag);
                award(Returned, player, for_return, side_of(flag.team));
            } else if (carried != nullptr) {
                player.self.body.ability_locked = false;
                send_home(*carried);
                award(Captured, player, for_capture, side_of(carried->team));
            }
        }
    }

    void follow(TeamFlag& flag) {
        const Tick now = world().now;
        if (flag.dropped_at && now >= *flag.dropped_at + returns_after) {
            send_home(flag);
            announce({.cause = Returned, .team = flag.team, .against = side_of(flag.team)});
        } else if (flag.carrier) {
            flag.position = find_player(world(), *flag.carrier)->poses.at(now).position;
            if (now >= flag.next_blip) {
                flag.next_blip = now + blip_interval;
                flag.last_blip = centre_of(cell_at(flag.position));
                ++flag.blips;
            }
        }
    }

    /// Writes the world's entities afresh. Each team has an id for its base, its flag and its blip.
    void publish() {
        std::vector<Entity>& entities = world().entities;
        entities.clear();
        for (const TeamFlag& flag : flags_) {
            const auto add = [&](int slot, Kind kind, Point position) -> Entity& {
                return entities.emplace_back(
                    Entity{.id = static_cast<EntityId>(slot * max_teams + index_of(flag.team)),
                           .kind = kind,
                           .side = side_of(flag.team),
                           .position = position,
                           .state = static_cast<std::uint8_t>(flag.team),
                           .player = slot > 0 ? flag.carrier : std::nullopt});
            };
            add(0, BasePad, flag.base);
            if (flag.carrier) {
                const sim::Player& carrier = *find_player(world(), *flag.carrier);
                Entity& carried = add(1, FlagCarried, flag.position);
                carried.side = carrier.side;
                carried.heading = carrier.self.body.heading;
                add(2, CarrierBlip, flag.last_blip).counter = flag.blips;
            } else if (flag.dropped_at) {
                const Tick left = *flag.dropped_at + returns_after - world().now;
                add(1, FlagDropped, flag.position).counter = static_cast<std::uint8_t>(
                    std::chrono::ceil<std::chrono::seconds>(left).count());
            } else {
                add(1, FlagAtHome, flag.position);
            }
        }
        std::ranges::sort(entities, {}, &Entity::id);
    }

    int captures_to_win_ = world().rules.value_of(captures);
    std::vector<TeamFlag> flags_;
};

} // namespace

std::unique_ptr<sim::Mode> make_mode(sim::World& world, const sim::Scoreboard& scoreboard) {
    return std::make_unique<FlagMode>(world, scoreboard);
}

} // namespace mazewars::modes::flag
