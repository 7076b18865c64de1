#include "mazewars/bench/net_bench.hpp"

#include "bench/endless_match.hpp"
#include "bench/hit_reg_audit.hpp"
#include "mazewars/maze/generator.hpp"
#include "mazewars/sim/world.hpp"
#include "mazewars/tools/json_line.hpp"

namespace mazewars::bench {
namespace {

constexpr int usual_players = 30;

struct Totals {
    double up = 0;
    double corrections = 0;
};

Totals totals_of(const harness::SimulatedSession& table) {
    Totals totals;
    for (const harness::SimulatedClient& guest : table.guests) {
        const client::LinkHealth health = guest.client.health();
        totals.up += static_cast<double>(health.stats.bytes_sent);
        totals.corrections += static_cast<double>(health.corrections);
    }
    return totals;
}

} // namespace

NetFigures measure_netcode(const NetTrial& trial) {
    const auto table = endless_match(
        usual_players, {},
        trial.open_room ? std::optional(open_room(size_for_players(usual_players))) : std::nullopt,
        {.delay = trial.round_trip / 2, .loss = trial.loss}, trial.seed);
    table->run_for(5s);
    HitRegAudit audit;
    // Counted as they leave the server, lost or not.
    std::size_t down_bytes = 0;
    table->on_frame = [&](const harness::SimulatedClient& guest) { audit.watch(guest); };
    table->on_tick = [&](const server::TickOutput& output) {
        audit.watch(*table->server.world());
        for (const net::Datagram& datagram : output.datagrams) {
            down_bytes += datagram.bytes.size();
        }
    };
    const Totals before = totals_of(*table);
    table->run_for(trial.length);
    const Totals after = totals_of(*table);

    const double player_seconds = usual_players * in_seconds(trial.length);
    NetFigures figures{.corrections_per_minute =
                           (after.corrections - before.corrections) * 60 / player_seconds,
                       .pop_ins_per_minute = audit.pop_ins() * 60 / player_seconds,
                       .down_bytes_per_s = static_cast<double>(down_bytes) / player_seconds,
                       .up_bytes_per_s = (after.up - before.up) / player_seconds};
    audit.judge(figures, table->server.world()->now - 1s);
    return figures;
}

std::string bench_net(std::uint64_t seed, bool json) {
    const NetFigures bad = measure_netcode({.seed = seed});
    NetTrial lan{.seed = seed, .round_trip = 1ms, .loss = 0, .length = 30s};
    const NetFigures maze = measure_netcode(lan);
    lan.open_room = true;
    const NetFigures room = measure_netcode(lan);
    if (json) {
        return tools::json_line({{"hit_agreement", bad.hit_agreement},
                                 {"dodged_but_hit", bad.dodged_but_hit},
                                 {"hit_before_arrival", bad.hit_before_arrival},
                                 {"corrections_per_minute", bad.corrections_per_minute},
                                 {"pop_ins_per_minute", bad.pop_ins_per_minute},
                                 {"down_bytes_per_s", bad.down_bytes_per_s},
                                 {"up_bytes_per_s", bad.up_bytes_per_s},
                                 {"touches", bad.touches},
                                 {"hits", bad.hits},
                                 {"lan_down_bytes_per_s", maze.down_bytes_per_s},
                                 {"lan_up_bytes_per_s", maze.up_bytes_per_s},
                                 {"open_room_down_bytes_per_s", room.down_bytes_per_s}});
    }
    return fmt::format("30 players at 100 ms round trip and 5% loss each way:\n"
                       "  {:.1f}% of {} touches on the shooter's screen counted\n"
                       "  of {} hits, the victim saw {:.1f}% pass and {:.1f}% not yet arrive\n"
                       "  {:.2f} corrections and {:.2f} pop-ins per player-minute\n"
                       "  {:.0f} B/s down and {:.0f} B/s up per client\n"
                       "On a LAN: {:.0f} B/s down ({:.0f} in an open room) and {:.0f} B/s up",
                       100 * bad.hit_agreement, bad.touches, bad.hits, 100 * bad.dodged_but_hit,
                       100 * bad.hit_before_arrival, bad.corrections_per_minute,
                       bad.pop_ins_per_minute, bad.down_bytes_per_s, bad.up_bytes_per_s,
                       maze.down_bytes_per_s, room.down_bytes_per_s, maze.up_bytes_per_s);
}

std::string bench_server(ModeId mode, int players, bool json) {
    if (name_of(mode) == "siege") {
        return bench_siege_server(players, json);
    }
    const auto table = endless_match(players, {.mode = mode}, {}, lan_link, 1);
    table->run_for(5s);
    const auto [ticks, mean, p99, max] = time_ticks(*table, 1min);
    if (json) {
        return tools::json_line({{"players", players},
                                 {"ticks", ticks},
                                 {"tick_ms_mean", mean},
                                 {"tick_ms_p99", p99},
                                 {"tick_ms_max", max}});
    }
    return fmt::format("{} clients, {} ticks: {:.3f} ms a tick on average, 99% within {:.3f} ms, "
                       "at most {:.3f} ms",
                       players, ticks, mean, p99, max);
}

} // namespace mazewars::bench
