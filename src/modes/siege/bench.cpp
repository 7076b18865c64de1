// `bench server --mode siege`. Bots steer the bodies, and a script keeps every army at full
// strength and sends it into the fight, so that the load does not depend on how well bots command.
#include "bench/endless_match.hpp"
#include "mazewars/bench/net_bench.hpp"
#include "mazewars/maze/generator.hpp"
#include "mazewars/maze/paths.hpp"
#include "mazewars/sim/perceive.hpp"
#include "mazewars/tools/json_line.hpp"
#include "siege.hpp"

namespace mazewars::modes::siege {
namespace {

using harness::SimulatedClient;
using harness::SimulatedSession;

constexpr Duration battle_lasts = 30s;

std::unique_ptr<SimulatedSession> full_armies(int players, int teams, std::optional<Maze> maze) {
    auto session = bench::endless_match(players,
                                        {.mode = mode_named("siege").value(),
                                         .options = {{std::string(start_tanks.key), max_tanks},
                                                     {std::string(build_seconds.key), 1}},
                                         .teams = teams},
                                        std::move(maze), bench::lan_link, 1);
    for (SimulatedClient& guest : session->guests) {
        guest.bot->gives_orders = false;
    }
    session->run_for(std::chrono::round<Duration>(tuning::countdown) + 200ms);
    return session;
}

Cell floor_nearest(Cell cell, const sim::World& world) {
    return std::ranges::min(world.spawns, {}, [&](Cell each) { return grid_distance(each, cell); });
}

void order_all(SimulatedClient& guest, Verb verb, Cell cell) {
    Order order{verb, {}, cell};
    for (const Entity& entity : guest.client.snapshot()->view.entities) {
        if (entity.kind <= StrayTankEntity && entity.player == guest.client.me()->id) {
            order.units.push_back(entity.id);
        }
    }
    guest.client.give_order(order);
}

/// Times how long a client goes without an entity in its side's sight, the link's delay included.
class OmissionWatch {
public:
    void observe(const sim::World& world, const SimulatedClient& guest) {
        const PlayerId id = guest.client.me()->id;
        const CellSet& sight = world.shared_sight.at(find_player(world, id)->side);
        const std::vector<Entity>& told = guest.client.snapshot()->view.entities;
        std::map<EntityId, Tick> missing;
        for (const Entity& entity : world.entities) {
            if (entity.kind != ProductionEntity && sight.contains(cell_at(entity.position)) &&
                !std::ranges::binary_search(told, entity.id, {}, &Entity::id)) {
                longest = std::max(longest, missing[entity.id] = missing_[id][entity.id] + Tick(1));
            }
        }
        missing_[id] = std::move(missing);
    }

