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
    double stalls = 0;
};

Totals totals_of(const harness::SimulatedSession& session) {
    Totals totals;
    for (const harness::SimulatedClient& guest : session.guests) {
        const client::LinkHealth health = guest.client.health();
        totals.up += static_cast<double>(health.stats.bytes_sent);
        totals.corrections += static_cast<double>(health.corrections);
        totals.stalls += static_cast<double>(health.stalls);
    }
    return totals;
}

} // namespace

NetFigures measure_netcode(const NetTrial& trial) {
    const auto session = endless_match(
        usual_players, {.max_rewind = trial.max_rewind},
        trial.open_room ? std::optional(open_room(size_for_players(usual_players))) : std::nullopt,
        {.delay = trial.round_trip / 2, .jitter = trial.jitter, .loss = trial.loss}, trial.seed);
    session->run_for(5s);
    HitRegAudit audit;
    // Counted as they leave the server, lost or not.
    std::size_t down_bytes = 0;
    // How far behind the server's present the screens are.
    client::MatchTime behind{};
    double frames = 0;
    client::MatchTime clocks_apart =
        session->now().time_since_epoch() - session->server.world()->now;
    session->on_frame = [&](const harness::SimulatedClient& guest) {
        audit.watch(guest);
        if (const client::InterpolatedView* shown = guest.client.interpolated()) {
            behind += session->now().time_since_epoch() - clocks_apart - shown->now;
            ++frames;
        }
    };
    session->on_tick = [&](const server::TickOutput& output) {
        audit.watch(*session->server.world());
        clocks_apart = session->now().time_since_epoch() - session->server.world()->now;
        for (const net::Datagram& datagram : output.datagrams) {
            down_bytes += datagram.bytes.size();
        }
    };
    const Totals before = totals_of(*session);
    session->run_for(trial.length);
    const Totals after = totals_of(*session);

    const double player_seconds = usual_players * in_seconds(trial.length);
    NetFigures figures{.interpolation_ms =
                           1000 * in_seconds(behind / std::max(frames, 1.0) - trial.round_trip / 2),
                       .stalls_per_minute = (after.stalls - before.stalls) * 60 / player_seconds,
                       .jumps_per_minute = audit.jumps() * 60 / player_seconds,
                       .corrections_per_minute =
                           (after.corrections - before.corrections) * 60 / player_seconds,
                       .pop_ins_per_minute = audit.pop_ins() * 60 / player_seconds,
                       .down_bytes_per_s = static_cast<double>(down_bytes) / player_seconds,
                       .up_bytes_per_s = (after.up - before.up) / player_seconds};
    audit.judge(figures, session->server.world()->now - 1s - trial.round_trip, trial.round_trip);
    return figures;
}

std::string bench_net(const NetTrial& trial, bool json) {
    const NetFigures bad = measure_netcode(trial);
    const double round_trip_ms = 1000 * in_seconds(trial.round_trip);
    NetTrial lan{.seed = trial.seed, .round_trip = 1ms, .loss = 0, .length = trial.length / 4};
    const NetFigures maze = measure_netcode(lan);
    lan.open_room = true;
    const NetFigures room = measure_netcode(lan);
    if (json) {
        return tools::json_line({{"hit_agreement", bad.hit_agreement},
                                 {"hit_agreement_all", bad.hit_agreement_all},
                                 {"shot_lag_ms", bad.shot_lag_ms},
                                 {"interpolation_ms", bad.interpolation_ms},
                                 {"stalls_per_minute", bad.stalls_per_minute},
                                 {"jumps_per_minute", bad.jumps_per_minute},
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
    return fmt::format(
        "30 players at {:g} ms round trip, with {:g} ms of jitter and {:g}% loss each way:\n"
        "  {:.1f}% of touches on the shooter's screen counted\n"
        "  {:.1f}% of the {} whose victim nobody else had hit first\n"
        "  of {} hits, the victim saw {:.1f}% pass and {:.1f}% not yet arrive\n"
        "  shots were rewound by {:.0f} ms, of which {:.0f} were interpolation\n"
        "  {:.2f} corrections, {:.2f} stalls, {:.2f} jumps and {:.2f} pop-ins per player-minute\n"
        "  {:.0f} B/s down and {:.0f} B/s up per client\n"
        "On a LAN: {:.0f} B/s down ({:.0f} in an open room) and {:.0f} B/s up",
        round_trip_ms, 1000 * in_seconds(trial.jitter), 100 * trial.loss,
        100 * bad.hit_agreement_all, 100 * bad.hit_agreement, bad.touches, bad.hits,
        100 * bad.dodged_but_hit, 100 * bad.hit_before_arrival, bad.shot_lag_ms,
        bad.interpolation_ms, bad.corrections_per_minute, bad.stalls_per_minute,
        bad.jumps_per_minute, bad.pop_ins_per_minute, bad.down_bytes_per_s, bad.up_bytes_per_s,
        maze.down_bytes_per_s, room.down_bytes_per_s, maze.up_bytes_per_s);
}

std::string bench_server(ModeId mode, int players, std::optional<Maze> maze, bool json) {
    if (name_of(mode) == "siege" && !maze) {
        return bench_siege_server(players, json);
    }
    const auto session = endless_match(players, {.mode = mode}, std::move(maze), lan_link, 1);
    // The first tick sets up the match. It and the countdown count toward the worst alone.
    const double first = time_ticks(*session, std::chrono::ceil<Duration>(Tick(1))).max;
    const double opening = time_ticks(*session, 5s).max;
    const auto [ticks, mean, p99, in_play] = time_ticks(*session, 1min);
    const double max = std::max({first, opening, in_play});
    if (json) {
        return tools::json_line({{"players", players},
                                 {"ticks", ticks},
                                 {"tick_ms_mean", mean},
                                 {"tick_ms_p99", p99},
                                 {"tick_ms_max", max},
                                 {"tick_ms_first", first}});
    }
    return fmt::format("{} clients, {} ticks: {:.3f} ms a tick on average, 99% within {:.3f} ms, "
                       "at most {:.3f} ms, counting the first, which took {:.3f} ms",
                       players, ticks, mean, p99, max, first);
}

} // namespace mazewars::bench
