// `bench net` and `bench server`: thirty bots behind real clients, at a harness::SimulatedSession.
#pragma once

#include "mazewars/base/time.hpp"
#include "mazewars/rules/settings.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace mazewars::bench {

/// Shares run from 0 to 1, and bytes are UDP payload for one client.
struct NetFigures {
    /// Of the shots that touched an opponent on the shooter's screen, those that counted. Victims
    /// whom someone else hit first are left out.
    double hit_agreement = 0;
    /// With nothing left out.
    double hit_agreement_all = 0;
    /// Of the hits counted, those that the victim saw fly past.
    double dodged_but_hit = 0;
    /// Of the hits counted, those that the victim learned of with the shot still on its way.
    double hit_before_arrival = 0;
    /// The mean rewind of a shot. It is the round trip, the wait of a snapshot to be shown, and the
    /// wait of a command to be run.
    double shot_lag_ms = 0;
    double interpolation_ms = 0;
    /// For each player.
    double stalls_per_minute = 0;
    /// Frames in which an opponent on the screen moved 0.1 cells further than anyone can.
    double jumps_per_minute = 0;
    double corrections_per_minute = 0;
    double pop_ins_per_minute = 0;
    double down_bytes_per_s = 0;
    double up_bytes_per_s = 0;
    int touches = 0;
    int hits = 0;
};

struct NetTrial {
    std::uint64_t seed = 1;
    Duration round_trip = 100ms;
    /// In each direction: each datagram takes up to this much more or less, or is lost.
    Duration jitter{};
    double loss = 0.05;
    /// One room of the generated maze's size instead of that maze.
    bool open_room = false;
    Duration length = 2min;
    std::chrono::milliseconds max_rewind = MatchRules{}.max_rewind;
};

[[nodiscard]] NetFigures measure_netcode(const NetTrial& trial);

/// The bad link's figures, and the bytes on a perfect link in the maze and in an open room.
[[nodiscard]] std::string bench_net(const NetTrial& trial, bool json);

/// The gameplay thread's time for a tick with `players` clients: all but the sockets. With no
/// `maze` it is in a generated one.
[[nodiscard]] std::string bench_server(ModeId mode, int players, std::optional<Maze> maze,
                                       bool json);

/// What `bench_server` gives for siege, whose load is its tanks. In src/modes/siege/bench.cpp.
[[nodiscard]] std::string bench_siege_server(int players, bool json);

} // namespace mazewars::bench