    Tick longest{};

private:
    std::map<PlayerId, std::map<EntityId, Tick>> missing_;
};

struct BattleFigures {
    bench::TickCosts costs;
    /// The mean alive.
    double tanks = 0;
    /// UDP payload for a client: the mean, and the most that any had in one second.
    double down_bytes_per_s = 0;
    std::size_t down_bytes_per_s_max = 0;
    Tick left_out{};
};

/// Every army attack-moves to the middle, again every two seconds, and replaces its losses.
BattleFigures fight_battle(int players, int teams, std::optional<Maze> maze) {
    const auto session = full_armies(players, teams, std::move(maze));
    const sim::World& world = *session->server.world();
    const Cell middle = floor_nearest({world.maze.width() / 2, world.maze.height() / 2}, world);
    BattleFigures figures;
    OmissionWatch omissions;
    std::map<net::Address, std::size_t> this_second;
    figures.costs =
        bench::time_ticks(*session, battle_lasts, [&](const server::TickOutput& output) {
            if (session->server.world() == nullptr) {
                throw std::logic_error("the benchmark's match has ended");
            }
            for (const net::Datagram& datagram : output.datagrams) {
                figures.down_bytes_per_s += static_cast<double>(datagram.bytes.size());
                figures.down_bytes_per_s_max =
                    std::max(figures.down_bytes_per_s_max,
                             this_second[datagram.address] += datagram.bytes.size());
            }
            if (world.now % 1s == 0s) {
                this_second.clear();
            }
            figures.tanks +=
                static_cast<double>(std::ranges::count_if(world.entities, [](const Entity& entity) {
                    return entity.kind <= StrayTankEntity;
                }));
            for (SimulatedClient& guest : session->guests) {
                omissions.observe(world, guest);
                const Tick own_time = world.now + Tick(2 * index_of(guest.client.me()->id));
                const auto queues =
                    battlefield_in(guest.client.snapshot()->view, world.maze).production;
                if (own_time % 2s == 0s) {
                    order_all(guest, AttackMove, middle);
                }
                if (own_time % Tick(15) == 0s && !queues.empty() &&
                    queues[0].queued < max_queue / 2) {
                    guest.client.give_order({SpawnTank});
                    guest.client.give_order({SetRally, {}, middle});
                }
            }
        });
    figures.tanks /= static_cast<double>(figures.costs.ticks);
    figures.down_bytes_per_s /= players * in_seconds(battle_lasts);
    figures.left_out = omissions.longest;
    return figures;
}

struct MarchFigures {
    double tick_ms_max = 0;
    /// From the order until the last tank had moved.
    Duration all_moving_after{};
};

/// In one tick, every army is sent to the far corner of the largest maze.
MarchFigures march_across(int players) {
    constexpr int last = max_maze_side - 1;
    const auto session = full_armies(
        players, 0, generate_maze(Difficulty::Hard, MazeSize{max_maze_side, max_maze_side}, 1));
    const sim::World& world = *session->server.world();
    const Battlefield field = battlefield_in(sim::perceive_all(world), world.maze);
    for (SimulatedClient& guest : session->guests) {
        const Cell home = cell_at(
            std::ranges::find(field.factories, guest.client.me()->id, &Unit::owner)->position);
        order_all(
            guest, Move,
            floor_nearest({home.x < last / 2 ? last : 0, home.y < last / 2 ? last : 0}, world));
    }
    const Tick ordered_at = world.now;
    std::vector<Unit> standing = field.tanks;
    MarchFigures figures;
    figures.tick_ms_max =
        bench::time_ticks(*session, 5s, [&](const server::TickOutput&) {
            if (!standing.empty()) {
                figures.all_moving_after = std::chrono::round<Duration>(world.now - ordered_at);
            }
            std::erase_if(standing, [&](const Unit& tank) {
                const auto now = std::ranges::find(world.entities, tank.id, &Entity::id);
                return now == world.entities.end() || now->position != tank.position;
            });
        }).max;
    return figures;
}

nlohmann::ordered_json json_of(const BattleFigures& battle) {
    return {{"ticks", battle.costs.ticks},
            {"tick_ms_mean", battle.costs.mean},
            {"tick_ms_p99", battle.costs.p99},
            {"tick_ms_max", battle.costs.max},
            {"tanks", battle.tanks},
            {"down_bytes_per_s", battle.down_bytes_per_s},
            {"down_bytes_per_s_max", battle.down_bytes_per_s_max},
            {"left_out_ms_max", battle.left_out / 1ms}};
}

std::string text_of(const BattleFigures& battle) {
    return fmt::format("  {:.0f} tanks alive on average\n"
                       "  {:.3f} ms a tick on average, 99% within {:.3f} ms, at most {:.3f} ms\n"
                       "  {:.0f} B/s down per client, and {} in anyone's busiest second\n"
                       "  nothing in sight was left out for over {} ms\n",
                       battle.tanks, battle.costs.mean, battle.costs.p99, battle.costs.max,
                       battle.down_bytes_per_s, battle.down_bytes_per_s_max, battle.left_out / 1ms);
}

} // namespace
} // namespace mazewars::modes::siege

std::string mazewars::bench::bench_siege_server(int players, bool json) {
    using namespace modes::siege;
    const BattleFigures maze = fight_battle(players, 0, {});
    const BattleFigures room = fight_battle(players, 2, open_room(size_for_players(players)));
    const MarchFigures march = march_across(players);
    if (json) {
        nlohmann::ordered_json all{{"players", players}};
        all.update(json_of(maze));
        all["open_room"] = json_of(room);
        all["march"] = {{"tick_ms_max", march.tick_ms_max},
                        {"all_moving_ms", march.all_moving_after / 1ms}};
        return tools::json_line(all);
    }
    return fmt::format("{} clients, each for themselves in a maze:\n{}"
                       "Two teams in an open room:\n{}"
                       "All ordered across the largest maze at once:\n"
                       "  at most {:.3f} ms a tick, and all moving after {} ms",
                       players, text_of(maze), text_of(room), march.tick_ms_max,
                       march.all_moving_after / 1ms);
}
