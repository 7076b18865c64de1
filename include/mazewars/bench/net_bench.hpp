// `bench net` and `bench server`: thirty bots behind real clients, at a harness::SimulatedSession.
#pragma once

#include "mazewars/base/time.hpp"
#include "mazewars/rules/mode_spec.hpp"

#include <cstdint>
#include <string>

namespace mazewars::bench {

/// Shares run from 0 to 1, and bytes are UDP payload for one client.
struct NetFigures {
    /// Of the shots that touched an opponent on the shooter's screen, those that counted. Victims
    /// whom someone else hit first are left out.
    double hit_agreement = 0;
    /// Of the hits counted, those that the victim saw fly past.
    double dodged_but_hit = 0;
    /// Of the hits counted, those that the victim learned of with the shot still on its way.
    double hit_before_arrival = 0;
    /// For each player.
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
    /// In each direction.
    double loss = 0.05;
    /// One room of the generated maze's size instead of that maze.
    bool open_room = false;
    Duration length = 2min;
};

[[nodiscard]] NetFigures measure_netcode(const NetTrial& trial);

/// The bad link's figures, and the bytes on a perfect link in the maze and in an open room.
[[nodiscard]] std::string bench_net(std::uint64_t seed, bool json);

/// The gameplay thread's time for a tick with `players` clients: all but the sockets.
[[nodiscard]] std::string bench_server(ModeId mode, int players, bool json);

/// What `bench_server` gives for siege, whose load is its tanks. In src/modes/siege/bench.cpp.
[[nodiscard]] std::string bench_siege_server(int players, bool json);

} // namespace mazewars::bench
